@tool
extends RefCounted
## Runs the composer, a small program that turns a request into shaders and textures.

const FOLDER := "res://addons/limn/bin"


## Returns the composer's answer. After any failure it has an "error", which gives the cause.
static func ask(request: Dictionary) -> Dictionary:
	var program := program_path()
	if not FileAccess.file_exists(program):
		return {"error": "The add-on has no composer for this computer: %s is missing." % program}
	_allow_running(program)
	var stem := EditorInterface.get_editor_paths().get_project_settings_dir().path_join("limn_%d" % OS.get_process_id())
	var files: PackedStringArray = [ProjectSettings.globalize_path(stem + "_request.json"), ProjectSettings.globalize_path(stem + "_answer.json")]
	if not _write(files[0], JSON.stringify(request, "", false).to_utf8_buffer()):
		return {"error": "%s cannot be written." % files[0]}
	var said: Array = []
	var status := OS.execute(program, files, said, true)
	var answer: Variant = JSON.parse_string(FileAccess.get_file_as_string(files[1])) if FileAccess.file_exists(files[1]) else null
	for file: String in files:
		DirAccess.remove_absolute(file)
	if answer is Dictionary:
		return answer
	return {"error": "The composer stopped with status %d. %s" % [status, "".join(said).strip_edges()]}


## Asks for an export, and writes and imports its files, in a folder that the editor has scanned. Returns the answer.
static func export_into(request: Dictionary, folder: String) -> Dictionary:
	var answer := ask(request.merged({"known": DirAccess.get_files_at(folder)}))
	if answer.has("error"):
		return answer
	var system := EditorInterface.get_resource_filesystem()
	var pictures: PackedStringArray = []
	var others: PackedStringArray = []
	for file: Dictionary in answer.files:
		var path := folder.path_join(file.name)
		# Godot adds to a picture's import settings, and a shared picture's name says what is in it.
		var is_kept: bool = path.get_extension() == "import" or file.get("shared", false)
		if file.has("own") or is_kept and FileAccess.file_exists(path):
			continue
		if not _write(path, bytes_of(file)):
			return {"error": "%s cannot be written." % path}
		if path.get_extension() == "png":
			pictures.append(path)
			system.update_file(path)
		elif path.get_extension() != "import":
			others.append(path)
	if not pictures.is_empty():
		system.reimport_files(pictures)
	for path: String in others: # which loads materials, and so their pictures
		system.update_file(path)
	return answer


## What one of an answer's files holds.
static func bytes_of(file: Dictionary) -> PackedByteArray:
	if file.has("text"):
		return (file.text as String).to_utf8_buffer()
	if file.has("base64"):
		return Marshalls.base64_to_raw(file.base64)
	return image_of(file).save_png_to_buffer()


## The picture in one of an answer's files.
static func image_of(file: Dictionary) -> Image:
	var bytes := Marshalls.base64_to_raw(file.pixels)
	if file.format == "rgba8":
		return Image.create_from_data(file.width, file.height, false, Image.FORMAT_RGBA8, bytes)
	for at: int in range(0, bytes.size(), 2):
		bytes.encode_half(at, bytes.decode_u16(at) / 65535.0)
	return Image.create_from_data(file.width, file.height, false, Image.FORMAT_RGBAH, bytes)


static func program_path() -> String:
	var system := "windows" if OS.has_feature("windows") else "macos" if OS.has_feature("macos") else "linux"
	var file := "limn-composer-%s-%s" % [system, Engine.get_architecture_name()]
	if system == "windows":
		file = "limn-composer-windows-x86_64.exe" # which Windows on Arm runs too
	return ProjectSettings.globalize_path(FOLDER.path_join(file))


# Godot's own installer, and many unzippers, lose the executable bit.
static func _allow_running(program: String) -> void:
	if OS.has_feature("windows"):
		return
	var permissions := FileAccess.get_unix_permissions(program)
	if not permissions & FileAccess.UNIX_EXECUTE_OWNER:
		FileAccess.set_unix_permissions(program, permissions | FileAccess.UNIX_EXECUTE_OWNER)


static func _write(path: String, bytes: PackedByteArray) -> bool:
	var file := FileAccess.open(path, FileAccess.WRITE)
	return file != null and file.store_buffer(bytes)
