@tool
@icon("weather.svg")
class_name LimnWeather
extends Node
## Feeds the wind, gusts, the player and fog to every limn material in the tree. One is enough.

const Materials := preload("materials.gd")
const Fog := preload("fog.gd")
const GUSTS := 8 # that a shader has room for
const LINGER := 10.0 # seconds for which a spent gust is kept, since the particles that it moved stay moved

@export_group("Wind", "wind_")
## The way that the wind blows.
@export var wind_direction := Vector3(1.0, 0.0, 0.3)
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:m/s") var wind_speed := 3.0
## How long the old wind's waves take to give way to the new one's.
@export_range(0.1, 10.0, 0.1, "or_greater", "suffix:s") var wind_change_time := 1.5

@export_group("Fog", "fog_")
## The distance at which fog hides everything. At 0, the environment's own fog stays as it is.
@export_range(0.0, 1000.0, 0.1, "or_greater", "suffix:m") var fog_reach := 0.0
@export_color_no_alpha var fog_color := Color(0.66, 0.71, 0.76)
## How much of the sky it hides.
@export_range(0.0, 1.0) var fog_over_sky := 0.8

@export_group("")
## A [Node3D] or [Node2D] at the player's feet. Plants part round it.
@export var player: Node

## The wind's velocity as it is drawn now, part of the way through any change.
var wind: Vector3:
	get:
		return (_xyz(_wind) * _wind.w).lerp(_xyz(_old_wind) * _old_wind.w, _old_share)

var _materials := Materials.new()
var _fog := Fog.new()
var _wind := Vector4.ZERO # direction, then speed
var _old_wind := Vector4.ZERO
var _old_share := 0.0
var _gusts: Array[Gust] = []


class Gust:
	var place: Variant # a Vector3 in metres, or a Vector2 in pixels
	var shape: Vector3 # duration, radius and strength
	var age := 0.0 # 1 as it ends


func _enter_tree() -> void:
	_materials.watch(get_tree())
	RenderingServer.frame_pre_draw.connect(_feed)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_feed)
	_gusts.clear()
	_feed_gusts()
	_materials.give(&"limn_player", Vector4.ZERO)
	_materials.give(&"limn_fog_reach", 0.0)
	_materials.stop()
	_fog.lift()


func _process(delta: float) -> void:
	_old_share = maxf(_old_share - delta / maxf(wind_change_time, 0.001), 0.0)
	for gust: Gust in _gusts:
		gust.age += delta / gust.shape.x
	while not _gusts.is_empty() and (_gusts[0].age - 1.0) * _gusts[0].shape.x > LINGER:
		_gusts.pop_front()
	if DisplayServer.get_name() == "headless": # which draws no frames, but may float boats
		_feed()


## Starts a gust that spreads from [param place]: a [Vector3], or in 2D a [Vector2]. The radius is in metres.
## For a footstep, try a radius of 1.5 and a strength of 0.5. A ninth gust ends the most spent.
func add_gust(place: Variant, radius := 3.0, strength := 1.0, duration := 4.0) -> void:
	if not (place is Vector3 or place is Vector2) or radius <= 0.0 or duration <= 0.0:
		push_error("A gust needs a Vector3 or Vector2 place, and a radius and duration above 0.")
		return
	if _gusts.size() == GUSTS:
		_gusts.erase(_gusts.reduce(func(most: Gust, other: Gust) -> Gust: return other if other.age > most.age else most))
	var gust := Gust.new()
	gust.place = place
	gust.shape = Vector3(duration, radius, strength)
	_gusts.append(gust)


static func _xyz(vector: Vector4) -> Vector3:
	return Vector3(vector.x, vector.y, vector.z)


func _feed() -> void:
	_feed_wind()
	_feed_gusts()
	if is_instance_valid(player) and player.is_inside_tree() and (player is Node3D or player is Node2D):
		_materials.give_place(&"limn_player", player.get(&"global_position"), 1.0)
	else:
		_materials.give(&"limn_player", Vector4.ZERO)
	_materials.give(&"limn_fog_reach", _fog.spread(get_viewport(), fog_reach, Color(fog_color, fog_over_sky)))
	_materials.find_more()


# A change starts only once the last is over, since altering a wind that shows would make it jump.
func _feed_wind() -> void:
	var way := wind_direction.normalized() if wind_direction.length_squared() > 0.0 else Vector3.RIGHT
	var wanted := Vector4(way.x, way.y, way.z, maxf(wind_speed, 0.0))
	if _old_share == 0.0 and wanted != _wind:
		_old_share = 1.0 if _wind != Vector4.ZERO else 0.0
		_old_wind = _wind
		_wind = wanted
	var air := wind
	_materials.give(&"limn_wind_direction", _xyz(_wind))
	_materials.give(&"limn_wind_speed", _wind.w)
	_materials.give(&"limn_old_wind", _old_wind)
	_materials.give(&"limn_old_wind_share", _old_share)
	_materials.give(&"limn_air", Vector4(air.x, air.y, air.z, 1.0))
	_materials.give(&"limn_downwind", _xyz(_wind).lerp(_xyz(_old_wind), _old_share))


func _feed_gusts() -> void:
	var rows := PackedVector4Array() # for particles
	for index: int in GUSTS:
		var gust := _gusts[index] if index < _gusts.size() else null
		if gust == null or gust.age >= 1.0:
			_materials.give("limn_gust%d" % index, Vector4(0.0, 0.0, 0.0, 1.0))
		else:
			_materials.give_place("limn_gust%d" % index, gust.place, gust.age)
			_materials.give("limn_gust%d_shape" % index, gust.shape)
		if gust != null and gust.place is Vector3:
			var place: Vector3 = gust.place
			rows.append(Vector4(place.x, place.y, place.z, gust.shape.y))
			rows.append(Vector4(gust.age, gust.shape.x, gust.shape.z, 0.0))
	_materials.give(&"limn_gust_count", rows.size() >> 1)
	_materials.give(&"limn_gust_rows", rows)
