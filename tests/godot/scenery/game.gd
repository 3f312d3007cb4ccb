# Checks the presets, the weather and water in a running game. It prints "ok" or "FAILED" for each claim.
extends Node

const Weather = preload("res://addons/limn/world/weather.gd")
const FAR = Vector3(400, 0, -300) # where a wind that turned about the origin would sweep everything away

var view: SubViewport
var camera: Camera3D
var sun: DirectionalLight3D
var failures = 0

func check(claim, holds, seen = ""):
	print("ok " if holds else "FAILED ", claim, " ", seen)
	failures += int(not holds)

func frames(count):
	for _frame in count:
		await RenderingServer.frame_post_draw

func picture():
	var image = view.get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	return image

func keep(name):
	picture().save_png("res://seen/%s_%s.png" % [RenderingServer.get_current_rendering_method(), name])

func difference(a, b):
	return a.compute_image_metrics(b, false).mean

func mean(image, rect):
	var sum = Color(0, 0, 0, 0)
	for y in rect.size.y:
		for x in rect.size.x:
			sum += image.get_pixelv(rect.position + Vector2i(x, y))
	return sum / rect.get_area()

func begin(eye, target):
	if view:
		view.free()
	view = SubViewport.new()
	view.size = Vector2i(128, 96)
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(view)
	camera = add(Camera3D.new())
	camera.look_at_from_position(eye, target, Vector3.FORWARD if eye.z == target.z else Vector3.UP)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	sun = add(DirectionalLight3D.new())
	sun.rotation_degrees = Vector3(-50, 20, 0)

func add(node):
	view.add_child(node)
	return node

func preset(name, place = Vector3.ZERO):
	var node = load("res://exported/%s.tscn" % name).instantiate()
	node.position = place
	return node

func one_shots():
	begin(Vector3(0, 2, 14), Vector3(0, 2, 0))
	var halves = [Rect2i(0, 0, 64, 96), Rect2i(64, 0, 64, 96)]
	var shots = [preset("explosion", Vector3(-8, 0, 0)), preset("explosion", Vector3(8, 0, 0))]
	var ends = [[], []]
	for i in 2:
		shots[i].autoplay = false
		shots[i].finished.connect(func(): ends[i].append(Engine.get_process_frames()))
		add(shots[i])
	await frames(12)
	var empty = picture()
	check("without autoplay nothing shows", empty.get_data().count(0) == empty.get_data().size())
	var start = Engine.get_process_frames()
	shots[0].play()
	await frames(10)
	var first = picture()
	keep("one_shot")
	check("only the copy that plays shows", mean(first, halves[0]).r > 0.01 and mean(first, halves[1]).r == 0)
	var lights = shots.map(func(shot): return shot.get_node("light_0").light_energy)
	check("and only it flashes", lights[0] > 1 and lights[1] < 0.01, lights)
	shots[1].play()
	await frames(70)
	check("each finishes once, 10 frames apart", ends[0].size() == 1 and ends[1] == [ends[0][0] + 10], ends)
	check("when its last particle ends, at 1.8 s", absi(ends[0][0] - start - 54) <= 2, ends[0][0] - start)
	check("nothing is left", difference(picture(), empty) == 0 and not shots[0].playing)
	shots[0].play()
	await frames(20)
	shots[0].play()
	await frames(10)
	var again = difference(picture(), first)
	check("it plays again from the start, even while playing", again < 0.2 * difference(empty, first), again)
	var spawned = add(preset("explosion"))
	await frames(2)
	check("a new copy plays by itself", spawned.playing)
	add(preset("lake", Vector3(0, -0.1, 12)))
	camera.look_at_from_position(Vector3(0, 12, 14), Vector3.ZERO)
	await frames(8)
	check("and shows over water whose middle is nearer", mean(picture(), Rect2i(60, 42, 8, 8)).r > 0.5)

# The largest change from one frame to the next.
func fastest(count):
	var most = 0.0
	var last = picture()
	for _frame in count:
		await frames(1)
		var now = picture()
		most = maxf(most, difference(last, now))
		last = now
	return most

