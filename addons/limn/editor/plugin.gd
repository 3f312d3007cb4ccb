@tool
extends EditorPlugin
## Joins the add-on's parts to the editor.

const Composing := preload("composing.gd")
const Dock := preload("dock.gd")
const Inspector := preload("inspector.gd")
const Packing := preload("packing.gd")

var _composing := Composing.new()
var _inspector := Inspector.new()
var _packing := Packing.new()
var _dock: Dock


func _init() -> void:
	_inspector.catalogue = _composing.catalogue
	scene_saved.connect(_composing.sweep.unbind(1), CONNECT_DEFERRED)
	add_child(_composing)


func _enter_tree() -> void:
	add_inspector_plugin(_inspector)
	add_export_plugin(_packing)
	_dock = Dock.new()
	add_control_to_dock(DOCK_SLOT_LEFT_BR, _dock)


func _exit_tree() -> void:
	remove_inspector_plugin(_inspector)
	remove_export_plugin(_packing)
	remove_control_from_docks(_dock)
	_dock.free()
