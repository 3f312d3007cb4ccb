extends CharacterBody3D
## Walks, and wades as far as the waist.

signal stepped(place: Vector3)

const SPEED := 2.6
const STRIDE := 0.9 # metres from one foot's fall to the other's
const DEEPEST := -0.8
const ROAM := 18.0 # metres from the lake's middle

@onready var _body: Node3D = $Body

var _walked := 0.0 # strides
var _throwing := 0.0


func _physics_process(delta: float) -> void:
	var wish := Vector3(_held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT), 0.0, _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)).normalized()
	if wish != Vector3.ZERO:
		_body.rotation.y = lerp_angle(_body.rotation.y, atan2(-wish.x, -wish.z), 10.0 * delta)
	var outward := position.slide(Vector3.UP).normalized()
	if position.y < DEEPEST and wish.dot(outward) < 0.0 or position.length() > ROAM and wish.dot(outward) > 0.0:
		wish = wish.slide(outward)
	var level := velocity.slide(Vector3.UP).move_toward(wish * SPEED * (0.6 if position.y < -0.2 else 1.0), 14.0 * delta)
	velocity = level + Vector3.UP * (velocity.y - 9.8 * delta)
	move_and_slide()
	_stride(level.length(), delta)


func facing() -> Vector3:
	return -_body.global_basis.z


## Swings the throwing arm.
func swing() -> void:
	create_tween().tween_property(self, "_throwing", 0.0, 0.45).from(3.4).set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_SINE)


func _stride(speed: float, delta: float) -> void:
	var before := _walked
	_walked += speed * delta / STRIDE
	if floorf(_walked) > floorf(before):
		stepped.emit(position.max(Vector3(-INF, 0.0, -INF)))
	var angle := cos(_walked * PI) * 0.6 * speed / SPEED
	($Body/LeftHip as Node3D).rotation.x = angle
	($Body/RightHip as Node3D).rotation.x = -angle
	($Body/LeftShoulder as Node3D).rotation.x = -angle
	($Body/RightShoulder as Node3D).rotation.x = angle + _throwing
	_body.position.y = -0.12 * angle * angle


static func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))
