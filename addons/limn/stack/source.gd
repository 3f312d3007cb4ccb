@tool
extends RefCounted
## Watches one of the game's own materials. Those give no signal, so each is read once a frame, however many stacks lie on it.

const Source := preload("source.gd")

## The properties that make another shader, with the value that needs no word.
const TRAITS: Dictionary[String, int] = {
	"transparency": 0, "blend_mode": 0, "cull_mode": 0, "shading_mode": 1, "diffuse_mode": 0, "specular_mode": 0,
	"billboard_mode": 0, "texture_filter": 3, "texture_repeat": 1, "depth_draw_mode": 0, "no_depth_test": 0,
	"disable_ambient_light": 0, "disable_receive_shadows": 0, "disable_fog": 0, "uv1_triplanar": 0, "normal_enabled": 0,
	"ao_enabled": 0, "detail_enabled": 0, "rim_enabled": 0, "clearcoat_enabled": 0, "backlight_enabled": 0,
	"subsurf_scatter_enabled": 0, "proximity_fade_enabled": 0, "distance_fade_mode": 0, "grow": 0,
	"anisotropy_enabled": 0, "heightmap_enabled": 0, "refraction_enabled": 0,
}
const TEXTURES: PackedStringArray = ["emission_texture", "orm_texture", "roughness_texture", "metallic_texture"]
## What no stack carries over: a property, and the least value that is lost.
const LOST: Dictionary[String, int] = {
	"blend_mode": 2, "bent_normal_enabled": 1,
	"subsurf_scatter_transmittance_enabled": 1, "uv2_triplanar": 1, "fixed_size": 1, "use_point_size": 1, "stencil_mode": 1,
	"shadow_to_opacity": 1, "albedo_texture_msdf": 1, "use_z_clip_scale": 1, "use_fov_override": 1, "depth_test": 1,
	"billboard_mode": 3, "use_particle_trails": 1, "alpha_antialiasing_mode": 1,
}

static var _all: Dictionary[int, WeakRef]
static var _plain: StandardMaterial3D

var material: BaseMaterial3D
var values: Dictionary[StringName, Variant] = {&"next_pass": null, &"render_priority": 0, &"transparency": 0, &"blend_mode": 0, &"shading_mode": 1}

var _revision := 0
var _frame := -1


## With null, it gives what Godot draws where there is no material.
static func of(own: BaseMaterial3D) -> Source:
	if own == null:
		own = _plain_material()
	var id := own.get_instance_id()
	var source: Source = _all[id].get_ref() if _all.has(id) else null
	if source == null:
		source = Source.new()
		source.material = own
		_all[id] = weakref(source)
	return source


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_all.erase(material.get_instance_id())


func watch(properties: Array) -> void:
	for property: StringName in properties:
		values.get_or_add(property)
	_frame = -1


## A number that changes whenever one of the values does.
func revision() -> int:
	if _frame != Engine.get_process_frames():
		read()
	return _revision


func read() -> void:
	_frame = Engine.get_process_frames()
	for property: StringName in values:
		var value: Variant = material.get(property)
		if not is_same(value, values[property]):
			values[property] = value
			_revision += 1


## Words such as "cull_mode=2 orm_texture".
func traits() -> PackedStringArray:
	var words: PackedStringArray = []
	for property: String in TRAITS:
		var value := int(material.get(property))
		if value != TRAITS[property]:
			words.append("%s=%d" % [property, value])
	for property: String in TEXTURES:
		if material.get(property):
			words.append(property)
	if material is ORMMaterial3D:
		words.append("orm")
	if material.uv1_triplanar: # where Godot leaves it out too
		words.erase("heightmap_enabled=1")
	return words


func losses() -> PackedStringArray:
	var lost: PackedStringArray = []
	for property: String in LOST:
		var value: Variant = material.get(property)
		if value != null and int(value) >= LOST[property]:
			lost.append(property.trim_suffix("_enabled").capitalize())
	return lost


static func _plain_material() -> StandardMaterial3D:
	if _plain == null:
		var grey := Color(0.6, 0.6, 0.6)
		_plain = StandardMaterial3D.new()
		_plain.albedo_color = grey.linear_to_srgb() if RenderingServer.get_rendering_device() else grey
		_plain.roughness = 0.8
		_plain.metallic = 0.2
	return _plain
