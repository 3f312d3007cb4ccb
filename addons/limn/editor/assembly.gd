@tool
extends RefCounted
## Makes resources of the composer's answer. They stay in memory until a scene that has them is saved.

const Catalogue := preload("catalogue.gd")
const Composer := preload("composer.gd")
const Recipe := preload("recipe.gd")
const Shaders := preload("../stack/shaders.gd")
const Store := preload("store.gd")

## The properties of a BaseMaterial3D that limn's base material has under other names.
const BASE: Dictionary[String, StringName] = {
	"material_albedo": &"albedo_color", "material_albedo_map": &"albedo_texture", "material_normal_map": &"normal_texture",
	"material_normal_strength": &"normal_scale", "material_alpha_cutoff": &"alpha_scissor_threshold",
	"material_soft": &"proximity_fade_distance",
}

var _answer: Dictionary
var _store: Store
var _files: Dictionary[String, Dictionary]


func _init(answer: Dictionary, store: Store) -> void:
	_answer = answer
	_store = store
	for file: Dictionary in answer.files:
		_files[file.name] = file


func fill(shaders: Shaders, recipe: Dictionary, catalogue: Catalogue) -> void:
	var stem: String = _answer.uniforms[0].piece if _answer.uniforms else Recipe.NAME
	shaders.warnings = (_answer.warnings as Array).map(func(warning: String) -> String: return warning.trim_prefix(Recipe.NAME + ": "))
	shaders.material = _material(stem) if _files.has(stem + ".gdshader") else null
	shaders.screen = _screen(stem, shaders.material) if _files.has(stem + ".json") else {}
	if _files.has(stem + ".gd") and not shaders.screen:
		shaders.material.set_script(_store.script_of(_files[stem + ".gd"].text))
	_name_uniforms(shaders, recipe.layers)
	_list_properties(shaders, recipe.layers + recipe.unused, catalogue)
	shaders.copied = _find_copied(shaders.material) if recipe.form in ["mesh", "sprite_3d"] else {}


func _shader(file: String) -> Shader:
	var shader := Shader.new()
	shader.code = _files[file].text
	return shader


func _material(stem: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = _shader(stem + ".gdshader")
	for uniform: Dictionary in _answer.uniforms:
		if uniform.has("file") and _files[uniform.file].has("id"):
			material.set_shader_parameter(uniform.name, _store.texture_of(_files[uniform.file]))
	var exported: String = _files[stem + ".tres"].text
	material.render_priority = _match(exported, r"render_priority = (-?\d+)").to_int()
	var hull := _match(exported, r'path="(\w+)\.tres" type="Material"')
	if hull:
		material.next_pass = _material(hull)
	return material


func _screen(stem: String, material: ShaderMaterial) -> Dictionary:
	var screen: Dictionary = JSON.parse_string(_files[stem + ".json"].text)
	for each: Dictionary in screen.passes:
		each.shader = _shader(each.shader) if each.sampler else material.shader
	screen.script = _store.script_of(_files[stem + ".gd"].text)
	return screen


func _name_uniforms(shaders: Shaders, layers: Array) -> void:
	var code := shaders.material.shader.code if shaders.material else ""
	shaders.uniforms = {}
	shaders.optional = []
	for uniform: Dictionary in _answer.uniforms:
		if uniform.layer < 0 or uniform.param == null or not layers[int(uniform.layer)]:
			continue
		var property: String = LimnStack.prefix_of(layers[int(uniform.layer)]) + uniform.param
		shaders.uniforms[property] = uniform.name
		if code.contains("uniform bool %s_given;" % uniform.name):
			shaders.optional.append(property)


func _list_properties(shaders: Shaders, effects: Array, catalogue: Catalogue) -> void:
	shaders.defaults = {}
	shaders.fixed = []
	for effect: String in effects:
		for param: Dictionary in catalogue.params_of(effect):
			var property: String = LimnStack.prefix_of(effect) + param.name
			shaders.defaults[property] = Catalogue.default_of(param)
			var needs_setting: bool = param["switch"] or param.type == "sampler2D" # before a shader has it
			if Catalogue.is_fixed(param) or needs_setting and not shaders.uniforms.has(property):
				shaders.fixed.append(property)


static func _find_copied(material: ShaderMaterial) -> Dictionary:
	var copied := {}
	for found: RegExMatch in RegEx.create_from_string(r"(?m)^uniform \w+ (\w+)").search_all(material.shader.code):
		var uniform := found.get_string(1)
		var property: StringName = BASE.get(uniform, uniform.trim_prefix(Recipe.OWN_EFFECT + "_"))
		if property != uniform and ClassDB.class_get_property_getter(&"BaseMaterial3D", property):
			copied[uniform] = property
	return copied


static func _match(text: String, pattern: String) -> String:
	var found := RegEx.create_from_string(pattern).search(text)
	return found.get_string(1) if found else ""
