@tool
extends RefCounted
## Turns a stack, and the words for one kind of surface, into a request for the composer.
## A request holds only what makes another shader, so tuning a value leaves it the same.

const Catalogue := preload("catalogue.gd")

const NAME := "stack"
## The effect that stands for the game's own material, and the name of a texture that the game supplies.
const OWN_EFFECT := "godot"
const OWN := "own"

const DIFFUSE: PackedStringArray = ["diffuse_burley", "diffuse_lambert", "diffuse_lambert_wrap", "diffuse_toon"]
const SPECULAR: PackedStringArray = ["specular_schlick_ggx", "specular_toon", "specular_disabled"]
const FILTERS: PackedStringArray = ["filter_nearest", "filter_linear", "filter_nearest_mipmap", "filter_linear_mipmap",
		"filter_nearest_mipmap_anisotropic", "filter_linear_mipmap_anisotropic"]

## What each word adds: to the material, to the first effect, to the templates' flags, and to the render modes.
const MATERIAL: Dictionary[String, Dictionary] = {
	"sprite_3d": {"2d": true}, "add": {"blend": "add"},
	"transparency=1": {"blend": "alpha"}, "transparency=2": {"blend": "cutout"}, "transparency=3": {"blend": "cutout"},
	"transparency=4": {"blend": "alpha"}, "blend_mode=1": {"blend": "add"}, "cull_mode=2": {"double_sided": true},
	"shading_mode=0": {"unlit": true}, "billboard_mode=1": {"billboard": true}, "billboard_mode=2": {"billboard": "upright"},
	"billboard_mode=3": {"billboard": true}, "disable_fog=1": {"fog": false}, "distance_fade_mode=1": {"blend": "alpha"},
	"normal_enabled=1": {"normal_map": OWN, "normal_xy": true}, "proximity_fade_enabled=1": {"soft": 1, "blend": "alpha"},
}
const FIRST_EFFECT: Dictionary[String, Dictionary] = {
	"orm": {"orm": true}, "uv1_triplanar=1": {"triplanar": true}, "grow=1": {"grows": true},
	"ao_enabled=1": {"has_ao": true, "ao_texture": OWN},
	"detail_enabled=1": {"has_detail": true, "detail_albedo": OWN, "detail_mask": OWN, "detail_normal": OWN},
	"distance_fade_mode=1": {"fade": "alpha"}, "distance_fade_mode=2": {"fade": "pixel"}, "distance_fade_mode=3": {"fade": "object"},
	"emission_texture": {"emission_texture": OWN}, "orm_texture": {"orm_texture": OWN},
	"roughness_texture": {"roughness_texture": OWN}, "metallic_texture": {"metallic_texture": OWN},
}
const FLAGS: Dictionary[String, String] = {
	"control": "stack.control", "unshaded": "stack.unshaded", "cull_mode=1": "stack.cull_front",
	"depth_draw_mode=1": "stack.depth_always", "depth_draw_mode=2": "stack.depth_never", "ao_enabled=1": "stack.ao",
	"rim_enabled=1": "stack.rim", "clearcoat_enabled=1": "stack.clearcoat", "backlight_enabled=1": "stack.backlight",
	"subsurf_scatter_enabled=1": "stack.subsurface", "anisotropy_enabled=1": "stack.anisotropy",
	"heightmap_enabled=1": "stack.height", "refraction_enabled=1": "stack.refraction",
}
const RENDER_MODES: Dictionary[String, String] = {
	"transparency=4": "depth_prepass_alpha", "shading_mode=2": "vertex_lighting", "no_depth_test=1": "depth_test_disabled",
	"disable_ambient_light=1": "ambient_light_disabled", "disable_receive_shadows=1": "shadows_disabled",
}


## `layers` names the request's effects, with "" for the first in 3D. `unused` are those that are switched off.
static func make(stack: LimnStack, kind: String, effects: PackedStringArray, catalogue: Catalogue) -> Dictionary:
	var words := kind.split(" ")
	var request := {"engine": "godot4", "name": NAME, "options": {"flags": "stack", "open_givens": true}, "pictures": {}}
	var layers := Array(effects)
	var listed := layers.map(func(effect: String) -> Dictionary: return _layer(stack, effect, catalogue, request.pictures))
	if words[0] == "screen":
		request.post = listed
	else:
		request.material = {"effects": listed}
		request["2d"] = words[0] in ["sprite", "control"]
		for word: String in words:
			request.material.merge(MATERIAL.get(word, {}), request.material.get("blend") != "add")
			if FLAGS.has(word):
				request.options.flags += " " + FLAGS[word]
		if not request["2d"]:
			_put_on_own_material(request, words)
			layers.push_front("")
	var enabled := stack.enabled_effects()
	var unused := Array(stack.effects).filter(func(effect: String) -> bool: return not effect in enabled)
	return {"form": words[0], "layers": layers, "unused": unused, "request": request}


static func _put_on_own_material(request: Dictionary, words: PackedStringArray) -> void:
	var first := {}
	var modes: PackedStringArray = [DIFFUSE[_number(words, "diffuse_mode", 0)], SPECULAR[_number(words, "specular_mode", 0)]]
	for word: String in words:
		first.merge(FIRST_EFFECT.get(word, {}))
		if RENDER_MODES.has(word):
			modes.append(RENDER_MODES[word])
	request.material.albedo_map = OWN
	request.material.effects.push_front({OWN_EFFECT: first})
	request.options.render_modes = ", ".join(modes) + ",\n"
	request.options.sampling = FILTERS[_number(words, "texture_filter", 3)] + (", repeat_disable" if "texture_repeat=0" in words else ", repeat_enable")


static func _number(words: PackedStringArray, property: String, usual: int) -> int:
	for word: String in words:
		if word.get_slice("=", 0) == property:
			return word.get_slice("=", 1).to_int()
	return usual


static func _layer(stack: LimnStack, effect: String, catalogue: Catalogue, pictures: Dictionary) -> Dictionary:
	var values := {}
	for param: Dictionary in catalogue.params_of(effect):
		var property: String = LimnStack.prefix_of(effect) + param.name
		var value: Variant = stack.given(property)
		if value is Texture2D:
			pictures[property] = _picture(value, param.baked)
			values[param.name] = property
		elif value != null and Catalogue.is_fixed(param):
			values[param.name] = _written(value, param)
		elif value != null and param["switch"]: # only that it is set matters
			values[param.name] = param.default
	return {Catalogue.name_of(effect): values}


static func _picture(texture: Texture2D, is_read: bool) -> Dictionary:
	var picture := {"width": maxi(texture.get_width(), 1), "height": maxi(texture.get_height(), 1)}
	var image := texture.get_image() if is_read else null
	if image:
		image = image.duplicate()
		image.decompress()
		image.clear_mipmaps()
		image.convert(Image.FORMAT_RGBA8)
		picture.pixels = Marshalls.raw_to_base64(image.get_data())
	return picture


static func _written(value: Variant, param: Dictionary) -> Variant:
	var choices: Array = param.get("choices", [])
	if value is int and value >= 0 and value < choices.size():
		return choices[value]
	if value is Color:
		value = (value as Color).srgb_to_linear()
	if value is Color or value is Vector2 or value is Vector3 or value is Vector4:
		return range((param.default as Array).size()).map(func(i: int) -> float: return value[i])
	return value
