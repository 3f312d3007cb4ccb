@tool
extends VBoxContainer
## The presets, as pictures. One becomes ordinary files in the project when it is first used, and is then
## dragged as its scene would be from the FileSystem dock, so the editor does the placing and the undo.

const Composer := preload("composer.gd")
const PICTURES := "res://addons/limn/editor/pictures"
const FOLDER := "res://limn/presets" # one for all, since they share textures
const PICTURE_SIZE := Vector2(112, 84)

var _filter := LineEdit.new()
var _list := ItemList.new()
var _message := Label.new()
var _presets: Array = []


func _init() -> void:
	name = "Presets"
	var picture_size := PICTURE_SIZE * EditorInterface.get_editor_scale()
	_filter.placeholder_text = "Filter Presets"
	_filter.clear_button_enabled = true
	_filter.text_changed.connect(_fill)
	_list.size_flags_vertical = SIZE_EXPAND_FILL
	_list.max_columns = 0
	_list.icon_mode = ItemList.ICON_MODE_TOP
	_list.fixed_icon_size = picture_size
	_list.fixed_column_width = int(picture_size.x)
	_list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_list.set_drag_forwarding(_drag, Callable(), Callable())
	_list.item_activated.connect(func(index: int) -> void: place(_list.get_item_metadata(index)))
	_message.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_message.hide()
	for control: Control in [_filter, _message, _list]:
		add_child(control)


func _ready() -> void:
	_filter.right_icon = get_theme_icon(&"Search", &"EditorIcons")
	_message.add_theme_color_override(&"font_color", get_theme_color(&"error_color", &"Editor"))
	var answer := Composer.ask({"list": true})
	_say(answer.get("error", ""))
	_presets = answer.get("presets", [])
	for preset: Dictionary in _presets:
		var path := ProjectSettings.globalize_path(PICTURES.path_join(preset.name + ".jpg"))
		preset.picture = ImageTexture.create_from_image(Image.load_from_file(path)) if FileAccess.file_exists(path) else null
	_fill("")


## Adds a preset to the scene that is open, at its origin.
func place(preset: String) -> void:
	var path := await _scene_of(preset)
	if path.is_empty():
		return
	var root := EditorInterface.get_edited_scene_root()
	if root == null:
		_say("Make or open a scene first.")
		return
	if path == root.scene_file_path:
		_say("A preset cannot go inside itself.")
		return
	var node := (load(path) as PackedScene).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Place %s" % preset, UndoRedo.MERGE_DISABLE, root)
	history.add_do_method(root, &"add_child", node, true)
	history.add_do_property(node, &"owner", root)
	history.add_do_reference(node)
	history.add_undo_method(root, &"remove_child", node)
	history.commit_action()
	EditorInterface.edit_node(node)


func _fill(wanted: String) -> void:
	_list.clear()
	for preset: Dictionary in _presets:
		if not wanted.is_empty() and not (preset.name.capitalize() + preset.help).containsn(wanted):
			continue
		var index := _list.add_item(preset.name.capitalize(), preset.picture)
		_list.set_item_metadata(index, preset.name)
		_list.set_item_tooltip(index, preset.help + ("\nCall play() to play it again." if preset.once else ""))


# A first drag has to wait for its files, so the list's own drag only sets this one going.
func _drag(at: Vector2) -> Variant:
	var index := _list.get_item_at_position(at, true)
	if index >= 0:
		_start_drag(_list.get_item_metadata(index), _list.get_item_icon(index))
	return null


func _start_drag(preset: String, icon: Texture2D) -> void:
	var path := await _scene_of(preset)
	if path.is_empty():
		return
	var picture := TextureRect.new()
	picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	picture.texture = icon
	picture.size = _list.fixed_icon_size / 2.0
	_list.force_drag({"type": "files", "files": PackedStringArray([path]), "from": _list}, picture)
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		return
	# It was let go during the wait, so it is dropped where the mouse is.
	var release := InputEventMouseButton.new()
	release.button_index = MOUSE_BUTTON_LEFT
	for event: InputEventMouse in [InputEventMouseMotion.new(), InputEventMouseMotion.new(), release]:
		event.position = get_tree().root.get_mouse_position()
		event.global_position = event.position
		Input.parse_input_event(event)
		await get_tree().process_frame


# Files that are there already stay as they are, with any changes. After a failure the path is empty.
func _scene_of(preset: String) -> String:
	var path := FOLDER.path_join(preset + ".tscn")
	await get_tree().process_frame
	if FileAccess.file_exists(path):
		_say("")
		return path
	if DirAccess.make_dir_recursive_absolute(FOLDER) != OK or not await _scan_folder():
		_say("%s cannot be made, or Godot is set to ignore it." % FOLDER)
		return ""
	var answer := Composer.export_into({"engine": "godot4", "preset": preset}, FOLDER)
	_say(answer.get("error", ""))
	return "" if answer.has("error") else path


# The editor imports only in folders that it has scanned. It drops a request to scan during another scan,
# and takes up the result a frame after one ends.
func _scan_folder() -> bool:
	var system := EditorInterface.get_resource_filesystem()
	for _attempt: int in 8:
		while system.is_scanning():
			await get_tree().process_frame
		if system.get_filesystem_path(FOLDER) != null:
			return true
		system.scan()
		await get_tree().process_frame
	return false


func _say(error: String) -> void:
	_message.text = error
	_message.visible = not error.is_empty()
