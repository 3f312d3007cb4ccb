# Plays examples/godot with its keys. It prints "ok" or "FAILED" for each claim.
extends SceneTree

var failures = 0

func check(claim, holds, seen = ""):
	print("ok " if holds else "FAILED ", claim, " ", seen)
	failures += int(not holds)

func key(code, down):
	var event = InputEventKey.new()
	event.physical_keycode = code
	event.pressed = down
	Input.parse_input_event(event)

# Only the last frames before a picture are drawn.
func wait(seconds):
	root.disable_3d = true
	await create_timer(seconds).timeout
	root.disable_3d = false

func tap(code, seconds):
	key(code, true)
	await wait(seconds)
	key(code, false)

func look(name):
	for _frame in 2:
		await RenderingServer.frame_post_draw
	var image = root.get_texture().get_image()
	image.save_png("res://seen/%s.png" % name)
	return image

# How many pixels round the hero have the red of the coat.
func coat(image, hero):
	var middle = root.get_camera_3d().unproject_position(hero.position + Vector3.UP * 0.8) / root.get_visible_rect().size * Vector2(image.get_size())
	var count = 0
	for y in range(-15, 16):
		for x in range(-15, 16):
			var color = image.get_pixelv(Vector2i(middle) + Vector2i(x, y))
			count += int(color.r > 1.8 * color.g and color.r > 0.3)
	return count

func _initialize():
	var main = load("res://main.tscn").instantiate()
	main.get_node("Environment").environment.sky.radiance_size = Sky.RADIANCE_SIZE_32 # for a software renderer
	RenderingServer.directional_shadow_atlas_set_size(1024, true)
	root.msaa_3d = Viewport.MSAA_DISABLED
	root.add_child(main)
	var hero = main.get_node("Hero")
	var boat = main.get_node("Boat")
	await wait(1)
	await look("0_start")
	var whole = coat(await look("0_start"), hero)
	check("the hero stands on the bank", hero.is_on_floor() and hero.position.y > 0 and whole > 20, [hero.position, whole])
	await tap(KEY_SPACE, 0.55)
	await look("1_dissolving")
	await wait(1)
	check("and dissolves", coat(await look("2_gone"), hero) == 0)
	await tap(KEY_SPACE, 1.6)
	var parts = main.get_child_count()
	await tap(KEY_F, 0.6)
	await wait(0.15)
	for _frame in 3:
		await look("3_explosion")
	check("a throw explodes", main.get_child(-1).get("playing") == true)
	await wait(2)
	check("and the explosion goes when it has finished", main.get_child_count() == parts)
	var boom = boat.get_node("Rig").rotation.y
	for code in [KEY_X, KEY_X, KEY_X, KEY_Q, KEY_Q]:
		await tap(code, 0.1)
		await wait(0.1)
	await tap(KEY_W, 2.4)
	await look("4_wading")
	check("the hero wades", hero.position.y < -0.2, hero.position)
	var levels = []
	var furthest = 0.0
	for _step in 12:
		await wait(0.2)
		levels.append(boat.position.y)
		furthest = maxf(furthest, absf(boat.position.y - main.get_node("Lakeside").height_at(boat.position)))
	check("the boat rides the waves", levels.max() - levels.min() > 0.03 and furthest < 0.1, [levels.min(), levels.max(), furthest])
	check("its sail has swung with the wind", absf(angle_difference(boom, boat.get_node("Rig").rotation.y)) > 1.5)
	await tap(KEY_G, 0.1)
	await tap(KEY_S, 1.5)
	await look("5_fog")
	print("DONE")
	quit(failures)
