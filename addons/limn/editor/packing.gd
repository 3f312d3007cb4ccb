@tool
extends EditorExportPlugin
## Leaves the editor's half of the add-on out of a game. Godot never sees bin/, which has a .gdignore.

const EDITOR_ONLY: PackedStringArray = [
	"res://addons/limn/editor/",
]


# Export plugins run in the order of their names, and the one called GDScript would take the scripts first.
func _get_name() -> String:
	return "Add-on limn"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	for start: String in EDITOR_ONLY:
		if path.begins_with(start):
			skip()
