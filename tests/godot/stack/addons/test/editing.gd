@tool
extends EditorPlugin
## Stacks effects through the inspector's own buttons and fields, and saves the scenes. It runs under `-- edit`.

var failures := 0


func _ready():
	if not "edit" in OS.get_cmdline_user_args():
		return
	await frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning() or not ResourceLoader.exists("res://robot.glb"):
		await frames(10)
	load("res://addons/test/cases.gd").write()
	ProjectSettings.set_setting("application/run/main_scene", "res://main.tscn")
	ProjectSettings.save()
	EditorInterface.set_main_screen_editor("Script") # so that no scene is drawn on every frame
	await edit_enemy()
	await open("res://main.tscn")
	await edit_sprite()
	await edit_robot()
	await edit_the_rest()
	await check_files()
	print("EDITED" if failures == 0 else "FAILED")
	get_tree().quit(failures)


func check(is_true, what):
	print("ok: " if is_true else "ERROR: not so: ", what)
	failures += int(not is_true)


func frames(count = 3):
	for i in count:
		await get_tree().process_frame


func open(path):
	EditorInterface.get_resource_filesystem().update_file(path)
	EditorInterface.open_scene_from_path(path)
	await frames()


func select(node):
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(node)
	await frames()
	return node


func shown(title):
	return EditorInterface.get_edited_scene_root().get_node(title + "/View/Shown")


func find(type, property, value, within = null):
	for node in (within if within else panel()).find_children("*", type, true, false):
		if node.get(property) == value:
			return node


func panel():
	return EditorInterface.get_inspector().find_child("LimnStackPanel", true, false)


func section(effect):
	return find("FoldableContainer", "title", effect.capitalize())


func field(effect, param):
	for row in section(effect).find_children("*", "EditorProperty", true, false):
		if row.get_edited_property() == param:
			return row


func notes():
	return "\n".join(panel().get_child(0).find_children("*", "Label", true, false).map(func(label): return label.text))


func add(effect):
	find("Button", "text", "Add Effect").pressed.emit()
	var search = find("LineEdit", "placeholder_text", "Filter Effects")
	search.text_changed.emit(effect)
	search.text_submitted.emit(effect)
	await frames()


func tune(effect, param, value):
	field(effect, param).emit_changed(param, value)
	await frames(2)


func press(effect, tip):
	var button = find("Button", "tooltip_text", tip, section(effect))
	if button.toggle_mode:
		button.button_pressed = not button.button_pressed
	else:
		button.pressed.emit()
	await frames()


func history():
	return get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(EditorInterface.get_edited_scene_root()))


func undo(action = "Undo"):
	for menu in EditorInterface.get_base_control().find_children("Scene", "PopupMenu", true, false):
		for i in menu.item_count:
			if menu.get_item_text(i) == action:
				menu.id_pressed.emit(menu.get_item_id(i))
	await frames()


func save():
	EditorInterface.save_scene_as(EditorInterface.get_edited_scene_root().scene_file_path, false)
	await frames()
	return FileAccess.get_file_as_string(EditorInterface.get_edited_scene_root().scene_file_path)


func code(stack):
	return stack.materials()[0].shader.code if stack.materials() else ""


