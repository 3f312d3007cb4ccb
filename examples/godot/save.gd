extends SceneTree
## For `make`: opens the scene in the editor and saves it, which composes the hero's stack.


func _initialize() -> void:
	await create_timer(1.0).timeout
	var editor := Engine.get_singleton(&"EditorInterface")
	while editor.call(&"get_resource_filesystem").is_scanning():
		await process_frame
	editor.call(&"open_scene_from_path", "res://main.tscn")
	await create_timer(1.0).timeout
	editor.call(&"save_scene_as", "res://main.tscn", false)
	quit()