func wind_change(name, eye, level = 0):
	begin(FAR + eye, FAR + Vector3.UP * 0.5)
	camera.environment.background_color = Color(0.3, 0.4, 0.6)
	var weather = add(Weather.new())
	weather.wind_speed = 2
	weather.wind_change_time = 0.8
	add(preset(name, FAR + Vector3.UP * level))
	await frames(6)
	var before = await fastest(8)
	weather.wind_speed = 6
	weather.wind_direction = Vector3(-0.5, 0, 1)
	var during = await fastest(26)
	var after = await fastest(8)
	keep("wind_" + name)
	check("%s does not jump as the wind changes" % name, during < 1.35 * maxf(before, after), [before, during, after])
	check("and the wind has changed", weather.wind.is_equal_approx(weather.wind_direction.normalized() * 6))
	if name == "smoke":
		return
	weather.wind_change_time = 0.0
	weather.wind_direction = Vector3.RIGHT
	var sudden = await fastest(3)
	check("whereas a sudden change is seen", sudden > 1.6 * maxf(before, after), sudden)

func wind_changes():
	await wind_change("grass", Vector3(0, 1.2, 3))
	await wind_change("lake", Vector3(0, 1.5, 6))
	await wind_change("swell", Vector3(0, 10, 0), 3)
	await wind_change("smoke", Vector3(0, 1, 5))

# How much a change alters the picture while time stands still.
func effect_of(change):
	var before = picture()
	change.call()
	await frames(3)
	return difference(before, picture())

func feeding():
	begin(Vector3(0, 1.5, 3), Vector3.ZERO)
	var weather = add(Weather.new())
	await frames(2)
	var grass = add(preset("grass"))
	var ground = add(MeshInstance3D.new())
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2(40, 40)
	var feet = add(Node3D.new())
	weather.add_gust(Vector3.ZERO, 3, 0)
	await frames(20)
	Engine.time_scale = 0
	await frames(2)
	check("a still picture is still", await effect_of(func(): pass) == 0)
	var seen = await effect_of(func(): weather.player = feet)
	check("the player parts grass that was added later", seen > 0.2, seen)
	seen = await effect_of(func(): weather._gusts[0].shape.z = 2)
	check("a gust bends it", seen > 0.2, seen)
	var clear = picture()
	await effect_of(func(): weather.fog_color = Color.RED; weather.fog_reach = 1.5)
	var fogged = mean(picture(), Rect2i(0, 40, 128, 56))
	check("fog hides limn's materials and the game's", fogged.r > 0.95 and fogged.g < 0.1, fogged)
	await effect_of(func(): weather.fog_reach = 0)
	check("and lifts", difference(clear, picture()) == 0 and not camera.environment.fog_enabled)
	ground.material_override = grass.get_child(0).material_override.duplicate()
	weather.wind_speed = 7
	await frames(2)
	check("a material that a node gets later is fed", ground.material_override.get_shader_parameter("limn_wind_speed") == 7)
	weather.free()
	check("a weather that goes takes its gusts", ground.material_override.get_shader_parameter("limn_gust0").w == 1)
	Engine.time_scale = 1

	begin(Vector3(0, 1, 6), Vector3.UP)
	weather = add(Weather.new())
	weather.wind_direction = Vector3.LEFT
	add(preset("smoke"))
	await frames(8)
	keep("smoke")
	var sides = [mean(picture(), Rect2i(0, 0, 56, 96)).r, mean(picture(), Rect2i(72, 0, 56, 96)).r]
	check("smoke goes with the wind", sides[0] > 0.01 and sides[1] < 0.1 * sides[0], sides)

func sprites():
	begin(Vector3.BACK, Vector3.ZERO)
	var weather = add(Weather.new())
	weather.wind_speed = 0
	var reed = add(Sprite2D.new())
	reed.texture = GradientTexture2D.new()
	reed.texture.gradient = Gradient.new()
	reed.texture.width = 8
	reed.position = Vector2(64, 60)
	reed.material = load("res://exported/reed.tres")
	var feet = add(Node2D.new())
	weather.player = feet
	var leans = []
	Engine.time_scale = 0
	for x in [60, 68, 500]:
		feet.position = Vector2(x, 92)
		await frames(4)
		leans.append(mean(picture(), Rect2i(64, 20, 64, 30)).r - mean(picture(), Rect2i(0, 20, 64, 30)).r)
	Engine.time_scale = 1
	check("a sprite leans away from a 2D player", leans[0] > leans[2] + 0.005 and leans[1] < leans[2] - 0.005, leans)

func panorama(colors):
	var image = Image.create_empty(colors.size() * 8, 4, false, Image.FORMAT_RGB8)
	for i in colors.size():
		image.fill_rect(Rect2i(i * 8, 0, 8, 4), colors[i])
	return ImageTexture.create_from_image(image)

