# Draws each sprite in cases.json over the backdrop, and prints the pixels.
extends SceneTree

func texture_of(image, flags):
	var texture = ImageTexture.new()
	texture.create_from_image(image, flags)
	return texture

func read(file, flags):
	var bytes = File.new()
	bytes.open("res://" + file, File.READ)
	var image = Image.new()
	image.load_png_from_buffer(bytes.get_buffer(bytes.get_len()))
	return texture_of(image, flags)

func make_node(sprite):
	var texture = read(sprite.file, Texture.FLAG_FILTER)
	var frame = Rect2(sprite.frame[0], sprite.frame[1], sprite.frame[2], sprite.frame[3])
	var part = AtlasTexture.new()
	part.atlas = texture
	part.region = frame
	var origin = Vector2(sprite.origin[0], sprite.origin[1]) * frame.size
	var node = Sprite.new()
	match sprite.get("node"):
		"rect": # stretched, and scaled down as much
			node = TextureRect.new()
			node.texture = part
			node.expand = true
			node.rect_size = sprite.get("stretch", 2) * frame.size
			node.rect_scale /= sprite.get("stretch", 2)
			node.rect_position = -frame.size / 2
			node.flip_h = sprite.flips[0]
			node.flip_v = sprite.flips[1]
			return node
		"animated":
			node = AnimatedSprite.new()
			node.frames = SpriteFrames.new()
			node.frames.add_frame("default", part)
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
	node.offset = frame.size / 2 - origin
	node.scale *= sprite.scale
	node.position = -node.offset * sprite.scale + Vector2(sprite.get("aside", 0), 0)
	node.flip_h = sprite.flips[0]
	node.flip_v = sprite.flips[1]
	node.rotation_degrees = sprite.degrees
	node.modulate = Color(sprite.tint[0], sprite.tint[1], sprite.tint[2], sprite.tint[3])
	return node

func add_light(stage):
	var dark = CanvasModulate.new()
	dark.color = Color.black
	var white = Image.new()
	white.create(64, 128, false, Image.FORMAT_RGBA8)
	white.fill(Color.white)
	var light = Light2D.new()
	light.texture = texture_of(white, 0)
	light.position.x = -32
	stage.add_child(dark)
	stage.add_child(light)

func _initialize():
	Engine.time_scale = 0
	var file = File.new()
	file.open("res://cases.json", File.READ)
	var job = parse_json(file.get_as_text())
	var backdrop = Sprite.new()
	backdrop.texture = read("backdrop.png", 0)
	backdrop.material = CanvasItemMaterial.new()
	backdrop.material.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	var behind = CanvasLayer.new()
	behind.layer = -100
	behind.add_child(backdrop)
	root.add_child(behind)
	yield(self, "idle_frame")
	root.canvas_transform = Transform2D(Vector2(job.zoom, 0), Vector2(0, job.zoom), Vector2.ONE * job.stage.size / 2)
	behind.transform = root.canvas_transform
	Engine.time_scale = job.times[0]
	yield(self, "idle_frame")
	Engine.time_scale = 0
	for each in job.cases:
		print("CASE ", each.name)
		var stage = Node2D.new()
		var node = make_node(each.sprite)
		var material = load("res://%s/shown.tres" % each.name)
		var late = each.sprite.get("late", "")
		root.add_child(stage)
		if each.sprite.has("other"):
			var other = Sprite.new()
			other.texture = node.texture
			other.material = material
			other.position.x = 1000
			stage.add_child(other)
		node.use_parent_material = late == "parent"
		stage.add_child(node)
		if late:
			yield(VisualServer, "frame_post_draw")
		(stage if late == "parent" else node).material = material
		if each.sprite.has("other"): # a game may give a node the material that it has
			yield(VisualServer, "frame_post_draw")
			node.material = material
		if each.sprite.has("light"):
			add_light(stage)
		if each.has("post"):
			stage.add_child(load("res://%s/%s.tscn" % [each.name, each.post]).instance())
		for _frame in 3:
			yield(VisualServer, "frame_post_draw")
		var image = root.get_texture().get_data()
		image.flip_y()
		image.convert(Image.FORMAT_RGBA8)
		print("PIXELS ", each.name, " 0 ", Marshalls.raw_to_base64(image.get_data()))
		stage.free()
	quit()
