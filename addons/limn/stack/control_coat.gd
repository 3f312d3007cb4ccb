@tool
extends "coat.gd"
## A control draws many shapes and glyphs. So it is drawn aside with its children, and that picture is shown as a sprite.

const ROOM := 8.0 # pixels round the controls, for their shadows and focus frames
const LARGEST := 4096.0

var _node: Control
var _worn: ShaderMaterial
var _view: RID
var _canvas: RID
var _picture: RID
var _placing: Array


func _init(node: Control) -> void:
	_node = node
	kinds = ["control"]


func wear(_surface: int, passes: Array[ShaderMaterial], _shaders: Shaders) -> void:
	_worn = passes[0]
	_view = RenderingServer.viewport_create()
	_canvas = RenderingServer.canvas_create()
	_picture = RenderingServer.canvas_item_create()
	var host := _node.get_viewport()
	RenderingServer.viewport_attach_canvas(_view, _canvas)
	RenderingServer.viewport_set_parent_viewport(_view, host.get_viewport_rid())
	RenderingServer.viewport_set_transparent_background(_view, true)
	RenderingServer.viewport_set_disable_3d(_view, true)
	RenderingServer.viewport_set_use_hdr_2d(_view, host.use_hdr_2d)
	if host.canvas_item_default_texture_filter == Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST:
		RenderingServer.viewport_set_default_canvas_item_texture_filter(_view, RenderingServer.CANVAS_ITEM_TEXTURE_FILTER_NEAREST)
	RenderingServer.viewport_set_update_mode(_view, RenderingServer.VIEWPORT_UPDATE_ALWAYS)
	RenderingServer.canvas_item_set_material(_picture, _worn.get_rid())


func take_off() -> void:
	if _worn == null:
		return
	if is_instance_valid(_node) and _node.is_inside_tree():
		RenderingServer.canvas_item_set_parent(_node.get_canvas_item(), _holder())
	for made: RID in [_picture, _view, _canvas]:
		RenderingServer.free_rid(made)
	_worn = null
	_placing = []


func follow() -> bool:
	if _worn == null:
		return true
	var is_seen := _node.is_visible_in_tree() and _node.get_transform().determinant() != 0.0
	var sharpness := 1.0 if Engine.is_editor_hint() else _node.get_viewport().get_stretch_transform().get_scale().y
	var placing: Array = [is_seen, _bounds_of(_node).grow(ROOM), sharpness, _node.get_transform(), _holder(), _order(),
			_node.z_index, _node.z_as_relative, _node.show_behind_parent]
	if placing != _placing:
		_placing = placing
		_place(is_seen, placing[1], sharpness)
	return true


func _place(is_seen: bool, bounds: Rect2, sharpness: float) -> void:
	RenderingServer.canvas_item_set_parent(_node.get_canvas_item(), _canvas)
	RenderingServer.canvas_item_set_parent(_picture, _holder())
	RenderingServer.canvas_item_set_visible(_picture, is_seen)
	RenderingServer.viewport_set_active(_view, is_seen)
	if not is_seen:
		return
	sharpness = minf(sharpness, LARGEST / maxf(bounds.size.x, bounds.size.y))
	var corner := (bounds.position * sharpness).floor()
	var texels := (bounds.end * sharpness).ceil() - corner
	var rect := Rect2(corner / sharpness, texels / sharpness)
	RenderingServer.viewport_set_size(_view, int(texels.x), int(texels.y))
	RenderingServer.viewport_set_canvas_transform(_view, _canvas, Transform2D(0.0, Vector2.ONE * sharpness, 0.0, -corner) * _node.get_transform().affine_inverse())
	RenderingServer.canvas_item_set_transform(_picture, _node.get_transform())
	RenderingServer.canvas_item_set_draw_index(_picture, _order())
	RenderingServer.canvas_item_set_z_index(_picture, _node.z_index)
	RenderingServer.canvas_item_set_z_as_relative_to_parent(_picture, _node.z_as_relative)
	RenderingServer.canvas_item_set_draw_behind_parent(_picture, _node.show_behind_parent)
	RenderingServer.canvas_item_set_custom_rect(_picture, true, rect.grow(maxf(rect.size.x, rect.size.y)))
	RenderingServer.canvas_item_clear(_picture)
	RenderingServer.canvas_item_add_texture_rect(_picture, rect, RenderingServer.viewport_get_texture(_view))
	if _worn.has_method(&"limn_make_room"):
		_worn.call(&"limn_make_room", rect, texels, 1.0 / sharpness, Vector2.ZERO, false)


func _is_root() -> bool:
	return _node.top_level or not _node.get_parent() is CanvasItem


func _holder() -> RID:
	return _node.get_canvas() if _is_root() else (_node.get_parent() as CanvasItem).get_canvas_item()


# Godot draws a canvas's roots in the order of a group that it keeps them in.
func _order() -> int:
	if _is_root():
		return _node.get_tree().get_nodes_in_group("_root_canvas%d" % _node.get_canvas().get_id()).find(_node)
	return _node.get_index(true)


static func _bounds_of(control: Control) -> Rect2:
	var bounds := Rect2(Vector2.ZERO, control.size)
	if control.clip_contents:
		return bounds
	for child: Node in control.get_children():
		var inner := child as Control
		if inner and inner.visible and not inner.top_level:
			bounds = bounds.merge(inner.get_transform() * _bounds_of(inner))
		elif child is Sprite2D:
			bounds = bounds.merge((child as Sprite2D).transform * (child as Sprite2D).get_rect())
	return bounds
