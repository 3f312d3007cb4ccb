@tool
@icon("screen.svg")
class_name LimnScreen
extends "stack.gd"
## Puts effects on the whole picture, in 2D or 3D. Add it anywhere in the scene.
##
## An interface in a [CanvasLayer] above 0 stays clear. Parameters are properties, as in [LimnStack].

## Shows the effects in the editor's own view too.
@export var preview := true:
	set(value):
		preview = value
		refresh()

var _layers: Array[CanvasLayer]


func needs() -> Dictionary[String, PackedStringArray]:
	var needed: Dictionary[String, PackedStringArray] = {}
	for effect: String in enabled_effects():
		needed["screen " + effect] = PackedStringArray([effect])
	return needed


func losses() -> PackedStringArray:
	return []


func dresses_parent() -> bool:
	return false


func _make_coats() -> Array[Coat]:
	return []


func _dress() -> void:
	var host := _host()
	for effect: String in enabled_effects():
		var chosen: Shaders = shaders.get("screen " + effect)
		if chosen == null or chosen.material == null or host == null or not active:
			continue
		var layer: CanvasLayer = (chosen.screen.script as GDScript).new()
		layer.set(&"material", _instantiate(chosen)[0])
		layer.set(&"PASSES", chosen.screen.passes)
		layer.set(&"VALUES", chosen.screen.values)
		layer.set(&"READS_DEPTH", chosen.screen.reads_depth)
		host.add_child(layer, false, INTERNAL_MODE_BACK)
		_layers.append(layer)
	_put_variation()
	dressed.emit()


func _take_off() -> void:
	super()
	for layer: Variant in _layers:
		if is_instance_valid(layer):
			(layer as CanvasLayer).set(&"enabled", false)
			(layer as CanvasLayer).queue_free()
	_layers.clear()


# The editor shows a 3D scene through a viewport of its own.
func _host() -> Node:
	if not Engine.is_editor_hint():
		return self
	if not preview:
		return null
	var root := get_tree().edited_scene_root
	if root and root.is_ancestor_of(get_viewport()):
		return self
	if root is Node3D or root and not root is CanvasItem and root.find_children("*", "Node3D"):
		return Engine.get_singleton(&"EditorInterface").call(&"get_editor_viewport_3d")
	return self
