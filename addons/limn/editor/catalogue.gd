@tool
extends Node
## Knows the effects: the composer's, and each .glsl file in the project that is not one of Godot's own shaders.

## Emitted when a file has come, gone or been edited.
signal changed

const Composer := preload("composer.gd")
const SKIPPED := "[remap]\n\nimporter=\"skip\"\n"

var version: String
## Why there are no effects, if there are none.
var error: String
## The composer's description of each effect, by name. A file that has a mistake keeps its last good one.
var effects: Dictionary[String, Dictionary]
## The file and text of each of the project's own.
var sources: Dictionary[String, Dictionary]
var mistakes: Dictionary[String, String]
## For a name that two files have, the one that is not used.
var doubles: Dictionary[String, String]

var _paths: PackedStringArray
var _timer := Timer.new() # Godot says nothing of an edit to a file that it does not import


func _ready() -> void:
	var system := EditorInterface.get_resource_filesystem()
	system.resources_reimporting.connect(_keep_from_importer)
	system.filesystem_changed.connect(_look_for_files)
	_timer.timeout.connect(_read_files)
	add_child(_timer)
	if not system.is_scanning():
		_look_for_files()


## It is not, until the editor has scanned the project.
func is_ready() -> bool:
	return not effects.is_empty() or not error.is_empty()


## The value that a parameter has until it is set, as the inspector holds it.
static func default_of(param: Dictionary) -> Variant:
	var value: Variant = param.default
	if param.has("choices"):
		return (param.choices as Array).find(value)
	match param.type:
		"sampler2D":
			return null
		"int":
			return int(value)
		"vec2":
			return Vector2(value[0], value[1])
		"vec3":
			return Color(value[0], value[1], value[2]).linear_to_srgb() if param.color else Vector3(value[0], value[1], value[2])
		"vec4":
			return Color(value[0], value[1], value[2], value[3]).linear_to_srgb() if param.color else Vector4(value[0], value[1], value[2], value[3])
	return value


## Whether another value makes another shader or texture.
static func is_fixed(param: Dictionary) -> bool:
	return param.option or param.baked


static func name_of(effect: String) -> String:
	return effect.get_slice("#", 0)


func params_of(effect: String) -> Array:
	return effects.get(name_of(effect), {}).get("params", [])


func _describe() -> void:
	var answer := Composer.ask({"list": true, "sources": sources})
	var before := effects
	error = answer.get("error", "")
	version = answer.get("version", "")
	effects = {}
	mistakes = {}
	for effect: Dictionary in answer.get("effects", []):
		effects[effect.name] = effect
	for broken: Dictionary in answer.get("broken", []):
		mistakes[broken.name] = broken.error
		if before.has(broken.name):
			effects[broken.name] = before[broken.name]
	changed.emit()


func _look_for_files() -> void:
	_paths = _find(EditorInterface.get_resource_filesystem().get_filesystem())
	_keep_from_importer(_paths)
	_read_files()
	_timer.start(1.0)


func _read_files() -> void:
	var found: Dictionary[String, Dictionary] = {}
	var hidden: Dictionary[String, String] = {}
	for path: String in _paths:
		var effect := path.get_file().get_basename().to_lower()
		var text := _text_of(path)
		if _is_effect(text) and found.has(effect):
			hidden[effect] = path
		elif _is_effect(text):
			found[effect] = {"file": path, "text": text}
	if found != sources or hidden != doubles or not is_ready():
		sources = found
		doubles = hidden
		_describe()


static func _find(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var paths: PackedStringArray = []
	for i: int in folder.get_file_count():
		if folder.get_file(i).get_extension().to_lower() == "glsl":
			paths.append(folder.get_file_path(i))
	for i: int in folder.get_subdir_count():
		paths.append_array(_find(folder.get_subdir(i)))
	return paths


static func _text_of(path: String) -> String:
	return FileAccess.get_file_as_string(path).replace("\r\n", "\n") if FileAccess.file_exists(path) else ""


# Godot's compute shaders have sections such as #[compute].
static func _is_effect(text: String) -> bool:
	return not text.is_empty() and RegEx.create_from_string(r"(?m)^\s*#\[").search(text) == null


# Godot would take an effect for a broken compute shader. It reads a file's settings just after this.
func _keep_from_importer(paths: PackedStringArray) -> void:
	for path: String in paths:
		if path.get_extension().to_lower() != "glsl" or not _is_effect(_text_of(path)):
			continue
		var before := _text_of(path + ".import")
		if before.is_empty() or before.contains("importer=\"glsl\""):
			var settings := FileAccess.open(path + ".import", FileAccess.WRITE)
			if settings:
				settings.store_string(SKIPPED)
