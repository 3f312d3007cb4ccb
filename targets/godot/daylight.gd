@ The body of the class Daylight, in material.gd.
signal changed(values: Dictionary)

const PANORAMA := Vector2i(256, 128)
const FRAMES_BETWEEN_LOOKS := 15 # at the sky's settings; a change reads it back from the GPU

var seconds := 0.0
var values: Dictionary = {} # by uniform

var _cameras: Array[Camera3D] = []
var _suns: Array[DirectionalLight3D] = []
var _sky: Sky
var _settings: Array = [] # of the sky, when it was read
var _is_settled := false # it was read twice with those settings
var _energy := 1.0
var _wait := 0
var _panorama: Image
var _shown: Array = [] # what the texture was made from
var _texture: ImageTexture
var _mean := Color.BLACK

func _enter_tree() -> void:
    process_mode = Node.PROCESS_MODE_ALWAYS
    process_priority = -1000
    for node: Node in get_parent().find_children("*", "Node3D", true, false):
        _notice(node)
    get_tree().node_added.connect(_notice)
    get_tree().node_removed.connect(_forget)
    RenderingServer.frame_pre_draw.connect(_refresh)
    RenderingServer.frame_post_draw.connect(_read_sky)

func _exit_tree() -> void:
    _cameras.clear()
    _suns.clear()
    get_tree().node_added.disconnect(_notice)
    get_tree().node_removed.disconnect(_forget)
    RenderingServer.frame_pre_draw.disconnect(_refresh)
    RenderingServer.frame_post_draw.disconnect(_read_sky)

func _process(delta: float) -> void:
    seconds = fposmod(seconds + delta, ${clock_period})

func _notice(node: Node) -> void:
    if node is Camera3D:
        _cameras.append(node as Camera3D)
    elif node is DirectionalLight3D:
        _suns.append(node as DirectionalLight3D)

func _forget(node: Node) -> void:
    if node is Camera3D:
        _cameras.erase(node)
    elif node is DirectionalLight3D:
        _suns.erase(node)

# A game may draw its world in a viewport within the main one.
func _camera() -> Camera3D:
    var camera := get_viewport().get_camera_3d()
    if camera != null or Engine.is_editor_hint():
        return camera
    for other: Camera3D in _cameras:
        if other.current:
            return other
    return null

func _brightest_sun(world: World3D) -> DirectionalLight3D:
    var best: DirectionalLight3D = null
    for sun: DirectionalLight3D in _suns:
        if sun.get_world_3d() != world or not sun.is_visible_in_tree() or sun.sky_mode == DirectionalLight3D.SKY_MODE_SKY_ONLY:
            continue
        if best == null or sun.light_energy > best.light_energy:
            best = sun
    return best

func _refresh() -> void:
    var camera := _camera()
    var world := camera.get_world_3d() if camera != null else get_viewport().find_world_3d()
    var environment := world.environment if world.environment != null else world.fallback_environment
    if camera != null and camera.environment != null:
        environment = camera.environment
    _show_sky(environment)
    var sun := _brightest_sun(world)
    var now: Dictionary = {
        &"limn_sun_direction": sun.global_basis.z.normalized() if sun != null else Vector3.UP,
        &"limn_sun_color": _rgb(sun.light_color.srgb_to_linear() * sun.light_energy) if sun != null else Vector3.ZERO,
        &"limn_ambient_color": _rgb(_ambient(environment)),
        &"limn_sky_map": _texture.get_rid(),
        &"limn_sky_turn": Basis.from_euler(environment.sky_rotation) if environment != null else Basis.IDENTITY,
    }
    if now != values:
        values = now
        changed.emit(values)

static func _rgb(color: Color) -> Vector3:
    return Vector3(color.r, color.g, color.b)

