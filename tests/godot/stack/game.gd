extends GridContainer
## Checks the packed game's pixels. Its arguments are the folder that has limn's own pictures, and the renderer.

var failures := 0
var folder: String = OS.get_cmdline_user_args()[0]
var renderer: String = OS.get_cmdline_user_args()[1]
var sheets = []


func _ready():
	check(RenderingServer.get_current_rendering_method() == renderer, "the renderer is " + renderer)
	for unwanted in ["bin", "editor"]:
		check(not DirAccess.dir_exists_absolute("res://addons/limn/" + unwanted), "the pack has no " + unwanted)
	var stacks = {}
	for holder in get_children():
		if holder.name != "enemies":
			stacks[String(holder.name)] = holder.get_node("View/Shown/Effects")
	var saved = await shoot()
	for title in ["sprite", "robot"]:
		var apart = differ(saved[title], Image.load_from_file(folder.path_join(title + ".png")))
		check(apart < 1.5, "%s is as limn draws it (%.2f)" % [title, apart])

	set_all(stacks, {active = false})
	var plain = await shoot()
	check(differ(plain.screen_3d, plain.lit_robot) == 0.0, "a screen that is switched off gives the picture back")
	set_all(stacks, {active = true, dissolve_progress = 0.0, contour_width = 0.0, blur_radius = 0.0, outline_width = 0.0})
	var resting = await shoot()
	set_all(stacks, {dissolve_progress = 1.0})
	$sprite/View/Shown.material = null # which they have already
	$maps/View/Shown.set_surface_override_material(0, null)
	$sprite_3d/View/Shown.material_override = null
	var gone = await shoot()
	for title in stacks:
		stacks[title].get_parent().visible = false
	var empty = await shoot()
	for title in stacks:
		stacks[title].get_parent().visible = true
		check(differ(saved[title], plain[title]) > 1.0 and differ(saved[title], gone[title]) > 1.0, title + " is partly dissolved")
		if not title in ["robot", "screen_3d"]: # which paint and outline change
			# Compatibility mixes a triplanar texture's sRGB values, where a stack mixes light.
			check(differ(resting[title], plain[title]) < (2.0 if title == "modes" and renderer == "gl_compatibility" else 0.8), "%s at rest is as Godot draws it (%.2f)" % [title, differ(resting[title], plain[title])])
		if title.begins_with("screen"):
			check(gone[title].get_pixel(64, 64).to_rgba32() >> 8 in range(0x7e, 0x83), title + " is covered")
		else:
			check(differ(gone[title], empty[title]) < 0.01, title + " dissolves away")

	set_all(stacks, {dissolve_progress = 0.0})
	await change_own_materials()
	var changed = await shoot()
	for title in stacks:
		stacks[title].free()
	var bare = await shoot()
	for title in ["maps", "sprite_3d", "control"]:
		check(differ(changed[title], resting[title]) > 1.0 and differ(changed[title], bare[title]) < 0.8, "%s follows its node (%.2f)" % [title, differ(changed[title], bare[title])])
	for title in stacks.keys().filter(func(each): return not each in ["maps", "sprite_3d", "control"]):
		check(differ(bare[title], plain[title]) == 0.0, title + " is as it was without its stack")
	await check_enemies()
	await check_changes_in_the_game()
	save_sheets()
	print("PLAYED" if failures == 0 else "FAILED")
	get_tree().quit(failures)


func change_own_materials():
	var maps = $maps/View/Shown
	maps.mesh.surface_get_material(0).albedo_color = Color.GREEN
	maps.mesh.surface_get_material(2).emission_enabled = true
	maps.mesh.surface_get_material(2).emission = Color.RED
	maps.set_surface_override_material(3, maps.mesh.surface_get_material(1))
	$sprite_3d/View/Shown.frame = 3
	$sprite_3d/View/Shown.modulate = Color.CYAN
	$control/View/Shown.text = "Go"
	$control/View/Shown.position.y += 12


func check_enemies():
	var enemies = $enemies/View/Shown.get_children()
	var halves = [Rect2i(0, 0, 64, 128), Rect2i(64, 0, 64, 128)]
	check(enemies[1].get_node("Effects").dissolve_color == Color.CYAN and enemies[0].get_node("Effects").dissolve_color != Color.CYAN, "one copy has its own value")
	var whole = (await shoot()).enemies
	enemies[0].get_node("Player").play(&"die")
	enemies[0].get_node("Player").advance(2.0)
	var one = (await shoot()).enemies
	check(differ(one.get_region(halves[0]), whole.get_region(halves[0])) > 10.0, "an AnimationPlayer dissolves one enemy")
	check(differ(one.get_region(halves[1]), whole.get_region(halves[1])) == 0.0, "and leaves the other")
	var tween = create_tween()
	tween.tween_property(enemies[1].get_node("Effects"), "dissolve_progress", 1.0, 1.0)
	tween.pause()
	tween.custom_step(0.5)
	var other = (await shoot()).enemies
	check(differ(other.get_region(halves[1]), whole.get_region(halves[1])) > 3.0, "a tween dissolves the other")


func check_changes_in_the_game():
	var enemy = $enemies/View/Shown.get_child(1)
	var stack = enemy.get_node("Effects")
	var before = (await shoot()).enemies
	stack.set("dissolve_progres", 1.0)
	stack.set("dissolve_color", "red")
	check(stack.given("dissolve_progres") == null and stack.dissolve_color == Color.CYAN, "a wrong name or type is refused")
	enemy.name = "Renamed"
	enemy.reparent($enemies/View)
	check(differ((await shoot()).enemies, before) == 0.0, "the pattern stays when a node is moved in the tree")
	enemy.material_override = enemy.material_override.duplicate()
	await shoot()
	enemy.material_override.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	enemy.material_override.albedo_color.a = 0.2
	var faded = (await shoot()).enemies
	stack.active = false
	check(differ((await shoot()).enemies, faded) == 0.0, "a surface that turns see-through is drawn so")


func check(is_true, what):
	print("ok: " if is_true else "ERROR: not so: ", what)
	failures += int(not is_true)


func set_all(stacks, values):
	for stack in stacks.values():
		for key in values:
			stack.set(key, values[key])


func shoot():
	for i in 3:
		await RenderingServer.frame_post_draw
	var pictures = {}
	for holder in get_children():
		pictures[String(holder.name)] = holder.get_node("View").get_texture().get_image()
		pictures[String(holder.name)].convert(Image.FORMAT_RGB8)
	sheets.append(pictures.values())
	return pictures


## The mean difference, in levels.
func differ(a, b):
	b.convert(Image.FORMAT_RGB8)
	var first = a.get_data()
	var second = b.get_data()
	var sum := 0
	for i in first.size():
		sum += absi(first[i] - second[i])
	return float(sum) / first.size()


func save_sheets():
	var all := Image.create_empty(128 * get_child_count(), 128 * sheets.size(), false, Image.FORMAT_RGB8)
	for row in sheets.size():
		for column in sheets[row].size():
			all.blit_rect(sheets[row][column], Rect2i(0, 0, 128, 128), Vector2i(column, row) * 128)
	all.save_png(folder.path_join(renderer + ".png"))
