@tool
extends EditorExportPlugin
## Puts the run-time half of the add-on in a game, and leaves out the editor's.

const RUN_TIME: PackedStringArray = ["res://addons/limn/stack", "res://addons/limn/world"]
const EDITOR_ONLY: PackedStringArray = [
	"res://addons/limn/bin/",
	"res://addons/limn/editor/",
]


# Export plugins run in the order of their names, and the one called GDScript would take the scripts first.
func _get_name() -> String:
	return "Add-on limn"


# "Export selected scenes" would miss the scripts that only another script names.
func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	for folder: String in RUN_TIME:
		for file: String in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				add_file(folder.path_join(file), FileAccess.get_file_as_bytes(folder.path_join(file)), false)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.get_base_dir() in RUN_TIME and path.get_extension() == "gd":
		skip()
	for start: String in EDITOR_ONLY:
		if path.begins_with(start):
			skip()
