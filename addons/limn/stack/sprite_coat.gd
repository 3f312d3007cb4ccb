@tool
extends "coat.gd"
## For a node that draws one rectangle of a texture.

var _node: CanvasItem
var _own: Material
var _uses_parents: bool
var _worn: ShaderMaterial


static func fits(node: Node) -> bool:
	return node is Sprite2D or node is AnimatedSprite2D or node is TextureRect


func _init(node: CanvasItem) -> void:
	_node = node
	_own = node.material
	_uses_parents = node.use_parent_material
	kinds = [_kind()]


func wear(_surface: int, passes: Array[ShaderMaterial], _shaders: Shaders) -> void:
	_worn = passes[0]
	_put_on()
	_node.property_list_changed.connect(_put_on) # as when it is given the material that it has
	_node.draw.connect(_measure)
	_measure()


func take_off() -> void:
	if _worn and is_instance_valid(_node):
		var item := _node.get_canvas_item()
		RenderingServer.canvas_item_set_material(item, _node.material.get_rid() if _node.material else RID())
		RenderingServer.canvas_item_set_use_parent_material(item, _node.use_parent_material)
		if not _node is Control:
			RenderingServer.canvas_item_set_custom_rect(item, false)
		_node.property_list_changed.disconnect(_put_on)
		_node.draw.disconnect(_measure)
		_node.queue_redraw()
	_worn = null


func follow() -> bool:
	if not is_instance_valid(_node) or _node.material != _own or _node.use_parent_material != _uses_parents:
		return false
	return _own == null or _kind() == kinds[0]


func losses() -> PackedStringArray:
	if _own is ShaderMaterial:
		return ["%s has a shader of its own, so it gets no effects." % _node.name]
	if _own is CanvasItemMaterial and (_own as CanvasItemMaterial).blend_mode > CanvasItemMaterial.BLEND_MODE_ADD:
		return ["Under effects, %s's material loses its Blend Mode." % _node.name]
	return []


func _put_on() -> void:
	RenderingServer.canvas_item_set_material(_node.get_canvas_item(), _worn.get_rid())
	RenderingServer.canvas_item_set_use_parent_material(_node.get_canvas_item(), false)


func _kind() -> String:
	var own := _own as CanvasItemMaterial
	if own == null:
		return "" if _own else "sprite"
	if own.blend_mode == CanvasItemMaterial.BLEND_MODE_ADD:
		return "sprite add"
	return "sprite unshaded" if own.light_mode == CanvasItemMaterial.LIGHT_MODE_UNSHADED else "sprite"


func _measure() -> void:
	if _worn.has_method(&"limn_measure"): # it draws outside the sprite
		_worn.call(&"limn_measure", _node, _worn)
	var texture: Variant = _node.get(&"texture")
	if texture is Texture2D:
		var height := (_node as Sprite2D).get_rect().size.y if _node is Sprite2D else (texture as Texture2D).get_size().y
		_worn.set_shader_parameter(&"limn_pixels_per_metre", maxf(absf(height), 16.0) / 2.0)
	else:
		_worn.set_shader_parameter(&"limn_pixels_per_metre", 32.0)
