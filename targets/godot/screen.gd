@if stack
@@tool
# Draws one effect of a LimnScreen. Exported by limn.
@else
# ${name}: ${effects}. Exported by limn; see ${name}.md.
@end
# You may use and change this file with no conditions.
extends CanvasLayer

var enabled = true
@if stack
var material: ShaderMaterial
var PASSES: Array
var VALUES: Array
var READS_DEPTH: bool
@else
var material = preload("${name}.tres") # holds the values

# Each but the last draws a texture that later ones read.
const PASSES = [
    @insert passes
]
const VALUES = [
    @insert value_names
]
@if any.depth
const READS_DEPTH = true
@else
const READS_DEPTH = false
@end
@end

const GROUP = "limn_screen_effects"
const DEPTH_LAYER = 1 << 30 # past those that a camera sees by default
const TO_LINEAR = """shader_type canvas_item;
render_mode unshaded, blend_disabled;
uniform sampler2D limn_scene_texture;
void fragment() {
    vec4 c = texture(limn_scene_texture, UV);
    COLOR = vec4(mix(c.rgb / 12.92, pow((max(c.rgb, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, c.rgb)), c.a);
}"""
# A canvas cannot see depth, so a second camera draws it as colours that come through sRGB exactly.
const DEPTH = """shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never,
@if godot4
    depth_test_disabled;
uniform sampler2D depths : hint_depth_texture, filter_nearest;
@else
    depth_test_disable;
@end
void vertex() {
    POSITION = vec4(VERTEX.xy * 2.0, 0.5, 1.0);
}
void fragment() {
    @if godot4
    float stored = texture(depths, SCREEN_UV).r;
    vec4 seen = INV_PROJECTION_MATRIX * vec4(0.0, 0.0, mix(CLIP_SPACE_FAR, 1.0, stored), 1.0);
    bool is_empty = stored == 0.0;
    @else
    float stored = texture(DEPTH_TEXTURE, SCREEN_UV).r;
    vec4 seen = INV_PROJECTION_MATRIX * vec4(0.0, 0.0, stored * 2.0 - 1.0, 1.0);
    bool is_empty = stored == 1.0;
    @end
    float share = is_empty ? 0.999 : clamp((log2(-seen.z / seen.w) + 8.0) / 24.0, 0.0, 0.99);
    vec3 digits = floor(fract(share * vec3(1.0, 128.0, 16384.0)) * 128.0);
    vec3 coded = pow(((digits + 128.0) / 255.0 + 0.055) / 1.055, vec3(2.4));
    @if godot4
    FOG = vec4(coded, 1.0); // which, unlike ALBEDO, every renderer takes as linear
    @else
    ALBEDO = coded;
    @end
}"""

# The first effect of a viewport draws them all, in the order of the tree.
var _chain = []
var _is_2d = false
var _steps = []
var _picture
var _depth
var _layers = [] # those behind a 2D world, such as a ParallaxBackground
@if godot3
const MOST_VIEWS = 12
var _early = []
var _is_drawing = false
@end


func _ready():
    add_to_group(GROUP)
    process_priority = 1000 # after whatever moves the camera
    @if godot4
    process_mode = PROCESS_MODE_ALWAYS
    get_tree().node_added.connect(_on_node_added)
    @else
    pause_mode = PAUSE_MODE_PROCESS
    get_tree().connect("node_added", self, "_on_node_added")
    VisualServer.connect("frame_pre_draw", self, "_draw_early")
    @end


func _on_node_added(node):
    if _is_2d and node is CanvasLayer and node.layer < 0:
        _chain = [] # which has it built again
@if godot3


# Godot 3 shuffles its viewports when more than 16 are active, so a long chain is drawn in parts.
func _draw_early():
    if _is_drawing:
        return
    _is_drawing = true
    for start in range(0, _early.size(), MOST_VIEWS):
        var part = _early.slice(start, min(start + MOST_VIEWS, _early.size()) - 1)
        for view in part:
            VisualServer.viewport_set_active(view, true)
        VisualServer.force_draw(false)
        for view in part:
            VisualServer.viewport_set_active(view, false)
    _is_drawing = false
@end


func _exit_tree():
    _clear()


func _process(_delta):
    var chain = []
    for effect in get_tree().get_nodes_in_group(GROUP):
        if effect.enabled and effect.get_viewport() == get_viewport():
            chain.append(effect)
    if chain.find(self) != 0:
        _clear()
        return
    @if flat
    var camera = null
    @elif godot4
    var camera = get_viewport().get_camera_3d()
    @else
    var camera = get_viewport().get_camera()
    @end
    if chain != _chain or _is_2d != (camera == null):
        _clear()
        _chain = chain
        _is_2d = camera == null
        _build()
    _feed(get_viewport(), camera)


