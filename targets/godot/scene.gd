@@tool
# Part of ${name}.tscn. Exported by limn.
# You may use and change this file with no conditions.
extends Node3D
@if plays_once

## Emitted when the last particle and the flash are over.
signal finished

## Plays as soon as it is added to the tree.
@@export var autoplay := true
@@export_tool_button("Play", "Play") var _play_button: Callable = play

var playing: bool:
    get:
        return _left > 0.0

var _left := 0.0 # seconds
@end
@if liquid

var _waters: Array[MeshInstance3D] = []
@end


func _ready() -> void:
    @if liquid
    for child: Node in get_children():
        var mesh := child as MeshInstance3D
        if mesh != null and mesh.material_override != null and mesh.material_override.has_method(&"height_at"):
            _waters.append(mesh)
            if not Engine.is_editor_hint():
                mesh.material_override.call_deferred(&"follow", get_viewport())
    @end
    @if plays_once
    if autoplay or playing or Engine.is_editor_hint():
        play()
    else:
        _start_parts(false)
        set_process(false)
    @end
@if plays_once


func _process(delta: float) -> void:
    _left -= delta
    if not playing:
        set_process(false)
        finished.emit()


## Plays it from the start, even if it is playing.
func play() -> void:
    _left = _start_parts(true) if is_inside_tree() else INF
    set_process(true)


# Starts or silences each part that plays once. Returns the seconds that the longest lasts.
func _start_parts(on: bool) -> float:
    var longest := 0.0
    for emitter: GPUParticles3D in find_children("*", "GPUParticles3D", false):
        if emitter.one_shot:
            longest = maxf(longest, emitter.lifetime / maxf(emitter.speed_scale, 0.001))
            if on:
                emitter.restart()
            emitter.emitting = on
    for player: AnimationPlayer in find_children("flicker", "AnimationPlayer"):
        var flash := player.get_animation(&"flicker")
        if flash.loop_mode == Animation.LOOP_NONE:
            longest = maxf(longest, flash.length)
            player.play(&"flicker")
            player.seek(0.0 if on else flash.length, true)
    return longest
@end
@if liquid


## The height of the water's surface over a point in the world. Of several waters, the nearest answers.
func height_at(point: Vector3) -> float:
    var height := -INF
    var nearest := INF
    for water: MeshInstance3D in _waters:
        var box := water.global_transform * water.get_aabb()
        var away := point.distance_to(point.clamp(box.position, box.end))
        if away < nearest:
            nearest = away
            height = water.material_override.call(&"height_at", Vector3(point.x, box.end.y, point.z), water.global_transform)
    return height
@end
