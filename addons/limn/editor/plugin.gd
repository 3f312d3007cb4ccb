@tool
extends EditorPlugin

const Packing := preload("packing.gd")

var _packing := Packing.new()


func _enter_tree() -> void:
	add_export_plugin(_packing)


func _exit_tree() -> void:
	remove_export_plugin(_packing)