func sky_of(colors):
	var sky = Sky.new()
	sky.radiance_size = Sky.RADIANCE_SIZE_32
	sky.sky_material = PanoramaSkyMaterial.new()
	sky.sky_material.panorama = panorama(colors)
	return sky

# At a glancing angle, water is nearly a mirror.
func check_mirror(claim):
	await frames(32)
	keep("sky_" + claim.replace(" ", "_"))
	for x in [20, 92]:
		var above = mean(picture(), Rect2i(x, 8, 16, 8))
		var below = mean(picture(), Rect2i(x, 51, 16, 2))
		var tints = [above, below].map(func(c): return Vector3(c.r, c.g, c.b).normalized())
		var share = below.v / above.v
		check("water mirrors " + claim, tints[0].distance_to(tints[1]) < 0.15 and share > 0.6 and share < 1.05, [above, below])

func daylight():
	begin(Vector3(0, 0.3, 20), Vector3(0, 0.3, 0))
	sun.light_energy = 0.1
	var lake = add(preset("lake"))
	var environment = camera.environment
	environment.background_color = Color(0.5, 0.5, 0.5)
	await check_mirror("a grey background")
	environment.background_mode = Environment.BG_SKY
	environment.sky = sky_of([Color(0.5, 0.5, 0.5)])
	await check_mirror("a grey sky")
	environment.sky = sky_of([Color(0.8, 0.3, 0.3), Color(0.3, 0.7, 0.3), Color(0.3, 0.3, 0.8), Color(0.7, 0.7, 0.3)])
	await check_mirror("each side of a sky")
	environment.sky_rotation.y = PI / 2
	await check_mirror("a turned sky")
	environment.background_energy_multiplier = 0.25
	await check_mirror("a dimmed sky")
	environment.sky.sky_material.panorama = panorama([Color(1, 0.6, 0.4)])
	await check_mirror("a sky that changes")

	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color.BLACK
	sun.light_color = Color.RED
	sun.light_energy = 2
	sun.rotation_degrees = Vector3(-15, 180, 0)
	await frames(3)
	var glint = mean(picture(), Rect2i(56, 56, 16, 24))
	sun.rotation_degrees.y = 0
	await frames(2)
	var matte = mean(picture(), Rect2i(56, 56, 16, 24))
	check("it glints with the game's sun", glint.r > 1.5 * matte.r and glint.b < 0.01, [glint, matte])

# The furthest that height_at is from the drawn surface, in metres.
func height_error(sea):
	var image = picture()
	var worst = 0.0
	for y in range(4, 96, 11):
		for x in range(4, 128, 13):
			var point = camera.project_position(Vector2(x + 0.5, y + 0.5), 5)
			worst = maxf(worst, absf(sea.height_at(point) - (1 + 4 * image.get_pixel(x, y).r)))
	return worst

func heights():
	begin(FAR + Vector3(0, 20, 0), FAR)
	camera.set_orthogonal(12, 1, 50)
	var sea = add(preset("swell", FAR + Vector3(1, 3, 0)))
	await frames(5)
	var error = height_error(sea)
	check("height_at is on the drawn waves", error < 0.04, error)
	var weather = add(Weather.new())
	await frames(2)
	weather.wind_direction = Vector3.BACK
	sea.get_child(0).material_override.set_shader_parameter("waves_height", 0.9)
	await frames(22)
	error = height_error(sea)
	check("with a new height, half way through a change of wind", error < 0.08, error)
	weather.free()

	var material = ResourceLoader.load("res://exported/swell.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	material.follow(view)
	error = 0.0
	for row in JSON.parse_string(FileAccess.get_file_as_string("res://heights.json")):
		material._daylight.seconds = row[3]
		error = maxf(error, absf(material.height_at(Vector3(row[0], 0, row[2])) - row[1]))
	check("it agrees with limn's own", error < 0.01, error)
	check("a lake is level", is_equal_approx(add(preset("lake", Vector3(0, 2, 0))).height_at(Vector3(3, 9, 1)), 2))

func _ready():
	print("RENDERER ", RenderingServer.get_current_rendering_method())
	DirAccess.make_dir_absolute("res://seen")
	var wanted = OS.get_cmdline_user_args()
	for part in wanted if wanted else ["one_shots", "wind_changes", "feeding", "sprites", "daylight", "heights"]:
		await call(part)
	print("DONE")
	get_tree().quit(failures)
