@tool
extends RefCounted
## The folder of composed shaders. A file is named after what it was made from, so all stacks and all branches agree on it.

const Composer := preload("composer.gd")
const Shaders := preload("../stack/shaders.gd")

const FOLDER := "res://limn/stacks"
const HOLDERS: PackedStringArray = ["tscn", "scn", "tres", "res"]

var _shaders: Dictionary[String, Shaders]
var _textures: Dictionary[String, Texture2D]


## The shaders for a recipe. They are empty if it has never been composed.
func shaders_of(recipe: String) -> Shaders:
	if not _shaders.has(recipe):
		var path := _stem_of(recipe) + ".tres"
		var saved: Shaders = load(path) as Shaders if FileAccess.file_exists(path) else null
		_shaders[recipe] = saved if saved else Shaders.new()
		_shaders[recipe].recipe = recipe
	return _shaders[recipe]


func saved_shaders() -> Array[Shaders]:
	var all: Array[Shaders] = []
	for file: String in _files():
		var saved: Shaders = load(FOLDER.path_join(file)) as Shaders if file.ends_with(".tres") else null
		if saved:
			all.append(saved)
	return all


## The ids of the textures that the composer need not draw again.
func known_textures() -> Array:
	return _textures.keys()


## Textures with the same pixels are one resource.
func texture_of(file: Dictionary) -> Texture2D:
	if not _textures.has(file.id):
		var title := "texture_" + (file.pixels as String).md5_text().left(8)
		var path := FOLDER.path_join(title + ".res")
		var same := _textures.values().filter(func(texture: Texture2D) -> bool: return texture.resource_name == title)
		_textures[file.id] = same[0] if same else load(path) if FileAccess.file_exists(path) else _texture_from(Composer.image_of(file))
		_textures[file.id].resource_name = title
	return _textures[file.id]


## Godot needs a script to have its file from the start. There are only a few.
func script_of(text: String) -> GDScript:
	var path := FOLDER.path_join("script_%s.gd" % text.md5_text().left(8))
	if not FileAccess.file_exists(path):
		_make_folder()
		var file := FileAccess.open(path, FileAccess.WRITE)
		if file == null:
			return null
		file.store_string(text)
		file.close()
		_give_id(path)
		EditorInterface.get_resource_filesystem().update_file(path)
	return load(path)


## Writes those of its files that are missing or out of date. A resource that cannot be written goes inside the scene.
func save(shaders: Shaders, is_renewed: bool) -> void:
	var files := _files_of(shaders)
	_make_folder()
	for path: String in files:
		var resource := files[path]
		if resource.resource_path == path and FileAccess.file_exists(path) and not (is_renewed and resource == shaders):
			continue
		_give_id(path)
		if ResourceSaver.save(resource, path, ResourceSaver.FLAG_COMPRESS) == OK:
			resource.take_over_path(path)


## Deletes the shaders and textures that nothing saved refers to. If an undo needs one, it is saved again.
func sweep() -> void:
	var used: Dictionary[String, bool] = {}
	_mark_folder("res://", used)
	for file: String in _files():
		var path := FOLDER.path_join(file)
		if used.has(path) or not _is_composed(file):
			continue
		if ResourceLoader.has_cached(path):
			ResourceLoader.get_cached_ref(path).resource_path = ""
		DirAccess.remove_absolute(path)
		DirAccess.remove_absolute(path + ".uid")
		EditorInterface.get_resource_filesystem().update_file(path)


static func _texture_from(image: Image) -> Texture2D:
	image.generate_mipmaps()
	if image.get_format() != Image.FORMAT_RGBA8:
		return ImageTexture.create_from_image(image)
	var texture := PortableCompressedTexture2D.new()
	texture.keep_compressed_buffer = true
	texture.create_from_image(image, PortableCompressedTexture2D.COMPRESSION_MODE_LOSSLESS)
	return texture


static func _is_composed(file: String) -> bool:
	return RegEx.create_from_string(r"_[0-9a-f]{8}(_\w+)?\.(tres|res|gdshader)$").search(file) != null


static func _files() -> PackedStringArray:
	return DirAccess.get_files_at(FOLDER) if DirAccess.dir_exists_absolute(FOLDER) else PackedStringArray()


static func _stem_of(recipe: String) -> String:
	var parsed: Dictionary = JSON.parse_string(recipe)
	var words: Array = [parsed.form] + (parsed.layers as Array).filter(func(layer: String) -> bool: return layer != "").slice(0, 3)
	return FOLDER.path_join("%s_%s" % ["_".join(words).replace("#", "_").validate_filename(), recipe.md5_text().left(8)])


# By path, each before those that refer to it.
static func _files_of(shaders: Shaders) -> Dictionary[String, Resource]:
	var stem := _stem_of(shaders.recipe)
	var files: Dictionary[String, Resource] = {}
	var material := shaders.material
	var hulls := 0
	while material:
		files[stem + ("_hull_%d" % hulls if hulls else "") + ".gdshader"] = material.shader
		for uniform: String in shaders.uniforms.values():
			var texture: Variant = material.get_shader_parameter(uniform)
			if texture is Texture2D:
				files[FOLDER.path_join((texture as Resource).resource_name + ".res")] = texture
		material = material.next_pass as ShaderMaterial
		hulls += 1
	for each: Dictionary in shaders.screen.get("passes", []):
		if each.sampler:
			files["%s_%s.gdshader" % [stem, each.sampler]] = each.shader
	files[stem + ".tres"] = shaders
	return files


# Godot would make up another id on each computer, and the files would clash in a merge.
static func _give_id(path: String) -> void:
	if path.get_extension() in ["gd", "gdshader"] and not FileAccess.file_exists(path + ".uid"):
		var file := FileAccess.open(path + ".uid", FileAccess.WRITE)
		if file:
			file.store_line(ResourceUID.id_to_text(path.md5_text().left(15).hex_to_int()))


# The editor lists and exports only what is in a folder that it has scanned.
static func _make_folder() -> void:
	if not DirAccess.dir_exists_absolute(FOLDER):
		DirAccess.make_dir_recursive_absolute(FOLDER)
		EditorInterface.get_resource_filesystem().scan.call_deferred()


static func _mark_folder(folder: String, used: Dictionary[String, bool]) -> void:
	if folder == FOLDER:
		return
	for file: String in DirAccess.get_files_at(folder):
		_mark_needs(folder.path_join(file), used)
	for inner: String in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			_mark_folder(folder.path_join(inner), used)


static func _mark_needs(path: String, used: Dictionary[String, bool]) -> void:
	if not path.get_extension().to_lower() in HOLDERS or not FileAccess.file_exists(path):
		return
	for dependency: String in ResourceLoader.get_dependencies(path):
		var needed := dependency.split("::")[-1]
		if needed.begins_with(FOLDER) and not used.has(needed):
			used[needed] = true
			_mark_needs(needed, used)
