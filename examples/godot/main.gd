extends Node3D
## Walk with WASD or the arrows. Space dissolves, F throws, Q and E turn the wind, Z and X set its speed, G is fog.

const Hero := preload("hero.gd")
const CAMERA_OFFSET := Vector3(1.4, 2.5, 5.2)
const THROW := 6.0 # metres

@export var blast: PackedScene

@onready var _hero: Hero = $Hero
@onready var _stack: LimnStack = $Hero/Body/Stack
@onready var _weather: LimnWeather = $Weather
@onready var _camera: Camera3D = $Camera

var _is_gone := false
var _fading: Tween


func _ready() -> void:
	($Lakeside/land_0 as MeshInstance3D).create_trimesh_collision()
	_hero.stepped.connect(func(place: Vector3) -> void: _weather.add_gust(place, 1.5, 0.5, 3.0))
	_camera.position = _hero.position + CAMERA_OFFSET
	await get_tree().physics_frame
	($Campfire as Node3D).position = _surface_at(($Campfire as Node3D).position)


func _process(delta: float) -> void:
	_camera.position = _camera.position.lerp(_hero.position.max(Vector3(-INF, 0.0, -INF)) + CAMERA_OFFSET, 1.0 - exp(-4.0 * delta))
	($Help/Wind as Label).text = "Wind %.0f m/s" % _weather.wind.length()


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_SPACE:
			_dissolve()
		KEY_F:
			_throw()
		KEY_Q:
			_weather.wind_direction = _weather.wind_direction.rotated(Vector3.UP, PI / 3.0)
		KEY_E:
			_weather.wind_direction = _weather.wind_direction.rotated(Vector3.UP, -PI / 3.0)
		KEY_Z:
			_weather.wind_speed = maxf(_weather.wind_speed - 3.0, 0.0)
		KEY_X:
			_weather.wind_speed = minf(_weather.wind_speed + 3.0, 15.0)
		KEY_G:
			_weather.fog_reach = 0.0 if _weather.fog_reach > 0.0 else 110.0


func _dissolve() -> void:
	_is_gone = not _is_gone
	if _fading != null:
		_fading.kill()
	_fading = create_tween()
	_fading.tween_property(_stack, "dissolve_progress", float(_is_gone), 1.4)


func _throw() -> void:
	var from := _hero.position + Vector3.UP * 1.3
	var to := _surface_at(_hero.position + _hero.facing() * THROW)
	var bomb := ($Bomb as Node3D).duplicate() as Node3D
	bomb.position = from
	bomb.show()
	add_child(bomb)
	_hero.swing()
	var fly := func(share: float) -> void: bomb.position = from.lerp(to, share) + Vector3.UP * 5.0 * share * (1.0 - share)
	await create_tween().tween_method(fly, 0.0, 1.0, 0.7).finished
	bomb.queue_free()
	var explosion := blast.instantiate() as Node3D
	explosion.position = to
	explosion.scale = Vector3.ONE * 0.75
	explosion.connect(&"finished", explosion.queue_free)
	add_child(explosion)
	_weather.add_gust(to, 8.0, 2.0, 3.0)


# The ground or the water, whichever is higher.
func _surface_at(point: Vector3) -> Vector3:
	var ray := PhysicsRayQueryParameters3D.create(point + Vector3.UP * 20.0, point + Vector3.DOWN * 20.0, 1, [_hero.get_rid()])
	var ground: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray).get("position", point)
	return Vector3(point.x, maxf(ground.y, $Lakeside.call(&"height_at", point)), point.z)
