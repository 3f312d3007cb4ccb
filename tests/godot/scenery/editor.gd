# Drags presets out of the dock with the mouse, in the real editor. It prints "ok" or "FAILED" for each claim.
@tool
extends EditorPlugin

var failures = 0

func check(claim, holds, seen = ""):
	print("ok " if holds else "FAILED ", claim, " ", seen)
	failures += int(not holds)

func frames(count):
	for _frame in count:
		await get_tree().process_frame

func find(type):
	return EditorInterface.get_base_control().find_children("*", type, true, false).filter(func(each): return each.is_visible_in_tree())[0]

func motion(to, mask, from):
	var event = InputEventMouseMotion.new()
	event.position = to
	event.global_position = to
	event.relative = to - from
	event.button_mask = mask
	return event

func move(to, mask = 0, from = to):
	Input.warp_mouse(to)
	await frames(2)
	Input.parse_input_event(motion(to, mask, from))
	await frames(2)

func press(at, down, twice = false):
	var event = InputEventMouseButton.new()
	event.position = at
	event.global_position = at
	event.button_index = MOUSE_BUTTON_LEFT
	event.button_mask = int(down)
	event.pressed = down
	event.double_click = twice
	Input.parse_input_event(event)
	await frames(2)

# Where a preset is on the screen, once the filter has found it.
func place_of(dock, title):
	dock._filter.text = title
	dock._filter.text_changed.emit(title)
	await frames(2)
	var index = range(dock._list.item_count).filter(func(i): return dock._list.get_item_text(i) == title)[0]
	return dock._list.global_position + dock._list.get_item_rect(index).get_center()

func until(condition):
	for _frame in 100:
		if condition.call():
			return
		await frames(1)

# A hasty hand lets go before the preset's files are ready.
func drag(from, to, hasty = false):
	var count = placed().size()
	await move(from)
	await press(from, true)
	if hasty:
		Input.warp_mouse(to)
		Input.parse_input_event(motion(to, MOUSE_BUTTON_MASK_LEFT, from))
	else:
		await move(from + Vector2(20, 0), MOUSE_BUTTON_MASK_LEFT, from)
		await until(get_viewport().gui_is_dragging)
		await move(to + Vector2(5, 0), MOUSE_BUTTON_MASK_LEFT, from)
		await move(to, MOUSE_BUTTON_MASK_LEFT, to + Vector2(5, 0))
	await press(to, false)
	await until(func(): return placed().size() > count)

func placed():
	return EditorInterface.get_edited_scene_root().get_children().map(func(node): return node.scene_file_path.get_file())

func run():
	await frames(5)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames(1)
	EditorInterface.open_scene_from_path("res://level.tscn")
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.get_editor_viewport_3d().scaling_3d_scale = 0.4
	var dock = EditorInterface.get_base_control().find_children("Presets", "VBoxContainer", true, false)[0]
	var tab = dock
	while tab.get_parent() is not TabContainer:
		tab = tab.get_parent()
	tab.show()
	await frames(5)
	var pictures = range(dock._list.item_count).filter(func(i): return dock._list.get_item_icon(i) != null)
	check("each preset has a picture", pictures.size() == dock._list.item_count and pictures.size() > 20, pictures.size())
	var root = EditorInterface.get_edited_scene_root()
	var history = get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(root))

	var surface = EditorInterface.get_editor_viewport_3d().get_parent().get_global_rect()
	await drag(await place_of(dock, "Campfire"), surface.position + surface.size * Vector2(0.6, 0.7))
	check("a drag into the viewport places it", placed() == ["campfire.tscn"], placed())
	check("where it was dropped", root.get_child_count() == 1 and root.get_child(0).position.length() > 0.3)
	history.undo()
	check("undo takes it away", placed() == [])
	history.redo()
	check("redo puts it back", placed() == ["campfire.tscn"])

	var tree = find("SceneTreeEditor").find_children("*", "Tree", true, false)[0]
	await drag(await place_of(dock, "Lake"), tree.global_position + tree.get_item_area_rect(tree.get_root()).get_center())
	check("a drag into the scene tree places it", placed() == ["campfire.tscn", "lake.tscn"], placed())

	var explosion = await place_of(dock, "Explosion")
	await move(explosion)
	await press(explosion, true, true)
	await press(explosion, false)
	await until(func(): return placed().size() == 3)
	check("so does a double click", placed().back() == "explosion.tscn", placed())
	history.undo()
	check("with undo", placed().size() == 2)

	await drag(await place_of(dock, "Stone"), surface.position + surface.size * Vector2(0.3, 0.6), true)
	check("a drag that ends while the files are being made places it", placed().back() == "stone.tscn", placed())

	var weather = load("res://addons/limn/world/weather.gd").new()
	weather.wind_speed = 11.5
	weather.fog_reach = 150
	root.add_child(weather, true)
	weather.owner = root
	var plant = MeshInstance3D.new()
	plant.mesh = BoxMesh.new()
	var stack = load("res://addons/limn/stack/stack.gd").new()
	stack.effects = PackedStringArray(["sway"])
	plant.add_child(stack)
	root.add_child(plant)
	dock._filter.clear()
	await frames(6)
	get_viewport().get_texture().get_image().save_png("res://seen/editor.png")
	var material = root.get_node("lake").get_child(0).material_override
	check("the weather shows in the editor", RenderingServer.material_get_param(material.get_rid(), "limn_wind_speed") == 11.5)
	check("and on a stack", stack.materials().size() == 1 and RenderingServer.material_get_param(stack.materials()[0].get_rid(), "limn_wind_speed") == 11.5)
	ResourceSaver.save(material)
	check("and is not saved with a material", not FileAccess.get_file_as_string(material.resource_path).contains("11.5"))
	EditorInterface.save_scene()
	var files = DirAccess.get_files_at("res://limn/presets")
	var texts = Array(files).filter(func(file): return file.get_extension() in ["tscn", "tres", "gd", "gdshader"])
	check("no preset needs the add-on", texts.size() > 10 and texts.all(func(file): return not FileAccess.get_file_as_string("res://limn/presets/" + file).contains("addons/")))
	check("the scene is saved", FileAccess.get_file_as_string("res://level.tscn").contains("res://limn/presets/lake.tscn"))
	print("DONE")
	get_tree().quit(failures)

func _enter_tree():
	run()
