@tool
extends VBoxContainer
## A node's effects in the inspector: what is wrong, a section for each, and the button that adds one.

const Catalogue := preload("catalogue.gd")
const Edits := preload("edits.gd")
const EffectPicker := preload("effect_picker.gd")
const EffectSection := preload("effect_section.gd")

var _node: Node
var _catalogue: Catalogue
var _stack: LimnStack
var _shown: PackedStringArray
var _notes := VBoxContainer.new()
var _sections := VBoxContainer.new()
var _add := Button.new()


func _init(node: Node, catalogue: Catalogue) -> void:
	_node = node
	_catalogue = catalogue
	name = "LimnStackPanel"
	_add.text = "Add Effect"
	_add.theme_type_variation = &"InspectorActionButton"
	_add.size_flags_horizontal = SIZE_SHRINK_CENTER
	_add.pressed.connect(_pick)
	for part: Control in [_notes, _sections, _add]:
		add_child(part)


func _ready() -> void:
	_add.icon = get_theme_icon(&"Add", &"EditorIcons")
	_catalogue.changed.connect(_rebuild)
	_stack = Edits.stack_for(_node)
	_rebuild()


func _process(_delta: float) -> void:
	if not is_instance_valid(_node):
		return
	var stack := Edits.stack_for(_node)
	if stack != _stack or (stack.effects if stack else PackedStringArray()) != _shown:
		_stack = stack
		_rebuild()


func _rebuild() -> void:
	if not is_instance_valid(_stack):
		_stack = null
	_shown = _stack.effects if _stack else PackedStringArray()
	_empty(_sections)
	_sections.visible = not _shown.is_empty()
	for effect: String in _shown:
		_sections.add_child(EffectSection.new(_node, effect, _catalogue))
	if _stack and not _stack.revised.is_connected(_show_notes):
		_stack.revised.connect(_show_notes)
	_show_notes()


func _show_notes() -> void:
	_empty(_notes)
	if is_instance_valid(_stack):
		for error: String in _stack.errors:
			_note(error, &"StatusError", &"error_color")
		for warning: String in _stack.warnings:
			_note(warning, &"StatusWarning", &"warning_color")
	_notes.visible = _notes.get_child_count() > 0


func _note(text: String, icon: StringName, color: StringName) -> void:
	var row := HBoxContainer.new()
	var mark := TextureRect.new()
	mark.texture = get_theme_icon(icon, &"EditorIcons")
	mark.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	var label := Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.custom_minimum_size.x = 100.0
	label.size_flags_horizontal = SIZE_EXPAND_FILL
	label.add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))
	row.add_child(mark)
	row.add_child(label)
	_notes.add_child(row)


func _pick() -> void:
	var picker := EffectPicker.new(_catalogue, "screen" if _node is LimnScreen else "surface")
	picker.picked.connect(func(effect: String) -> void: Edits.add(_node, effect))
	add_child(picker)
	var corner := Vector2(get_screen_position().x, _add.get_screen_position().y + _add.size.y)
	picker.popup(Rect2i(corner, Vector2(size.x, 420.0 * EditorInterface.get_editor_scale())))


static func _empty(box: Control) -> void:
	for child: Node in box.get_children():
		box.remove_child(child)
		child.queue_free()