func rewrite(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	await get_tree().create_timer(1.1).timeout
	await frames(6)


func edit_enemy():
	await open("res://enemy.tscn")
	var enemy = await select(EditorInterface.get_edited_scene_root())
	await add("dissolve")
	var stack = enemy.get_node("Effects")
	check(field("dissolve", "plays_by_itself").get_edited_object().get("plays_by_itself"), "a new dissolve plays by itself")
	await tune("dissolve", "plays_by_itself", false)
	check(stack.given("dissolve_progress") == 0.0, "unticked, it rests")

	var own = stack.shaders
	enemy.material_override.normal_enabled = true
	await frames()
	check(code(stack).contains("material_normal_map"), "the stack follows a new feature of the node's material")
	enemy.material_override.normal_enabled = false
	enemy.material_override.fixed_size = true
	await frames()
	check(stack.shaders == own and notes().contains("Fixed Size"), "what is lost is named")
	enemy.material_override.fixed_size = false

	var die = enemy.get_node("Player").get_animation(&"die")
	var track = die.add_track(Animation.TYPE_VALUE)
	die.track_set_path(track, "Effects:dissolve_progress")
	die.track_insert_key(track, 0.9, 1.0)
	await select(enemy.get_node("Player"))
	stack.dissolve_progress = 0.0
	await select(enemy)
	check(field("dissolve", "progress").keying and not field("dissolve", "kind").keying, "live parameters have key buttons")
	field("dissolve", "progress").property_keyed.emit("progress", false)
	await frames()
	check(die.track_get_key_count(track) == 2, "the button inserts a key")
	await save()


func edit_sprite():
	var before = await save()
	var sprite = await select(shown("sprite"))
	await add("contour")
	await undo()
	check(sprite.get_child_count() == 0 and await save() == before, "undo takes a stack away whole")
	await undo("Redo")
	var stack = sprite.get_node("Effects")
	await add("dissolve")
	await add("dissolve")
	check(stack.effects == PackedStringArray(["contour", "dissolve", "dissolve#2"]), "an effect can be there twice")
	await tune("dissolve 2", "edge", 0.3)
	await press("dissolve 2", "Remove")
	await undo()
	check(stack.dissolve_2_edge == 0.3 and is_equal_approx(stack.dissolve_edge, 0.1), "undo brings back an effect with its values")
	await press("dissolve 2", "Remove")
	check(stack.given("dissolve_2_edge") == null, "its values go with it")

	await press("dissolve", "Move Up")
	check(code(stack).begins_with("// material, dissolve, contour"), "effects can be reordered")
	await undo()
	await press("contour", "Switch On or Off")
	check(code(stack).begins_with("// material, dissolve."), "an effect can be switched off")
	await undo()
	check(code(stack).begins_with("// material, contour, dissolve"), "both are undone")

	var worn = stack.materials()[0]
	await tune("dissolve", "progress", 0.4)
	await tune("contour", "width", 2.0)
	check(stack.materials()[0] == worn and worn.get_shader_parameter("contour_width") == 2.0, "tuning makes no new shader")
	check(field("dissolve", "angle") == null, "an idle parameter is hidden")
	await tune("dissolve", "kind", 1)
	check(stack.materials()[0] != worn and field("dissolve", "angle") != null, "an option makes one, and shows its parameters")
	worn = stack.materials()[0]
	stack.set("dissolve_kind", 7)
	await frames()
	check(notes().contains("kind") and stack.materials()[0] == worn, "a bad option is shown, and the material stays")
	stack.set("dissolve_kind", 1)
	await tune("contour", "color", Color.YELLOW)
	stack.variation = 0.9557038 # as limn's first object has
	check(notes().is_empty() and sprite.material == null, "the node itself is untouched")


func edit_robot():
	var robot = await select(shown("robot"))
	for effect in ["paint", "dissolve", "contour", "glow"]:
		await add(effect)
	await undo()
	var stack = robot.get_node("Effects")
	check(stack.effects == PackedStringArray(["paint", "dissolve", "contour"]), "a glTF takes the project's own effect")
	await tune("paint", "tint", Color(1, 0.8, 0.6))
	await tune("dissolve", "progress", 0.1)
	await tune("contour", "color", Color.YELLOW)
	stack.variation = 0.9557038

	var path = "res://effects/paint.glsl"
	var text = FileAccess.get_file_as_string(path)
	var good = code(stack)
	await rewrite(path, text.replace("*= tint", "*= tnit"))
	check(notes().contains("paint.glsl:8") and notes().contains("tnit") and code(stack) == good, "a mistake is shown at its line, and the material stays")
	await rewrite(path, text.replace("*= tint", "*= tint * 0.123"))
	check(notes().is_empty() and code(stack).contains("0.123"), "an edit is taken up")
	await save()
	await rewrite(path, char(0xfeff) + text.replace("\n", "\r\n"))
	var saved = FileAccess.get_file_as_string(stack.shaders.values()[0].material.shader.resource_path)
	check(saved == good, "and reaches the saved shaders, whatever its line ends")
	check(load("res://effects/compute.glsl") is RDShaderFile, "a compute shader is still Godot's")


func edit_the_rest():
	for title in ["animated", "texture_rect", "control", "lit_robot", "maps", "modes", "relief", "multimesh", "sprite_3d"]:
		await select(shown(title))
		await add("dissolve")
		await tune("dissolve", "progress", 0.45)
		if title in ["animated", "control", "sprite_3d"]:
			await add("contour")
		check(notes().is_empty(), title + " takes a stack " + notes())
	await add("palette")
	await tune("palette", "colors", load("res://hero.png"))
	var stack = shown("sprite_3d").get_node("Effects")
	check(notes().is_empty() and stack.materials()[0].get_shader_parameter("palette_colors") == load("res://hero.png"), "an effect takes a texture " + notes())
	await press("palette", "Remove")
	var root = EditorInterface.get_edited_scene_root()
	for title in ["screen_2d", "screen_3d"]:
		var screen = load("res://addons/limn/stack/screen.gd").new()
		screen.name = "Effects"
		shown(title).add_child(screen)
		screen.owner = root
		await select(screen)
		await add("blur" if title == "screen_2d" else "outline")
		await add("dissolve")
		await tune("dissolve", "progress", 0.3)
		await tune("dissolve", "cover", Color.NAVY_BLUE)
		check(notes().is_empty() and screen.materials().size() == 2, title + " takes a stack " + notes())
	for x in [-0.5, 0.5]:
		var enemy = load("res://enemy.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
		enemy.position = Vector3(x, 0.9, 0)
		shown("enemies").add_child(enemy, true)
		enemy.owner = root
	await select(shown("enemies").get_child(1))
	await tune("dissolve", "color", Color.CYAN)


func check_files():
	await select(shown("lit_robot"))
	await add("rim")
	await save()
	await press("rim", "Remove")
	var saved = await save()
	await frames()
	check(not saved.contains("shader_type") and not saved.contains("ShaderMaterial"), "the scene holds no shader")
	var files = Array(DirAccess.get_files_at("res://limn/stacks"))
	var sizes = files.map(func(file): return FileAccess.get_file_as_bytes("res://limn/stacks/" + file).size())
	print("The stacks are %d files of %d KB" % [files.size(), sizes.reduce(func(a, b): return a + b) / 1000])
	check(sizes.max() < 1000000 and files.filter(func(file): return file.ends_with(".res")).size() == 2, "dissolve and outline have one texture each")
	var listed = EditorInterface.get_resource_filesystem().get_filesystem_path("res://limn/stacks")
	check(listed.get_file_count() == files.filter(func(file): return not file.ends_with(".uid")).size(), "the editor knows of each file")
	check(not files.any(func(file): return file.contains("rim")), "shaders that nothing uses are deleted")
	await undo()
	await save()
	check(Array(DirAccess.get_files_at("res://limn/stacks")).any(func(file): return file.contains("rim")), "and come back with an undo")
	await undo("Redo")
	await save()
	EditorInterface.close_scene()
	await frames(6)
	await open("res://main.tscn")
	await frames(6)
	var lines = saved.split("\n") # Godot names the images of the cases anew
	var changed = Array((await save()).split("\n")).filter(func(line): return not line in lines and not line.contains("Image_"))
	check(changed.is_empty(), "opening and saving a scene leaves it the same %s" % [changed])
