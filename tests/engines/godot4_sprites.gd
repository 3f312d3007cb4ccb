# Draws each sprite in cases.json over the backdrop, and prints the pixels.
extends Node

func wait(frames):
	for _frame in frames:
		await RenderingServer.frame_post_draw

func make_node(sprite):
	var texture = load("res://" + sprite.file)
	var frame = Rect2(sprite.frame[0], sprite.frame[1], sprite.frame[2], sprite.frame[3])
	var part = AtlasTexture.new()
	part.atlas = texture
	part.region = frame
	var origin = Vector2(sprite.origin[0], sprite.origin[1]) * frame.size
	var node = Sprite2D.new()
	match sprite.get("node"):
		"rect": # stretched, and scaled down as much
			node = TextureRect.new()
			node.texture = part
			node.size = sprite.get("stretch", 2) * frame.size
			node.scale /= sprite.get("stretch", 2)
		"animated":
			node = AnimatedSprite2D.new()
			node.sprite_frames = SpriteFrames.new()
			node.sprite_frames.add_frame("default", part)
		"atlas":
			node.texture = part
		"frames":
			node.texture = texture
			node.hframes = 4
			node.vframes = 2
			node.frame = 5
		_:
			node.texture = texture
			node.region_enabled = sprite.has("region")
			node.region_rect = frame
	if node is Node2D:
		node.offset = frame.size / 2 - origin
	node.scale *= sprite.scale
	node.position = (origin - frame.size / 2) * sprite.scale + Vector2(sprite.get("aside", 0), 0)
	node.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	node.flip_h = sprite.flips[0]
	node.flip_v = sprite.flips[1]
	node.rotation_degrees = sprite.degrees
	node.modulate = Color(sprite.tint[0], sprite.tint[1], sprite.tint[2], sprite.tint[3])
	return node

# Has the node drawn once before it gets its flips, or its material: a copy, which has never been on a node.
func add_and_change(stage, node, what):
	var material = node.material
	if what == "flips":
		node.flip_h = false
		node.flip_v = false
	else:
		node.material = null
		node.use_parent_material = what == "parent"
	stage.add_child(node)
	await wait(1)
	node.flip_h = true
	node.flip_v = true
	if what != "flips":
		(stage if what == "parent" else node).material = material.duplicate()

func add_light(stage):
	var dark = CanvasModulate.new()
	dark.color = Color.BLACK
	var white = Image.create(512, 1024, false, Image.FORMAT_RGBA8)
	white.fill(Color.WHITE)
	var light = PointLight2D.new()
	light.texture = ImageTexture.create_from_image(white)
	light.texture_scale = 0.125
	light.position.x = -32
	stage.add_child(dark)
	stage.add_child(light)

func _ready():
	print("RENDERER ", RenderingServer.get_current_rendering_method())
	Engine.time_scale = 0
	var job = JSON.parse_string(FileAccess.get_file_as_string("res://cases.json"))
	var view = SubViewport.new()
	view.size = Vector2i(job.stage.size, job.stage.size)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	add_child(view)
	view.canvas_transform = Transform2D(0, Vector2.ONE * job.zoom, 0, view.size / 2.0)
	var backdrop = Sprite2D.new()
	backdrop.texture = load("res://backdrop.png")
	backdrop.material = CanvasItemMaterial.new()
	backdrop.material.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	var behind = CanvasLayer.new()
	behind.layer = -100
	behind.transform = view.canvas_transform
	behind.add_child(backdrop)
	view.add_child(behind)
	await wait(8) # one of Godot's first frames is a little short
	Engine.time_scale = job.times[0]
	await wait(1)
	Engine.time_scale = 0
	for each in job.cases:
		print("CASE ", each.name)
		var stage = Node2D.new()
		var node = make_node(each.sprite)
		node.material = load("res://%s/shown.tres" % each.name)
		if each.sprite.has("metres"):
			stage.position = Vector2(each.sprite.metres[0], -each.sprite.metres[1]) * node.material.get_shader_parameter("limn_pixels_per_metre")
		view.canvas_transform = behind.transform.translated_local(-stage.position)
		view.add_child(stage)
		if each.sprite.has("late"):
			await add_and_change(stage, node, each.sprite.late)
		else:
			stage.add_child(node)
		if each.sprite.has("progress"): # beside another, under it, that shares the material
			var other = node.duplicate()
			stage.add_child(other)
			stage.move_child(other, 0)
			node.set_instance_shader_parameter("halo_progress", each.sprite.progress)
			other.set_instance_shader_parameter("halo_progress", 1.0)
		if each.sprite.has("light"):
			add_light(stage)
		if each.has("post"):
			stage.add_child(load("res://%s/%s.tscn" % [each.name, each.post]).instantiate())
		view.use_hdr_2d = each.sprite.has("floats")
		await wait(3)
		var image = view.get_texture().get_image()
		if view.use_hdr_2d:
			for y in image.get_height():
				for x in image.get_width():
					image.set_pixel(x, y, image.get_pixel(x, y).linear_to_srgb() + Color8(1, 1, 1, 0) / 2)
		image.convert(Image.FORMAT_RGBA8)
		print("PIXELS ", each.name, " 0 ", Marshalls.raw_to_base64(image.get_data()))
		stage.free()
	get_tree().quit()