func _clear():
    if _chain.size() > 0:
        @if godot4
        RenderingServer.viewport_set_disable_3d(get_viewport().get_viewport_rid(), get_viewport().disable_3d)
        @else
        get_viewport().disable_3d = false
        @end
    for child in get_children():
        child.queue_free()
    _chain = []
    _steps = []
    _layers = []
    _depth = null
    @if godot3
    _early = []
    @end


# Viewports are drawn in the order that they are added.
func _add_view(is_float, has_3d):
    @if godot4
    var view = SubViewport.new()
    view.use_hdr_2d = is_float
    view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    @else
    var view = Viewport.new()
    view.size = Vector2(2, 2)
    view.usage = Viewport.USAGE_3D if has_3d else Viewport.USAGE_3D_NO_EFFECTS # 2D has only 8 bits
    view.keep_3d_linear = is_float
    view.render_target_v_flip = true
    view.render_target_update_mode = Viewport.UPDATE_ALWAYS
    view.get_texture().flags = Texture.FLAG_FILTER
    @end
    view.disable_3d = not has_3d
    view.transparent_bg = not has_3d
    view.gui_disable_input = true
    add_child(view)
    return view


func _material_of(shader):
    var made = ShaderMaterial.new()
    made.shader = shader
    return made


func _compile(code):
    var shader = Shader.new()
    shader.code = code
    return shader


func _put(to, key, value):
    @if godot4
    to.set_shader_parameter(key, value)
    @else
    to.set_shader_param(key, value)
    @end


# Draws a shader over a new viewport, or with no size over the screen. Returns the viewport's texture.
func _add_step(effect, shader, textures, size):
    var view = null if size == null else _add_view(true, false)
    var cover = ColorRect.new()
    cover.anchor_right = 1
    cover.anchor_bottom = 1
    cover.mouse_filter = Control.MOUSE_FILTER_IGNORE
    cover.material = _material_of(shader)
    for key in textures:
        _put(cover.material, key, textures[key])
    (view if view else self).add_child(cover)
    _steps.append({"effect": effect, "material": cover.material, "view": view, "size": size})
    return view.get_texture() if view else null


func _add_depth():
    var view = _add_view(false, true)
    @if godot4
    view.debug_draw = Viewport.DEBUG_DRAW_UNSHADED
    view.positional_shadow_atlas_size = 0
    var camera = Camera3D.new()
    var cover = MeshInstance3D.new()
    camera.attributes = CameraAttributesPractical.new()
    @else
    var camera = Camera.new()
    var cover = MeshInstance.new()
    @end
    camera.environment = Environment.new()
    cover.mesh = QuadMesh.new()
    cover.mesh.custom_aabb = AABB(Vector3.ONE * -1e6, Vector3.ONE * 2e6)
    cover.layers = DEPTH_LAYER
    cover.cast_shadow = cover.SHADOW_CASTING_SETTING_OFF
    cover.material_override = _material_of(_compile(DEPTH))
    cover.material_override.render_priority = Material.RENDER_PRIORITY_MAX
    view.add_child(camera)
    view.add_child(cover)
    _depth = camera
    return view.get_texture()


func _add_layers_behind(node):
    if node is CanvasLayer and node.layer < 0 and not node.is_in_group(GROUP):
        _layers.append(node)
        @if godot4
        RenderingServer.viewport_attach_canvas(_picture.get_viewport_rid(), node.get_canvas())
        RenderingServer.viewport_set_canvas_stacking(_picture.get_viewport_rid(), node.get_canvas(), node.layer, node.get_index())
        @else
        VisualServer.viewport_attach_canvas(_picture.get_viewport_rid(), node.get_canvas())
        VisualServer.viewport_set_canvas_stacking(_picture.get_viewport_rid(), node.get_canvas(), node.layer, node.get_index())
        @end
    for child in node.get_children():
        if not child is Viewport:
            _add_layers_behind(child)


# The scene is drawn into _picture, in place of the screen.
func _build():
    layer = 0 if _is_2d else -1
    _picture = _add_view(true, true)
    if _is_2d:
        @if godot4
        _picture.world_2d = get_viewport().find_world_2d()
        for key in ["canvas_item_default_texture_filter", "canvas_item_default_texture_repeat", "canvas_cull_mask",
                "snap_2d_transforms_to_pixel", "snap_2d_vertices_to_pixel"]:
            _picture.set(key, get_viewport().get(key))
        @else
        VisualServer.viewport_attach_canvas(_picture.get_viewport_rid(), get_viewport().find_world_2d().canvas)
        @end
        _add_layers_behind(get_viewport())
    var inputs = {"limn_scene_texture": _picture.get_texture()}
    for effect in _chain:
        if effect.READS_DEPTH and not _depth and not _is_2d: # a missing texture is white, or empty
            inputs.limn_depth_texture = _add_depth()
    @if godot4
    if RenderingServer.get_rendering_device() == null: # the Compatibility renderer
    @else
    if _is_2d:
    @end
        inputs.limn_scene_texture = _add_step(self, _compile(TO_LINEAR), inputs, {"divisor": 1})
    for effect in _chain:
        var textures = inputs.duplicate()
        for each in effect.PASSES:
            var is_last = effect == _chain.back() and each.shader == effect.material.shader
            var drawn = _add_step(effect, each.shader, textures, null if is_last else each.size)
            textures[each.sampler] = drawn
            inputs.limn_scene_texture = drawn
    @if godot3
    if _steps.size() > MOST_VIEWS:
        for view in get_children():
            if view is Viewport and not view.is_queued_for_deletion():
                _early.append(view.get_viewport_rid())
                VisualServer.viewport_set_active(_early.back(), false)
    @end


