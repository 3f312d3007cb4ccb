@tool
extends RefCounted
## Finds the materials in a tree that have limn's inputs, and keeps them at the values that it was given.
##
## A node is looked at before its first frame. Godot does not tell when a node gets another material,
## so a few are looked at again on each frame.

const LOOKS_A_FRAME := 48

var _tree: SceneTree
var _values: Dictionary[StringName, Variant] = {}
var _readers: Dictionary[StringName, Dictionary] = {} # for each uniform, the set of its materials' ids
var _shaders: Dictionary[int, Shader] = {} # what each material had when it was last looked at
var _nodes: Array[int] = []
var _listed: Dictionary[int, bool] = {}
var _fresh: Array[int] = []
var _turn := 0


## A place in a 2D game. Each material has its own number of pixels to the metre.
class Pixels:
	var at: Vector2
	var w: float


func watch(tree: SceneTree) -> void:
	_tree = tree
	tree.node_added.connect(_notice)
	var root := tree.edited_scene_root if Engine.is_editor_hint() else tree.root
	if root != null:
		_notice(root)
		for node: Node in root.find_children("*", "", true, false):
			_notice(node)


func stop() -> void:
	_tree.node_added.disconnect(_notice)
	for list: Variant in [_values, _readers, _shaders, _nodes, _listed, _fresh]:
		list.clear()


func give(uniform: StringName, value: Variant) -> void:
	if typeof(_values.get(uniform)) == typeof(value) and _values.get(uniform) == value:
		return
	_values[uniform] = value
	for id: int in _readers.get(uniform, {}):
		var material := instance_from_id(id) as ShaderMaterial
		if material != null:
			_put(material, uniform, value)


## Gives a vec4 that starts with a Vector3 in metres, or with a Vector2 in pixels.
func give_place(uniform: StringName, place: Variant, w: float) -> void:
	if place is Vector3:
		give(uniform, Vector4(place.x, place.y, place.z, w))
		return
	var pixels := Pixels.new()
	pixels.at = place
	pixels.w = w
	give(uniform, pixels)


func find_more() -> void:
	for id: int in _fresh:
		_look_at(instance_from_id(id) as Node)
	_fresh.clear()
	for _look: int in mini(LOOKS_A_FRAME, _nodes.size()):
		if _turn >= _nodes.size():
			_turn = 0
			_forget_freed_materials()
		var node := instance_from_id(_nodes[_turn]) as Node
		if node != null and node.is_inside_tree():
			_look_at(node)
			_turn += 1
		else:
			_listed.erase(_nodes[_turn])
			_nodes[_turn] = _nodes[-1]
			_nodes.pop_back()


func _notice(node: Node) -> void:
	if not (node is GeometryInstance3D or node is CanvasItem or node is GridMap or node.has_signal(&"dressed")):
		return
	# The editor's own controls share the tree.
	if Engine.is_editor_hint() and node is Control and not node.is_part_of_edited_scene():
		return
	var id := node.get_instance_id()
	_fresh.append(id)
	if not _listed.has(id):
		_listed[id] = true
		_nodes.append(id)


func _look_at(node: Node) -> void:
	if node == null:
		return
	if node is CanvasItem:
		_add((node as CanvasItem).material)
	elif node is GeometryInstance3D:
		_add((node as GeometryInstance3D).material_override)
		_add((node as GeometryInstance3D).material_overlay)
		_look_within(node as GeometryInstance3D)
	elif node is GridMap:
		var library := (node as GridMap).mesh_library
		for item: int in library.get_item_list() if library != null else PackedInt32Array():
			_add_surfaces(library.get_item_mesh(item))
	elif node.is_in_group(&"limn_stacks"):
		var look_again := _look_at.bind(node)
		if not node.is_connected(&"dressed", look_again):
			node.connect(&"dressed", look_again)
		for material: ShaderMaterial in node.call(&"materials"):
			_add(material)


func _look_within(node: GeometryInstance3D) -> void:
	if node is MeshInstance3D:
		var instance := node as MeshInstance3D
		for surface: int in instance.get_surface_override_material_count():
			_add(instance.get_active_material(surface))
	elif node is GPUParticles3D:
		var emitter := node as GPUParticles3D
		_add(emitter.process_material)
		for index: int in emitter.draw_passes:
			_add_surfaces(emitter.get_draw_pass_mesh(index))
	elif node is MultiMeshInstance3D:
		var many := (node as MultiMeshInstance3D).multimesh
		_add_surfaces(many.mesh if many != null else null)
	else: # CSG shapes and CPUParticles3D
		_add(node.get(&"material") as Material)
		_add_surfaces(node.get(&"mesh") as Mesh)


func _add_surfaces(mesh: Mesh) -> void:
	for surface: int in mesh.get_surface_count() if mesh != null else 0:
		_add(mesh.surface_get_material(surface))


func _add(any: Material) -> void:
	if any == null:
		return
	_add(any.next_pass)
	var material := any as ShaderMaterial
	if material == null or material.shader == null or _shaders.get(material.get_instance_id()) == material.shader:
		return
	var id := material.get_instance_id()
	_shaders[id] = material.shader
	for each: Dictionary in material.shader.get_shader_uniform_list():
		var uniform: StringName = each.name
		if not uniform.begins_with("limn_"):
			continue
		_readers.get_or_add(uniform, {})[id] = true
		if _values.has(uniform):
			_put(material, uniform, _values[uniform])


func _forget_freed_materials() -> void:
	for id: int in _shaders.keys():
		if not is_instance_id_valid(id):
			_shaders.erase(id)
			for readers: Dictionary in _readers.values():
				readers.erase(id)


static func _put(material: ShaderMaterial, uniform: StringName, value: Variant) -> void:
	if value is Pixels:
		var scale: Variant = material.get_shader_parameter(&"limn_pixels_per_metre")
		if scale == null:
			return
		var metres: Vector2 = value.at / scale
		value = Vector4(metres.x, -metres.y, 0.0, value.w)
	if Engine.is_editor_hint(): # where it must not be saved with the material
		RenderingServer.material_set_param(material.get_rid(), uniform, value)
	else:
		material.set_shader_parameter(uniform, value)
