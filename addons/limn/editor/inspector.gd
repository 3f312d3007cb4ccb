@tool
extends EditorInspectorPlugin
## Puts a stack at the top of the inspector, for any node that can have one.

const Catalogue := preload("catalogue.gd")
const StackPanel := preload("stack_panel.gd")
const Wearers := preload("../stack/wearers.gd")

var catalogue: Catalogue


func _can_handle(object: Object) -> bool:
	var node := object as Node
	return node != null and node.is_part_of_edited_scene() and (node is LimnStack or Wearers.has_wearers(node))


func _parse_begin(object: Object) -> void:
	add_custom_control(StackPanel.new(object, catalogue))


# A stack lists its parameters so that an AnimationPlayer offers them. The panel shows them already.
func _parse_property(object: Object, _type: Variant.Type, property: String, _hint: PropertyHint, _hint_text: String, _usage: int, _wide: bool) -> bool:
	return object is LimnStack and (object as LimnStack).is_parameter(property)
