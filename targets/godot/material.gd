@if has_script
@@tool
# Part of the material of the same name. Exported by limn.
# You may use and change this file with no conditions.
extends ShaderMaterial
## Gives the shader the game's own sun and sky.

## Turn it off to set the limn_sun, limn_sky and limn_ambient uniforms yourself.
@@export var takes_daylight := true

var _daylight: Node


func _init() -> void:
    _follow_main_viewport.call_deferred()


## Takes the sun and sky that are seen in a viewport. It starts with the main one.
func follow(viewport: Viewport) -> void:
    if is_instance_valid(_daylight):
        _daylight.disconnect(&"changed", _take)
    _daylight = viewport.get_node_or_null(^"LimnDaylight")
    if _daylight == null:
        _daylight = Daylight.new()
        _daylight.name = "LimnDaylight"
        viewport.add_child(_daylight, false, Node.INTERNAL_MODE_BACK)
    _daylight.connect(&"changed", _take)
    _take(_daylight.get(&"values"))
    @if liquid & writes.world_position
    if not RenderingServer.frame_pre_draw.is_connected(_set_clock):
        RenderingServer.frame_pre_draw.connect(_set_clock)
    @end


@if liquid & writes.world_position
# No script can read the shader's TIME, so the waves run on a clock that height_at can.
func _set_clock() -> void:
    if is_instance_valid(_daylight):
        _give(&"limn_clock", _daylight.get(&"seconds"))


@end
@if liquid
## The height of the surface over a point's x and z, now. Its y is the calm level.
func height_at(point: Vector3, world_from_mesh: Transform3D = Transform3D.IDENTITY) -> float:
    @if height.moves
    var seconds: float = _daylight.get(&"seconds") if is_instance_valid(_daylight) else 0.0
    var height: float = surface_height(point, seconds, _wave_vector(&"limn_wind_direction"), _wave_number(&"limn_wind_speed", 0, 0.0), world_from_mesh)
    var share: float = _wave_number(&"limn_old_wind_share", 0, 0.0)
    if share <= 0.0:
        return height
    var before: float = surface_height(point, seconds, _wave_vector(&"limn_old_wind"), _wave_number(&"limn_old_wind", 3, 0.0), world_from_mesh)
    return lerpf(height, before, share)


func _wave_vector(parameter: StringName) -> Vector3:
    return Vector3(_wave_number(parameter, 0, 1.0), _wave_number(parameter, 1, 0.0), _wave_number(parameter, 2, 0.0))
    @else
    return surface_height(point, 0.0, Vector3.RIGHT, 0.0, world_from_mesh)
    @end


@insert height


@end
func _follow_main_viewport() -> void:
    var tree := Engine.get_main_loop() as SceneTree
    if tree != null and not is_instance_valid(_daylight):
        follow(tree.root)


func _take(values: Dictionary) -> void:
    if takes_daylight:
        for uniform: StringName in values:
            _give(uniform, values[uniform])


# Given straight to the renderer, a value is never saved with the material.
func _give(uniform: StringName, value: Variant) -> void:
    var material: Material = self
    while material != null:
        RenderingServer.material_set_param(material.get_rid(), uniform, value)
        material = material.next_pass


## Watches one viewport's sun and sky, and keeps the time, for all of limn's materials.
class Daylight extends Node:
    @include daylight.gd
@end
