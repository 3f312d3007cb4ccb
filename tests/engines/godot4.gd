# Draws each case in cases.json at each of its times, and prints the pixels. Then it compiles the pairs.
# A case with `whole` shows that scene instead.
extends Node

func vector(v):
	return Vector3(v[0], v[1], v[2])

func make_mesh(data):
	var builder = SurfaceTool.new()
	builder.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner in range(data.indices.size() - 1, -1, -1): # Godot's triangles are clockwise
		var i = int(data.indices[corner])
		builder.set_normal(vector(data.normal))
		builder.set_tangent(Plane(1, 0, 0, 1))
		builder.set_uv(Vector2(data.uvs[2 * i], data.uvs[2 * i + 1]))
		builder.set_uv2(Vector2(data.uvs1[2 * i], data.uvs1[2 * i + 1]))
		builder.add_vertex(vector(data.positions.slice(3 * i, 3 * i + 3)))
	return builder.commit()

func wait(frames):
	for _frame in frames:
		await RenderingServer.frame_post_draw

# Particles keep their own time, so whole scenes play together up to the first picture, in tenths of a second.
func play(cases, view, seconds):
	var scenes = {}
	for each in cases.filter(func(each): return each.has("whole")):
		scenes[each.name] = load("res://%s/%s.tscn" % [each.name, each.whole]).instantiate()
		view.add_child(scenes[each.name])
	await wait(8) # one of Godot's first frames is a little short
	for step in roundi(seconds * 10):
		for each in cases.filter(func(each): return each.has("game")):
			var emitter = scenes[each.name].get_child(0)
			if step == roundi(each.game.get("restart", -1) * 10):
				emitter.restart()
			if step == roundi(each.game.get("stop", -1) * 10):
				emitter.amount_ratio = 0
			emitter.position.x += each.game.get("speed", 0) / 10.0
			emitter.force_update_transform()
		Engine.time_scale = 0.1
		await wait(1)
		Engine.time_scale = 0
	await wait(1)
	for scene in scenes.values():
		scene.hide()
	return scenes

# The game's own lights, as a case asks for them.
func light_up(light, sun, environment):
	sun.light_energy = light.sun
	sun.shadow_enabled = light.get("shadows", false)
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR if light.has("ambient") else Environment.AMBIENT_SOURCE_DISABLED
	environment.ambient_light_color = Color(light.get("ambient", "#000000"))
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	environment.sky = null
	if light.has("sky"):
		environment.sky = Sky.new()
		environment.sky.radiance_size = Sky.RADIANCE_SIZE_64
		environment.sky.process_mode = Sky.PROCESS_MODE_QUALITY
		environment.sky.sky_material = PanoramaSkyMaterial.new()
		environment.sky.sky_material.panorama = load("res://" + light.sky)
		environment.ambient_light_source = Environment.AMBIENT_SOURCE_SKY
		environment.reflected_light_source = Environment.REFLECTION_SOURCE_SKY

func _ready():
	print("RENDERER ", RenderingServer.get_current_rendering_method())
	Engine.time_scale = 0
	var job = JSON.parse_string(FileAccess.get_file_as_string("res://cases.json"))
	var view = SubViewport.new()
	view.size = Vector2i(job.stage.size, job.stage.size)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(view)
	var camera = Camera3D.new()
	var sun = DirectionalLight3D.new()
	var parts = {"floor": MeshInstance3D.new(), "shown": MeshInstance3D.new()}
	for node in [camera, sun, parts.floor, parts.shown]:
		view.add_child(node)
	camera.fov = job.stage.fov
	camera.look_at_from_position(vector(job.stage.eye), Vector3.ZERO)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color8(job.stage.background, job.stage.background, job.stage.background)
	sun.directional_shadow_max_distance = 10
	sun.look_at_from_position(Vector3.ZERO, vector(job.stage.sun))
	var kept = {} # so that nothing is compiled twice
	for each in job.cases.filter(func(each): return not each.has("whole")): # waves keep a clock, which starts as they load
		kept[load("res://%s/shown.tres" % each.name)] = true
	var wholes = await play(job.cases, view, job.times[0])
	for frame in job.times.size():
		Engine.time_scale = job.times[frame] - job.times[max(frame - 1, 0)]
		await wait(1)
		Engine.time_scale = 0
		for each in job.cases:
			if frame >= each.times.size():
				continue
			print("CASE ", each.name)
			var whole = each.has("whole")
			var added = load("res://%s/%s.tscn" % [each.name, each.post]).instantiate() if each.has("post") else Node.new()
			for part in parts:
				parts[part].visible = not whole
				parts[part].mesh = make_mesh(job.meshes[each.meshes[part]])
				parts[part].material_override = null if whole else load("res://%s/%s.tres" % [each.name, part])
				kept[parts[part].material_override] = true
			light_up(each.get("light", {"sun": 1}), sun, camera.environment)
			view.use_hdr_2d = each.get("floats", false)
			view.add_child(added)
			if whole:
				wholes[each.name].show()
			await wait(3)
			var image = view.get_texture().get_image()
			if view.use_hdr_2d:
				for y in image.get_height():
					for x in image.get_width():
						image.set_pixel(x, y, image.get_pixel(x, y).linear_to_srgb() + Color8(1, 1, 1, 0) / 2)
			image.convert(Image.FORMAT_RGBA8)
			print("PIXELS ", each.name, " ", frame, " ", Marshalls.raw_to_base64(image.get_data()))
			added.free()
			if whole:
				wholes[each.name].free()
	parts.shown.visible = true
	parts.shown.mesh = make_mesh(job.meshes.point)
	for pair in job.pairs:
		parts.shown.material_override = load("res://pairs/%s.tres" % pair)
		await RenderingServer.frame_post_draw
		print("COMPILED ", pair)
	OS.kill(OS.get_process_id()) # quitting can hang while shaders compile in the background
