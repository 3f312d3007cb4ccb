@tool
extends "coat.gd"
## For a MeshInstance3D or a MultiMeshInstance3D. Each surface keeps the values of its own material.

const Source := preload("source.gd")


class Surface:
	var own: Material
	var source: Source # null if `own` is a shader
	var passes: Array[ShaderMaterial]
	var shaders: Shaders
	var revision := -1
	var lost: PackedStringArray


## The space that the effects take the thing to fill.
var box: AABB

var _node: GeometryInstance3D
var _mesh: Mesh
var _is_overridden: bool
var _surfaces: Array[Surface]
var _twin: ArrayMesh # a MultiMesh has no surface overrides, so it is shown a copy of its mesh


func _init(node: GeometryInstance3D) -> void:
	_node = node
	_mesh = _find_mesh()
	_is_overridden = node.material_override != null
	if _mesh:
		box = _mesh.get_aabb()
	for index: int in _count():
		var surface := Surface.new()
		surface.own = _own_material(index)
		if surface.own == null or surface.own is BaseMaterial3D:
			surface.source = Source.of(surface.own)
			if Engine.is_editor_hint():
				surface.lost = surface.source.losses()
		_surfaces.append(surface)
		kinds.append(_kind_of(surface))


func wear(index: int, passes: Array[ShaderMaterial], shaders: Shaders) -> void:
	var surface := _surfaces[index]
	surface.passes = passes
	surface.shaders = shaders
	surface.revision = -1
	surface.source.watch(shaders.copied.values())
	_measure(passes)
	if _covers_all() or _node is MeshInstance3D:
		_put_on(index)
	else:
		if _twin == null:
			_twin = _mesh.duplicate()
			RenderingServer.multimesh_set_mesh((_node as MultiMeshInstance3D).multimesh.get_rid(), _twin.get_rid())
		_twin.surface_set_material(index, passes[0])


func take_off() -> void:
	if is_instance_valid(_node) and _surfaces.any(func(surface: Surface) -> bool: return surface.shaders != null):
		_restore()
	for surface: Surface in _surfaces:
		surface.passes = []
		surface.shaders = null
	_twin = null


func follow() -> bool:
	if not is_instance_valid(_node) or _find_mesh() != _mesh or _is_overridden != (_node.material_override != null) or _count() != _surfaces.size():
		return false
	for index: int in _surfaces.size():
		var surface := _surfaces[index]
		if _own_material(index) != surface.own:
			return false
		if surface.source == null:
			continue
		var has_changed := surface.revision != surface.source.revision()
		if (has_changed or Engine.is_editor_hint()) and _kind_of(surface) != kinds[index]:
			return false
		if Engine.is_editor_hint() and surface.source.losses() != surface.lost:
			return false
		surface.revision = surface.source.revision()
		if surface.shaders and has_changed:
			_copy_values(surface)
		if surface.shaders and _twin == null and not Engine.is_editor_hint():
			_put_on(index)
	return true


func losses() -> PackedStringArray:
	var all: PackedStringArray = []
	for surface: Surface in _surfaces:
		if surface.source == null:
			all.append("A surface of %s has a shader of its own, so it gets no effects." % _node.name)
		elif surface.lost:
			all.append("Under effects, %s's material loses its %s." % [_node.name, ", ".join(surface.lost)])
	return all


func _find_mesh() -> Mesh:
	if _node is MeshInstance3D:
		return (_node as MeshInstance3D).mesh
	var many := (_node as MultiMeshInstance3D).multimesh
	return many.mesh if many else null


func _count() -> int:
	if _mesh == null:
		return 0
	return 1 if _is_overridden else _mesh.get_surface_count()


func _covers_all() -> bool:
	return _surfaces.size() == 1 or not (_node is MeshInstance3D or _mesh is ArrayMesh)


func _own_material(index: int) -> Material:
	if _node is MeshInstance3D:
		return (_node as MeshInstance3D).get_active_material(index)
	return _node.material_override if _is_overridden else _mesh.surface_get_material(index)


func _form() -> String:
	return "mesh"


func _kind_of(surface: Surface) -> String:
	return " ".join(PackedStringArray([_form()]) + surface.source.traits()) if surface.source else ""


# It is done on each frame, since giving a node the material that it has would silently undo it.
func _put_on(index: int) -> void:
	var worn := _surfaces[index].passes[0].get_rid()
	if _covers_all():
		RenderingServer.instance_geometry_set_material_override(_node.get_instance(), worn)
	else:
		RenderingServer.instance_set_surface_override_material(_node.get_instance(), index, worn)


func _restore() -> void:
	var instance := _node.get_instance()
	RenderingServer.instance_geometry_set_material_override(instance, _rid_of(_node.material_override))
	if _twin and (_node as MultiMeshInstance3D).multimesh:
		RenderingServer.multimesh_set_mesh((_node as MultiMeshInstance3D).multimesh.get_rid(), _rid_of(_find_mesh()))
	var single := _node as MeshInstance3D
	for index: int in single.get_surface_override_material_count() if single and single.mesh else 0:
		RenderingServer.instance_set_surface_override_material(instance, index, _rid_of(single.get_surface_override_material(index)))


func _measure(passes: Array[ShaderMaterial]) -> void:
	var longest := maxf(box.get_longest_axis_size(), 0.001)
	for worn: ShaderMaterial in passes:
		worn.set_shader_parameter(&"limn_mesh_size", Vector3(box.position.y, box.size.y, longest / 128.0))
		worn.set_shader_parameter(&"limn_mesh_sides", Vector4(box.position.x, box.size.x, box.position.z, box.size.z))
		worn.set_shader_parameter(&"limn_mesh_slopes", Vector4(1.0, 0.0, 0.0, -1.0) / longest)


func _copy_values(surface: Surface) -> void:
	var values := surface.source.values
	var albedo := surface.source.material.albedo_texture
	var model := surface.shaders.material
	for worn: ShaderMaterial in surface.passes:
		for uniform: String in surface.shaders.copied:
			worn.set_shader_parameter(uniform, values[surface.shaders.copied[uniform]])
		worn.set_shader_parameter(&"godot_texels", albedo.get_size() if albedo else Vector2.ONE)
		worn.render_priority = clampi(model.render_priority + values[&"render_priority"], Material.RENDER_PRIORITY_MIN, Material.RENDER_PRIORITY_MAX)
		model = model.next_pass as ShaderMaterial
	surface.passes[-1].next_pass = values[&"next_pass"]


static func _rid_of(resource: Resource) -> RID:
	return resource.get_rid() if resource else RID()
