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


@elif liquid
## The height of the surface over a point's x and z. Its y is the calm level, and this water has no waves that move it.
func height_at(point: Vector3) -> float:
    return point.y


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
