@tool
extends RefCounted
## The changes that the inspector makes to a stack. Each is one step of the scene's history.

const Catalogue := preload("catalogue.gd")
const Wearers := preload("../stack/wearers.gd")

const NODE_NAME := "Effects"


## The stack that the inspector shows for a node, or null.
static func stack_for(node: Node) -> LimnStack:
	return node if node is LimnStack else Wearers.stack_of(node)


static func add(node: Node, effect: String) -> void:
	var stack := stack_for(node)
	if stack == null:
		_add_stack(node, effect)
		return
	var key := effect
	var uses := 1
	while key in stack.effects:
		uses += 1
		key = "%s#%d" % [effect, uses]
	_change(stack, "Add Effect", {"effects": stack.effects + PackedStringArray([key])})


## The stack's node goes with the last effect, unless it is the one that is selected.
static func remove(node: Node, effect: String) -> void:
	var stack := stack_for(node)
	if stack.effects.size() == 1 and stack != node and _is_loose(stack):
		_remove_stack(stack)
		return
	var left := stack.effects.duplicate()
	left.remove_at(left.find(effect))
	var changes := {}
	for property: Dictionary in stack.get_property_list():
		if stack.given(property.name) != null and _effect_of(stack, property.name) == effect:
			changes[property.name] = null
	changes.effects = left
	_change(stack, "Remove Effect", changes)


static func move(stack: LimnStack, effect: String, to: int) -> void:
	var moved := stack.effects.duplicate()
	moved.remove_at(moved.find(effect))
	moved.insert(to, effect)
	_change(stack, "Move Effect", {"effects": moved})


static func enable(stack: LimnStack, effect: String, is_on: bool) -> void:
	_change(stack, "Toggle Effect", {LimnStack.prefix_of(effect) + "enabled": null if is_on else false})


## Null unsets it. The steps of a drag become one.
static func tune(stack: LimnStack, property: String, value: Variant) -> void:
	_change(stack, "Set " + property, {property: value}, UndoRedo.MERGE_ENDS)


static func _change(stack: LimnStack, title: String, changes: Dictionary, merge := UndoRedo.MERGE_DISABLE) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	var root := EditorInterface.get_edited_scene_root()
	history.create_action(title, merge, stack, true)
	# What is inside an instanced scene is saved only under Editable Children.
	var instance := stack.owner
	while instance and instance != root:
		if not root.is_editable_instance(instance):
			history.add_do_method(root, &"set_editable_instance", instance, true)
		instance = instance.owner
	for property: String in changes:
		history.add_do_method(stack, &"set", property, changes[property])
		history.add_undo_method(stack, &"set", property, stack.effects if property == "effects" else stack.given(property))
	history.commit_action()


static func _add_stack(parent: Node, effect: String) -> void:
	var stack := LimnStack.new()
	stack.name = NODE_NAME
	stack.effects = [effect]
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Add Effect", UndoRedo.MERGE_DISABLE, parent)
	history.add_do_method(parent, &"add_child", stack, true)
	history.add_do_method(stack, &"set_owner", EditorInterface.get_edited_scene_root())
	history.add_do_reference(stack)
	history.add_undo_method(parent, &"remove_child", stack)
	history.commit_action()


static func _remove_stack(stack: LimnStack) -> void:
	var parent := stack.get_parent()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Remove Effect", UndoRedo.MERGE_DISABLE, parent)
	history.add_do_method(parent, &"remove_child", stack)
	history.add_undo_method(parent, &"add_child", stack, true)
	history.add_undo_method(parent, &"move_child", stack, stack.get_index())
	history.add_undo_method(stack, &"set_owner", stack.owner)
	history.add_undo_reference(stack)
	history.commit_action()


# Whether the node is this scene's to delete: one that is inherited has its effects from the other scene.
static func _is_loose(stack: LimnStack) -> bool:
	var root := EditorInterface.get_edited_scene_root()
	if stack.owner != root or stack.get_child_count() > 0:
		return false
	var saved := load(root.scene_file_path) as PackedScene if ResourceLoader.exists(root.scene_file_path) else null
	var base := saved.get_state().get_base_scene_state() if saved else null
	while base:
		for i: int in base.get_node_count():
			if root.get_node_or_null(base.get_node_path(i)) == stack:
				return false
		base = base.get_base_scene_state()
	return true


# "flow_2_speed" starts as the properties of both "flow" and "flow#2" do.
static func _effect_of(stack: LimnStack, property: String) -> String:
	var longest := ""
	for effect: String in stack.effects:
		if property.begins_with(LimnStack.prefix_of(effect)) and effect.length() > longest.length():
			longest = effect
	return longest
