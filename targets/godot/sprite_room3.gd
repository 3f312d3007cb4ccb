tool
# Part of ${name}.tres. Exported by limn; see ${name}.md.
# You may use and change this file with no conditions.
extends ShaderMaterial
# Godot tells a vertex neither which corner it is nor its sprite's size. This measures each node that has the material,
# and gives the shader a point inside it and the largest frame.

const WATCHER := "limn_sprite_watcher"
const LOOKS_A_FRAME := 64 # for a new material, of which Godot says nothing
const USUAL_POINT := Vector2(0.5, 0.5)
const USUAL_SIZE := 64.0 # the least that any node may draw outside itself

var _largest := Vector3.ZERO # the most texels in a frame, then the most pixels in a texel
var _twins := {} # for nodes that lie off their origins: a copy of this material, by the point that it has
var _moved := {} # the twin that each of those nodes wears, by instance id
var _watched := [] # instance ids
var _worn := {} # for each of those, the id of the material of limn's that it last had, or 0
var _next := 0


func _init() -> void:
	call_deferred("_start")


func limn_measure(item: CanvasItem) -> void:
	var texture := _texture_of(item)
	if texture == null:
		return
	var frame := texture.get_size()
	var rect := Rect2(Vector2.ZERO, frame)
	var stretch := 1.0
	if item is Sprite:
		rect = (item as Sprite).get_rect().abs()
		frame = rect.size
	elif item is AnimatedSprite:
		rect.position = item.offset - (frame / 2.0 if item.centered else Vector2.ZERO)
	else:
		rect = _drawn_in(item as TextureRect, frame)
		if item.stretch_mode == TextureRect.STRETCH_TILE:
			frame = rect.size
		stretch = max(rect.size.x / frame.x, rect.size.y / frame.y)
	_largest = Vector3(max(_largest.x, frame.x), max(_largest.y, frame.y), max(_largest.z, stretch))
	VisualServer.material_set_param(get_rid(), "limn_largest", _largest)
	if not rect.has_point(USUAL_POINT):
		_moved[item.get_instance_id()] = _twin_within(rect)
	elif _moved.has(item.get_instance_id()):
		_give_back(item.get_instance_id())
	if not (item is Control and item.rect_clip_content): # or it would go when its frame left the screen
		var reach := max(max(frame.x, frame.y), USUAL_SIZE) * stretch
		VisualServer.canvas_item_set_custom_rect(item.get_canvas_item(), true, rect.grow(reach))


static func _texture_of(item: CanvasItem) -> Texture:
	if not item is AnimatedSprite:
		return item.get("texture")
	if item.frames and item.frames.has_animation(item.animation):
		return item.frames.get_frame(item.animation, item.frame)
	return null


static func _drawn_in(item: TextureRect, frame: Vector2) -> Rect2:
	var mode := item.stretch_mode
	var size := item.rect_size
	if mode in [TextureRect.STRETCH_KEEP_ASPECT, TextureRect.STRETCH_KEEP_ASPECT_CENTERED]:
		size = frame * min(size.x / frame.x, size.y / frame.y)
	elif mode in [TextureRect.STRETCH_KEEP, TextureRect.STRETCH_KEEP_CENTERED]:
		size = frame
	elif mode == TextureRect.STRETCH_SCALE_ON_EXPAND and not item.expand:
		size = frame
	var is_centered := mode in [TextureRect.STRETCH_KEEP_CENTERED, TextureRect.STRETCH_KEEP_ASPECT_CENTERED]
	return Rect2((item.rect_size - size) / 2.0 if is_centered else Vector2.ZERO, size)


func _twin_within(rect: Rect2) -> ShaderMaterial:
	for point in _twins:
		if rect.grow(-0.1).has_point(point):
			return _twins[point]
	if _twins.empty():
		VisualServer.connect("frame_pre_draw", self, "_update_twins")
	var twin := ShaderMaterial.new()
	twin.shader = shader
	_twins[rect.position + rect.size / 2.0] = twin
	return twin


# Godot says nothing when a value changes, or when a node is given the same material again.
func _update_twins() -> void:
	for id in _moved.keys():
		var item := instance_from_id(id) as CanvasItem
		if item and _material_of(item) == self:
			VisualServer.canvas_item_set_material(item.get_canvas_item(), _moved[id].get_rid())
			VisualServer.canvas_item_set_use_parent_material(item.get_canvas_item(), false)
		else:
			_give_back(id)
	var params := VisualServer.shader_get_param_list(shader.get_rid())
	var worn := _moved.values()
	for point in _twins:
		if _twins[point] in worn:
			for param in params:
				_twins[point].set_shader_param(param.name, get_shader_param(param.name))
			_twins[point].set_shader_param("limn_inside", point)


func _give_back(id: int) -> void:
	_moved.erase(id)
	var item := instance_from_id(id) as CanvasItem
	if item:
		item.material = item.material
		item.use_parent_material = item.use_parent_material


# One of limn's materials watches for all of them, and the tree keeps it.
func _start() -> void:
	var tree := Engine.get_main_loop() as SceneTree
	if tree == null or tree.has_meta(WATCHER):
		return
	tree.set_meta(WATCHER, self)
	tree.connect("node_added", self, "_watch")
	tree.connect("idle_frame", self, "_look_round")
	var nodes := [tree.root]
	while not nodes.empty():
		_watch(nodes[-1])
		nodes += nodes.pop_back().get_children()


func _watch(node: Node) -> void:
	if (node is Sprite or node is AnimatedSprite or node is TextureRect) and not node.is_connected("draw", self, "_check"):
		node.connect("draw", self, "_check", [node])
		_watched.append(node.get_instance_id())
		node.update()


func _look_round() -> void:
	for _look in min(LOOKS_A_FRAME, _watched.size()):
		_next = (_next + 1) % _watched.size()
		var item := instance_from_id(_watched[_next]) as CanvasItem
		if item == null:
			_worn.erase(_watched[_next])
			_watched.remove(_next)
		elif _worn.get(_watched[_next], 0) != _id_of(_material_of(item)):
			_check(item)


func _check(item: CanvasItem) -> void:
	var worn := _material_of(item)
	if worn:
		worn.call("limn_measure", item)
	elif _worn.get(item.get_instance_id()):
		VisualServer.canvas_item_set_custom_rect(item.get_canvas_item(), false, Rect2())
	_worn[item.get_instance_id()] = _id_of(worn)


static func _id_of(worn: Material) -> int:
	return worn.get_instance_id() if worn else 0


static func _material_of(item: CanvasItem) -> Material:
	while item.use_parent_material and item.get_parent() is CanvasItem:
		item = item.get_parent() as CanvasItem
	return item.material if item.material and item.material.has_method("limn_measure") else null