func _size_of(size, pixels):
    if size.has("width"):
        return Vector2(size.width, size.height)
    var share = size.rows / pixels.y if size.has("rows") else 1.0 / size.divisor
    return Vector2(max(round(pixels.x * share), 2), max(round(pixels.y * share), 2))


func _resize(view, pixels):
    @if godot4
    if view.size != Vector2i(pixels):
    @else
    if view.size != pixels:
    @end
        view.size = pixels


# Points the viewports where the game's camera looks, and returns what the shaders know of it.
func _follow(host, camera, pixels):
    var pose = camera.get_camera_transform()
    @if godot4
    RenderingServer.viewport_attach_camera(_picture.get_viewport_rid(), camera.get_camera_rid())
    for key in ["msaa_3d", "screen_space_aa", "use_taa", "positional_shadow_atlas_size", "mesh_lod_threshold"]:
    @else
    VisualServer.viewport_attach_camera(_picture.get_viewport_rid(), camera.get_camera_rid())
    for key in ["msaa", "shadow_atlas_size"]:
    @end
        if _picture.get(key) != host.get(key):
            _picture.set(key, host.get(key))
    if _depth:
        _resize(_depth.get_viewport(), pixels)
        _depth.global_transform = pose
        _depth.cull_mask = camera.cull_mask | DEPTH_LAYER
        for key in ["projection", "keep_aspect", "fov", "size", "near", "far", "frustum_offset"]:
            _depth.set(key, camera.get(key))
    var is_flat = camera.projection == camera.PROJECTION_ORTHOGONAL
    var extent = camera.size / 2 if is_flat else tan(camera.fov * PI / 360)
    var side = pixels.y if camera.keep_aspect == camera.KEEP_HEIGHT else pixels.x
    return {"limn_view": pose.affine_inverse(), "limn_lens": Vector3(side / pixels.x / extent, side / pixels.y / extent, float(is_flat))}


func _feed(host, camera):
    @if godot4
    var stretch = host.get_stretch_transform()
    var pixels = (host.get_visible_rect().size * stretch.get_scale()).round()
    var takes_srgb = not host.use_hdr_2d or RenderingServer.get_rendering_device() == null
    RenderingServer.viewport_set_disable_3d(host.get_viewport_rid(), true)
    @else
    var stretch = host.get_final_transform()
    var pixels = host.size
    var takes_srgb = true
    if not host.disable_3d:
        host.disable_3d = true
    @end
    if _picture.transparent_bg != host.transparent_bg:
        _picture.transparent_bg = host.transparent_bg
    _resize(_picture, pixels)
    @if godot4
    var inputs = {"limn_view": Transform3D(), "limn_lens": Vector3.ONE}
    @else
    var inputs = {"limn_view": Transform(), "limn_lens": Vector3.ONE}
    @end
    if camera:
        inputs = _follow(host, camera, pixels)
    else:
        @if godot4
        _picture.canvas_transform = stretch * host.global_canvas_transform * host.canvas_transform
        @if stack
        # The editor pans and zooms the whole canvas, and fits a cover to the game's window, not to its own view.
        var fit: Vector2 = host.get_visible_rect().size / get_child(-1).size.maxf(1.0)
        transform = host.global_canvas_transform.affine_inverse().scaled_local(fit)
        @end
        @else
        VisualServer.viewport_set_canvas_transform(_picture.get_viewport_rid(), host.find_world_2d().canvas, stretch * host.canvas_transform)
        @end
    for each in _layers:
        if is_instance_valid(each):
            @if godot4
            RenderingServer.viewport_set_canvas_transform(_picture.get_viewport_rid(), each.get_canvas(), stretch * host.global_canvas_transform * each.get_final_transform())
            @else
            VisualServer.viewport_set_canvas_transform(_picture.get_viewport_rid(), each.get_canvas(), stretch * each.transform)
            @end
    inputs.limn_screen_size = pixels
    for step in _steps:
        for key in step.effect.VALUES:
            @if godot4
            _put(step.material, key, step.effect.material.get_shader_parameter(key))
            @else
            _put(step.material, key, step.effect.material.get_shader_param(key))
            @end
        for key in inputs:
            _put(step.material, key, inputs[key])
        if step.view:
            _resize(step.view, _size_of(step.size, pixels))
        else:
            _put(step.material, "limn_writes_srgb", takes_srgb)