func _ambient(environment: Environment) -> Color:
    if environment == null:
        return _mean
    var own := environment.ambient_light_color.srgb_to_linear() * environment.ambient_light_energy
    match environment.ambient_light_source:
        Environment.AMBIENT_SOURCE_DISABLED:
            return Color.BLACK
        Environment.AMBIENT_SOURCE_COLOR:
            return own
    return own.lerp(_mean, environment.ambient_light_sky_contribution)

# Makes the texture from the sky or the plain background, with as much fog as the game draws over it.
func _show_sky(environment: Environment) -> void:
    var sky: Sky = null
    var plain := RenderingServer.get_default_clear_color().srgb_to_linear()
    var fog := Color(0.0, 0.0, 0.0, 0.0)
    if environment != null:
        if environment.background_mode == Environment.BG_COLOR:
            plain = environment.background_color.srgb_to_linear() * environment.background_energy_multiplier
        if environment.background_mode == Environment.BG_SKY or environment.reflected_light_source == Environment.REFLECTION_SOURCE_SKY:
            sky = environment.sky
        if environment.fog_enabled:
            fog = Color(environment.fog_light_color.srgb_to_linear() * environment.fog_light_energy, environment.fog_sky_affect)
    fog = get_tree().get_meta(&"limn_sky_fog", fog) # the weather's
    if sky != _sky:
        _sky = sky
        _wait = 0
        _settings = []
    if sky != null and sky.sky_material != null and environment.background_energy_multiplier != _energy:
        # Godot draws the sky's picture again when its material changes, but not when its energy does.
        _energy = environment.background_energy_multiplier
        RenderingServer.material_set_param(sky.sky_material.get_rid(), &"limn_energy", _energy)
    var wanted: Array = [_panorama if sky != null else null, plain, fog]
    if wanted == _shown:
        return
    _shown = wanted
    var image := Image.create_empty(1, 1, false, Image.FORMAT_RGBAF)
    image.fill(Color(plain, 1.0))
    if wanted[0] != null:
        image.copy_from(_panorama)
    if fog.a > 0.0:
        var veil := Image.create_empty(image.get_width(), image.get_height(), false, Image.FORMAT_RGBAF)
        veil.fill(fog)
        image.blend_rect(veil, Rect2i(Vector2i.ZERO, veil.get_size()), Vector2i.ZERO)
    image.generate_mipmaps()
    var last := image.get_mipmap_offset(image.get_mipmap_count())
    var mean := image.get_data().slice(last).to_float32_array()
    _mean = Color(mean[0], mean[1], mean[2])
    image.convert(Image.FORMAT_RGBAH)
    _texture = ImageTexture.create_from_image(image)

# Whatever decides how the sky looks.
func _sky_settings() -> Array:
    var material := _sky.sky_material
    var settings: Array = [material, _energy]
    for sun: DirectionalLight3D in _suns:
        settings.append([sun.global_basis, sun.light_color, sun.light_energy, sun.is_visible_in_tree()])
    if material == null:
        return settings
    for property: Dictionary in material.get_property_list():
        if property.usage & PROPERTY_USAGE_STORAGE:
            settings.append(material.get(property.name))
    var shader := (material as ShaderMaterial).shader if material is ShaderMaterial else null
    if shader != null and (shader.code.contains("TIME") or shader.code.contains("global uniform")):
        settings.append(seconds)
    return settings

# The renderer has a sky's picture once it has drawn a frame with it, but may take ten more to show a change.
func _read_sky() -> void:
    _wait -= 1
    if _sky == null or _wait > 0:
        return
    _wait = FRAMES_BETWEEN_LOOKS
    var settings := _sky_settings()
    if settings == _settings and _is_settled:
        return
    var image := RenderingServer.sky_bake_panorama(_sky.get_rid(), 1.0, false, PANORAMA)
    if image == null or image.is_empty():
        return
    _is_settled = settings == _settings
    _settings = settings
    image.convert(Image.FORMAT_RGBF) # which makes it opaque
    image.convert(Image.FORMAT_RGBAF)
    _panorama = image
