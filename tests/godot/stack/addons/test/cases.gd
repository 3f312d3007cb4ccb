@tool
extends RefCounted
## Makes the scenes, with no effects. Each case is a viewport, whose node called Shown is to get a stack.

const SIZE := 128
const GREY := Color("202020")


static func write():
	var root := GridContainer.new()
	root.name = "Main"
	root.columns = 5
	root.set_script(load("res://game.gd"))
	var sheet = load("res://hero_walk.png")
	var frames := SpriteFrames.new()
	frames.add_frame(&"default", make(AtlasTexture, {atlas = sheet, region = Rect2(32, 0, 32, 48)}))
	var middle := Vector2.ONE * SIZE / 2
	var hero := {texture = load("res://hero.png"), position = middle, scale = Vector2(2, 2)}
	add_2d(root, "sprite", make(Sprite2D, hero))
	add_2d(root, "animated", make(AnimatedSprite2D, {sprite_frames = frames, position = middle, scale = hero.scale, flip_h = true, modulate = Color.ORANGE}))
	add_2d(root, "texture_rect", make(TextureRect, {texture = hero.texture, position = Vector2(32, 16), size = Vector2(64, 96)}))
	var panel = make(Button, {text = "Start", position = Vector2(14, 34), size = Vector2(100, 60), self_modulate = Color(3, 2, 1)})
	panel.add_child(make(ColorRect, {position = Vector2(70, -14), size = Vector2(24, 24), color = Color(0, 1, 0.5, 0.5)}))
	add_2d(root, "control", panel).add_child(make(ColorRect, {position = Vector2(0, 84), size = Vector2(50, 20), color = Color.BLUE}))
	add_2d(root, "screen_2d", make(Sprite2D, hero))

	for title in ["robot", "lit_robot", "screen_3d"]:
		add_3d(root, title, load("res://robot.glb").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE))
	var picture = load("res://hero.png")
	add_3d(root, "maps", make(MeshInstance3D, {mesh = balls([
		make(StandardMaterial3D, {albedo_texture = checks(Color.TOMATO, Color.WHITE), albedo_color = Color.WHEAT, uv1_scale = Vector3(2, 1, 1),
			normal_enabled = true, normal_texture = checks(Color(0.75, 0.5, 0.93), Color(0.5, 0.25, 0.93)),
			roughness_texture = checks(Color(0.3, 1, 1), Color(1, 0, 0)), ao_enabled = true, ao_texture = checks(Color.DIM_GRAY, Color.WHITE)}),
		make(ORMMaterial3D, {albedo_color = Color.SKY_BLUE, orm_texture = checks(Color(1, 0.4, 0.8), Color(1, 0.9, 0)),
			emission_enabled = true, emission = Color(0.3, 0, 0), emission_texture = checks(Color.BLACK, Color.DARK_GREEN)}),
		make(StandardMaterial3D, {albedo_texture = picture, transparency = 2, cull_mode = 2, texture_filter = 0}),
		null])}))
	add_3d(root, "modes", make(MeshInstance3D, {mesh = balls([
		make(StandardMaterial3D, {albedo_texture = checks(Color.GOLD, Color.TEAL), uv1_triplanar = true, uv1_triplanar_sharpness = 4.0}),
		make(StandardMaterial3D, {albedo_color = Color.CRIMSON, rim_enabled = true, clearcoat_enabled = true, roughness = 0.6, diffuse_mode = 3}),
		make(StandardMaterial3D, {albedo_color = Color(0.4, 0.8, 1, 0.6), transparency = 1, grow = true, grow_amount = 0.06}),
		make(StandardMaterial3D, {albedo_color = Color.PLUM, detail_enabled = true, detail_albedo = picture, backlight_enabled = true, backlight = Color.GRAY})])}))
	var relief = {albedo_texture = checks(Color.TOMATO, Color.WHITE), heightmap_enabled = true, heightmap_scale = 16.0, heightmap_texture = checks(Color.BLACK, Color.GRAY)}
	add_3d(root, "relief", make(MeshInstance3D, {mesh = balls([
		make(StandardMaterial3D, relief), make(StandardMaterial3D, relief.merged({heightmap_deep_parallax = true, heightmap_flip_tangent = true})),
		make(StandardMaterial3D, {anisotropy_enabled = true, anisotropy = 0.9, metallic = 0.7, roughness = 0.45}),
		make(StandardMaterial3D, {albedo_color = Color(0.2, 1, 0.4, 0.4), refraction_enabled = true, refraction_scale = 0.4, roughness = 0.0})])}))
	var many = make(MultiMesh, {transform_format = MultiMesh.TRANSFORM_3D, use_colors = true, instance_count = 2, mesh = balls([
		make(StandardMaterial3D, {vertex_color_use_as_albedo = true}), make(StandardMaterial3D, {albedo_color = Color.CORAL})])})
	many.buffer = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0.9, 0, 0, 1, 0, 0, 0, 1, 1]
	ResourceSaver.save(many, "res://many.tres") # Godot cannot open a scene again while one inside it is in memory
	many.take_over_path("res://many.tres")
	add_3d(root, "multimesh", make(MultiMeshInstance3D, {multimesh = many}))
	add_3d(root, "sprite_3d", make(Sprite3D, {texture = sheet, hframes = sheet.get_width() / 32, vframes = sheet.get_height() / 48, frame = 1, flip_h = true,
		pixel_size = 0.035, position = Vector3(0, 0.9, 0), billboard = 1, texture_filter = 0, modulate = Color.LIGHT_PINK}))
	add_3d(root, "enemies", Node3D.new())
	save(root, "res://main.tscn")

	var enemy = make(MeshInstance3D, {name = "Enemy", mesh = make(CapsuleMesh, {radius = 0.4, height = 1.6}),
		material_override = make(StandardMaterial3D, {albedo_color = Color.YELLOW_GREEN})})
	var library := AnimationLibrary.new()
	library.add_animation(&"die", Animation.new())
	var player = make(AnimationPlayer, {name = "Player"})
	player.add_animation_library(&"", library)
	enemy.add_child(player)
	save(enemy, "res://enemy.tscn")


