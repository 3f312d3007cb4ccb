@if height.moves
## The surface's height over a point's x and z, whose y is the calm level. The sums are the vertex shader's.
@@warning_ignore("unused_parameter")
func surface_height(point: Vector3, seconds: float, wind_direction: Vector3, wind_speed: float, world_from_mesh: Transform3D = Transform3D.IDENTITY) -> float:
    @insert height_setup
    # Waves move points sideways too, so look for the one that lands here.
    var rest: Vector3 = point
    var moved: Vector3 = point
    for _attempt: int in 48:
        @insert height_steps
        var miss: Vector3 = Vector3(moved.x - point.x, 0.0, moved.z - point.z)
        if miss.length() < 0.001:
            break
        rest -= miss
    return moved.y


func _wave_number(parameter: StringName, component: int, unset: float) -> float:
    var value: Variant = get_shader_parameter(parameter)
    if value == null:
        return unset
    if value is Color:
        var color: Color = value
        return color.srgb_to_linear()[component]
    return type_convert(value if typeof(value) <= TYPE_FLOAT else value[component], TYPE_FLOAT)
@if height.reads


var _wave_images: Dictionary = {}


func _wave_texel(parameter: StringName, u: float, v: float, channel: int, repeats: bool) -> float:
    var texture: Texture2D = get_shader_parameter(parameter)
    if texture == null:
        return 0.0
    if not _wave_images.has(texture):
        var copy: Image = texture.get_image().duplicate()
        copy.decompress()
        _wave_images[texture] = copy
    var image: Image = _wave_images[texture]
    var size: Vector2i = image.get_size()
    var at: Vector2 = Vector2(u * size.x - 0.5, v * size.y - 0.5)
    var sum: float = 0.0
    for corner: Vector2 in [Vector2(0, 0), Vector2(1, 0), Vector2(0, 1), Vector2(1, 1)]:
        var texel: Vector2 = at.floor() + corner
        var weight: Vector2 = Vector2.ONE - (at - texel).abs()
        texel = texel.posmodv(size) if repeats else texel.clamp(Vector2.ZERO, size - Vector2i.ONE)
        sum += weight.x * weight.y * image.get_pixelv(texel)[channel]
    return sum
@end
@else
## The surface's height over a point's x and z. Its y is the calm level, and this water has no waves that move it.
func surface_height(point: Vector3, _seconds: float, _wind_direction: Vector3, _wind_speed: float, _world_from_mesh: Transform3D = Transform3D.IDENTITY) -> float:
    return point.y
@end
