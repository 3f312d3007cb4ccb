@if grows
@@tool
@if stack
# Part of a LimnStack's material. Exported by limn.
@else
# Part of ${name}.tres. Exported by limn; see ${name}.md.
@end
# You may use and change this file with no conditions.
extends ShaderMaterial
## Tells the shader how far to grow a quad, since Godot tells a vertex neither its sprite's size nor its flips.
##
## Each node that has this material is measured when it is redrawn. The shader gets the most that any has needed.

@if !stack
const WATCHER := &"limn_sprite_watcher"
@end
const USUAL_SIZE := 64.0 # of a node that cannot be measured, and the least that any may draw outside itself

var _frame := Vector2.ZERO # the most texels in a frame
var _stretch := 0.0 # the most pixels in a texel
var _flipped := Vector2.ZERO # on each axis, the most pixels across a node that is flipped on it
var _off_origin := Vector2.ZERO # 1 on each axis where a node's origin may be outside it


@if !stack
func _init() -> void:
    _watch_tree.call_deferred(get_script())


@end
## Makes room for a node that draws `frame` texels within `rect`. It may leave part of that empty, unless it `fills` it.
func limn_make_room(rect: Rect2, frame: Vector2, stretch: float, flips: Vector2, fills: bool) -> void:
    var before: Array = [_frame, _stretch, _flipped, _off_origin]
    _frame = _frame.max(frame)
    _stretch = maxf(_stretch, stretch)
    _flipped = _flipped.max(flips * rect.size)
    var crossing := Vector2.ZERO
    for axis: int in 2:
        if not fills or rect.position[axis] > -1.0 or rect.end[axis] < 1.0:
            _off_origin[axis] = 1.0
        crossing[axis] = _flipped[axis] if _off_origin[axis] > 0.0 else -1.0
    if before != [_frame, _stretch, _flipped, _off_origin]:
        # Given straight to the renderer, they are never saved with the material.
        RenderingServer.material_set_param(get_rid(), &"limn_largest", Vector3(_frame.x, _frame.y, _stretch))
        RenderingServer.material_set_param(get_rid(), &"limn_crossing", crossing)


@if !stack
# One script watches for all of limn's materials, and the tree keeps it loaded.
static func _watch_tree(watcher: Script) -> void:
    var tree := Engine.get_main_loop() as SceneTree
    if tree == null or tree.has_meta(WATCHER):
        return
    tree.set_meta(WATCHER, watcher)
    tree.node_added.connect(_watch)
    for node: Node in tree.root.find_children("*", "CanvasItem", true, false):
        _watch(node)


static func _watch(node: Node) -> void:
    var item := node as CanvasItem
    if item == null:
        return
    if not item.property_list_changed.is_connected(_check_family): # which a new material sets off
        item.property_list_changed.connect(_check_family.bind(item))
    _check(item)


static func _check_family(item: CanvasItem) -> void:
    _check(item)
    for child: Node in item.get_children():
        if child is CanvasItem and (child as CanvasItem).use_parent_material:
            _check_family(child as CanvasItem)


static func _material_of(item: CanvasItem) -> Material:
    while item.use_parent_material and item.get_parent() is CanvasItem:
        item = item.get_parent() as CanvasItem
    return item.material if item.material and item.material.has_method(&"limn_make_room") else null


static func _check(item: CanvasItem) -> void:
    var worn := _material_of(item)
    var was_worn := item.draw.is_connected(_check)
    if worn:
        if not was_worn:
            item.draw.connect(_check.bind(item))
        limn_measure(item, worn)
    elif was_worn:
        item.draw.disconnect(_check)
        if item is Sprite2D or item is AnimatedSprite2D:
            RenderingServer.canvas_item_set_custom_rect(item.get_canvas_item(), false)


@end
static func limn_measure(item: CanvasItem, worn: Material) -> void:
    var texture := _texture_of(item)
    if texture == null:
        if not (item is Sprite2D or item is AnimatedSprite2D or item is TextureRect):
            var size := (item as Control).size.maxf(USUAL_SIZE) if item is Control else Vector2.ONE * USUAL_SIZE
            worn.call(&"limn_make_room", Rect2(Vector2.ZERO, size), size, 1.0, Vector2.ONE, false)
        return
    var frame := texture.get_size().maxf(1.0)
    var rect := Rect2(Vector2.ZERO, frame)
    var stretch := 1.0
    var flips := Vector2(1.0 if item.get(&"flip_h") else 0.0, 1.0 if item.get(&"flip_v") else 0.0)
    if item is Sprite2D:
        rect = (item as Sprite2D).get_rect()
        flips = flips.max(-rect.size.sign()) # a region can be given back to front
        rect = rect.abs()
        frame = rect.size
    elif item is AnimatedSprite2D:
        var sprite := item as AnimatedSprite2D
        rect.position = sprite.offset - (frame / 2.0 if sprite.centered else Vector2.ZERO)
    else:
        var size := (item as Control).size
        var mode: int = item.get(&"stretch_mode")
        if mode == TextureRect.STRETCH_TILE:
            frame = frame.max(size)
        elif mode != TextureRect.STRETCH_KEEP and mode != TextureRect.STRETCH_KEEP_CENTERED:
            stretch = maxf(size.x / frame.x, size.y / frame.y)
        rect.size = size.max(frame * stretch)
    var is_trimmed := texture is AtlasTexture and (texture as AtlasTexture).margin != Rect2()
    worn.call(&"limn_make_room", rect, frame, stretch, flips, not is_trimmed)
    if not (item is Control and (item as Control).clip_contents): # or it would go when its frame left the screen
        var reach := maxf(maxf(frame.x, frame.y), USUAL_SIZE) * stretch
        RenderingServer.canvas_item_set_custom_rect(item.get_canvas_item(), true, rect.grow(reach))


static func _texture_of(item: CanvasItem) -> Texture2D:
    if item is Sprite2D or item is TextureRect:
        return item.get(&"texture")
    if item is TextureButton: # which numbers its stretch modes as a TextureRect does
        return (item as TextureButton).texture_normal
    var sprite := item as AnimatedSprite2D
    if sprite and sprite.sprite_frames and sprite.sprite_frames.has_animation(sprite.animation):
        return sprite.sprite_frames.get_frame_texture(sprite.animation, sprite.frame)
    return null
@end
