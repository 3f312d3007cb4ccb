@tool
extends PopupPanel
## The list of effects, with a search box and each one's description. The project's own come first.

signal picked(effect: String)

const Catalogue := preload("catalogue.gd")

var _catalogue: Catalogue
var _place: String
var _search := LineEdit.new()
var _list := ItemList.new()
var _help := RichTextLabel.new()


## `place` is "surface" or "screen".
func _init(catalogue: Catalogue, place: String) -> void:
	_catalogue = catalogue
	_place = place
	_search.placeholder_text = "Filter Effects"
	_search.text_changed.connect(_fill)
	_search.text_submitted.connect(_take_selected.unbind(1))
	_search.gui_input.connect(_steer)
	_list.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_list.focus_mode = Control.FOCUS_NONE
	_list.item_clicked.connect(_take_selected.unbind(3))
	_list.gui_input.connect(_hover)
	_help.custom_minimum_size.y = 96.0 * EditorInterface.get_editor_scale()
	var column := VBoxContainer.new()
	for part: Control in [_search, _list, _help]:
		column.add_child(part)
	add_child(column)
	popup_hide.connect(queue_free)


func _ready() -> void:
	_search.right_icon = get_theme_icon(&"Search", &"EditorIcons")
	_search.grab_focus()
	_fill("")


func _fill(wanted: String) -> void:
	var names := {}.merged(_catalogue.effects).merged(_catalogue.mistakes).keys()
	var ranked: Array[Array] = []
	for effect: String in names:
		var is_named := effect.capitalize().containsn(wanted) or effect.containsn(wanted)
		if _catalogue.effects.get(effect, {}).get(_place, true) and (wanted.is_empty() or is_named or _about(effect).containsn(wanted)):
			ranked.append([not effect.begins_with(wanted.to_lower()), not is_named, _catalogue.mistakes.has(effect), not _catalogue.sources.has(effect), effect])
	ranked.sort()
	_list.clear()
	for entry: Array in ranked:
		var effect: String = entry[-1]
		var icon := &"StatusError" if _catalogue.mistakes.has(effect) else &"TextFile" if _catalogue.sources.has(effect) else &"Shader"
		var index := _list.add_item(effect.capitalize(), get_theme_icon(icon, &"EditorIcons"))
		_list.set_item_metadata(index, effect)
		_list.set_item_tooltip_enabled(index, false)
	_help.text = _catalogue.error
	_select(0)


func _about(effect: String) -> String:
	return _catalogue.mistakes[effect] if _catalogue.mistakes.has(effect) else _catalogue.effects[effect].help


func _select(index: int) -> void:
	if index >= 0 and index < _list.item_count:
		_list.select(index)
		_help.text = _about(_list.get_item_metadata(index))


func _hover(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		_select(_list.get_item_at_position((event as InputEventMouseMotion).position, true))


func _steer(event: InputEvent) -> void:
	var step := int(event.is_action_pressed(&"ui_down", true)) - int(event.is_action_pressed(&"ui_up", true))
	if step != 0 and _list.is_anything_selected():
		_select(_list.get_selected_items()[0] + step)
		_list.ensure_current_is_visible()
		_search.accept_event()


func _take_selected() -> void:
	if _list.is_anything_selected():
		picked.emit(_list.get_item_metadata(_list.get_selected_items()[0]))
		hide()
