@tool
extends "mesh_coat.gd"
## For a Sprite3D or an AnimatedSprite3D. Its material is hidden, so one is kept here that says the same.

const SHARED: Array[StringName] = [&"alpha_scissor_threshold", &"texture_filter", &"no_depth_test", &"fixed_size", &"render_priority"]

var _stand_in := StandardMaterial3D.new()
var _placing: Array


func _init(node: SpriteBase3D) -> void:
	_stand_in.vertex_color_use_as_albedo = true
	_stand_in.vertex_color_is_srgb = true
	_stand_in.texture_repeat = false
	_node = node
	_describe()
	super(node)


func follow() -> bool:
	if not is_instance_valid(_node):
		return false
	_describe()
	if not super():
		return false
	var sprite := _node as SpriteBase3D
	var passes := _surfaces[0].passes
	var placing: Array = [passes, _texture(), _frame(), sprite.get_item_rect(), sprite.pixel_size, sprite.axis]
	if passes and _texture() and placing != _placing:
		_placing = placing
		_place(sprite, passes)
	return true


func _find_mesh() -> Mesh:
	return null


func _count() -> int:
	return 1


func _form() -> String:
	return "mesh" if _is_overridden else "sprite_3d"


func _own_material(_index: int) -> Material:
	return _node.material_override if _is_overridden else _stand_in


func _restore() -> void:
	super()
	RenderingServer.instance_set_extra_visibility_margin(_node.get_instance(), _node.extra_cull_margin)


func _describe() -> void:
	var sprite := _node as SpriteBase3D
	var texture := _texture()
	var cuts: Array[int] = [BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
			BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS, BaseMaterial3D.TRANSPARENCY_ALPHA_HASH]
	_update(&"albedo_texture", (texture as AtlasTexture).atlas if texture is AtlasTexture else texture)
	_update(&"transparency", cuts[sprite.alpha_cut] if sprite.transparent else BaseMaterial3D.TRANSPARENCY_DISABLED)
	_update(&"shading_mode", BaseMaterial3D.SHADING_MODE_PER_PIXEL if sprite.shaded else BaseMaterial3D.SHADING_MODE_UNSHADED)
	_update(&"cull_mode", BaseMaterial3D.CULL_DISABLED if sprite.double_sided else BaseMaterial3D.CULL_BACK)
	_update(&"billboard_mode", sprite.billboard)
	for property: StringName in SHARED:
		_update(property, sprite.get(property))


func _update(property: StringName, value: Variant) -> void:
	if _stand_in.get(property) != value:
		_stand_in.set(property, value)
		for surface: Surface in _surfaces:
			if surface.source:
				surface.source.read()


func _texture() -> Texture2D:
	var animated := _node as AnimatedSprite3D
	if animated == null:
		return (_node as Sprite3D).texture
	if animated.sprite_frames and animated.sprite_frames.has_animation(animated.animation):
		return animated.sprite_frames.get_frame_texture(animated.animation, animated.frame)
	return null


# The texels that are shown.
func _frame() -> Rect2:
	var texture := _texture()
	if texture == null:
		return Rect2()
	var frame := Rect2(Vector2.ZERO, texture.get_size())
	var sprite := _node as Sprite3D
	if sprite:
		if sprite.region_enabled:
			frame = sprite.region_rect
		frame.size /= Vector2(sprite.hframes, sprite.vframes)
		frame.position += frame.size * Vector2(sprite.frame_coords)
	var part := texture as AtlasTexture
	if part and part.region.has_area():
		frame.position += part.region.position - part.margin.position
		frame = frame.intersection(part.region)
	return frame


func _place(sprite: SpriteBase3D, passes: Array[ShaderMaterial]) -> void:
	var rect := sprite.get_item_rect()
	var flat := AABB(Vector3(rect.position.x, rect.position.y, 0.0) * sprite.pixel_size, Vector3(rect.size.x, rect.size.y, 0.0) * sprite.pixel_size)
	var turns: Array[Basis] = [Basis(Vector3.UP, PI / 2.0), Basis(Vector3.LEFT, PI / 2.0), Basis()]
	box = Transform3D(turns[sprite.axis]) * flat
	_measure(passes)
	var size := _stand_in.albedo_texture.get_size() if _stand_in.albedo_texture else Vector2.ONE
	var frame := _frame()
	var region := Vector4(frame.position.x / size.x, frame.position.y / size.y, frame.size.x / size.x, frame.size.y / size.y)
	for worn: ShaderMaterial in passes:
		worn.set_shader_parameter(&"godot_region", region)
		worn.set_shader_parameter(&"limn_region", region)
	RenderingServer.instance_set_extra_visibility_margin(sprite.get_instance(), sprite.extra_cull_margin + box.get_longest_axis_size())
