@tool
extends EditorPlugin

const Dock := preload("dock.gd")
const Packing := preload("packing.gd")

var _packing := Packing.new()
var _dock: Dock


func _enter_tree() -> void:
	add_export_plugin(_packing)
	_dock = Dock.new()
	add_control_to_dock(DOCK_SLOT_LEFT_BR, _dock)


func _exit_tree() -> void:
	remove_export_plugin(_packing)
	remove_control_from_docks(_dock)
	_dock.free()
