@tool
extends FoldableContainer
## One effect of a stack: a title with its buttons, over an inspector of its parameters.

const Catalogue := preload("catalogue.gd")
const Edits := preload("edits.gd")
const EffectValues := preload("effect_values.gd")

static var _folds: Dictionary[String, bool]

var _node: Node
var _stack: LimnStack
var _effect: String
var _values: EffectValues
var _inspector := EditorInspector.new()
var _switch := CheckBox.new()
var _rows: Array[Node]
var _host_row: EditorProperty # one of the main inspector's, which knows whether an animation is being keyed


func _init(node: Node, effect: String, catalogue: Catalogue) -> void:
	_node = node
	_stack = Edits.stack_for(node)
	_effect = effect
	_values = EffectValues.new(_stack, effect, catalogue.params_of(effect))
	title = effect.replace("#", " ").capitalize()
	tooltip_text = _wrapped(catalogue.effects.get(Catalogue.name_of(effect), {}).get("help", ""))
	folded = _folds.get(_fold_key(), false)
	folding_changed.connect(func(is_folded: bool) -> void: _folds[_fold_key()] = is_folded)
	_inspector.vertical_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_inspector.draw_focus_border = false
	_inspector.add_theme_stylebox_override(&"panel", StyleBoxEmpty.new())
	_inspector.property_keyed.connect(_on_keyed)
	add_child(_inspector)


func _ready() -> void:
	var index := _stack.effects.find(_effect)
	_switch.tooltip_text = "Switch On or Off"
	_switch.flat = true
	_switch.toggled.connect(func(is_on: bool) -> void: Edits.enable(_stack, _effect, is_on))
	add_title_bar_control(_switch)
	_add_button(&"MoveUp", "Move Up", index > 0, Edits.move.bind(_stack, _effect, index - 1))
	_add_button(&"MoveDown", "Move Down", index < _stack.effects.size() - 1, Edits.move.bind(_stack, _effect, index + 1))
	_add_button(&"Remove", "Remove", true, Edits.remove.bind(_node, _effect))
	add_theme_font_override(&"font", get_theme_font(&"bold", &"EditorFonts"))
	var indent := StyleBoxEmpty.new()
	indent.content_margin_left = 6.0 * EditorInterface.get_editor_scale()
	indent.content_margin_top = 2.0 * EditorInterface.get_editor_scale()
	add_theme_stylebox_override(&"panel", indent)
	for state: StringName in [&"title_panel", &"title_collapsed_panel"]:
		add_theme_stylebox_override(state, get_theme_stylebox(&"bg", &"EditorInspectorCategory"))
	_inspector.edit(_values)


func _process(_delta: float) -> void:
	if not is_instance_valid(_stack):
		return
	var is_on := _effect in _stack.enabled_effects()
	_switch.set_pressed_no_signal(is_on)
	_inspector.modulate.a = 1.0 if is_on else 0.5
	_values.follow()
	if _rows.is_empty() or not is_instance_valid(_rows[0]):
		_rows = _inspector.find_children("*", "EditorProperty", true, false)
		for row: EditorProperty in _rows:
			row.tooltip_text = _wrapped(_values.help_of(row.get_edited_property()))
	var is_keying := _is_keying()
	for row: EditorProperty in _rows:
		if row.keying != (is_keying and _values.can_animate(row.get_edited_property())):
			row.keying = not row.keying


func _add_button(icon: StringName, tip: String, is_able: bool, action: Callable) -> void:
	var button := Button.new()
	button.icon = get_theme_icon(icon, &"EditorIcons")
	button.tooltip_text = tip
	button.flat = true
	button.disabled = not is_able
	button.pressed.connect(action)
	add_title_bar_control(button)


func _fold_key() -> String:
	return "%d %s" % [_stack.get_instance_id(), _effect]


func _is_keying() -> bool:
	if not is_instance_valid(_host_row):
		for row: EditorProperty in EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false):
			if row.get_edited_object() == _node:
				_host_row = row
				break
	return is_instance_valid(_host_row) and _host_row.keying


func _on_keyed(param: String, value: Variant, advance: bool) -> void:
	_insert_key.call_deferred(_stack, LimnStack.prefix_of(_effect) + param, value, advance)


# The animation editor keys only the node that is selected.
static func _insert_key(stack: LimnStack, property: String, value: Variant, advance: bool) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(stack)
	EditorInterface.get_inspector().property_keyed.emit(property, value, advance)


static func _wrapped(text: String) -> String:
	return RegEx.create_from_string(r"(.{60,}?) ").sub(text, "$1\n", true)