static func make(type, properties):
	var made = type.new()
	for key in properties:
		made.set(key, properties[key])
	return made


static func checks(first, second):
	var image := Image.create_empty(32, 32, false, Image.FORMAT_RGB8)
	for i in 16:
		image.fill_rect(Rect2i(i % 4 * 8, i / 4 * 8, 8, 8), first if (i + i / 4) % 2 else second)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


static func balls(materials):
	var mesh := ArrayMesh.new()
	for i in materials.size():
		var tool := SurfaceTool.new()
		tool.append_from(make(SphereMesh, {radius = 0.4, height = 0.8, radial_segments = 20, rings = 10}), 0,
			Transform3D(Basis(), Vector3(i % 2 - 0.5, i / 2 + 0.5, 0) * 0.9))
		tool.set_material(materials[i])
		tool.commit(mesh)
	return mesh


static func add_view(root, title):
	var view = make(SubViewport, {name = "View", size = Vector2i(SIZE, SIZE), own_world_3d = true, canvas_item_default_texture_filter = 0})
	var holder = make(SubViewportContainer, {name = title})
	holder.add_child(view)
	root.add_child(holder)
	return view


static func add_2d(root, title, shown):
	var view = add_view(root, title)
	view.add_child(make(ColorRect, {size = Vector2(SIZE, SIZE), color = GREY}))
	shown.name = "Shown"
	view.add_child(shown)
	return view


static func add_3d(root, title, shown):
	var view = add_view(root, title)
	var sky = make(Environment, {background_mode = Environment.BG_COLOR, background_color = GREY,
		ambient_light_source = Environment.AMBIENT_SOURCE_COLOR, ambient_light_color = Color(0.4, 0.4, 0.45)})
	view.add_child(make(Camera3D, {position = Vector3(0, 0.9, 4), fov = 30.0, environment = sky}))
	view.add_child(make(DirectionalLight3D, {rotation_degrees = Vector3(-35, -30, 0)}))
	shown.name = "Shown"
	view.add_child(shown)


static func save(root, path):
	for node in root.find_children("*", "", true, false):
		if node.owner == null:
			node.owner = root
	var packed := PackedScene.new()
	packed.pack(root)
	ResourceSaver.save(packed, path)
	root.free()
