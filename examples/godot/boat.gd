@tool
extends MeshInstance3D
## A moored boat. It rides on four heights of the water, and its sail swings with the wind.

const LENGTH := 2.8
const BEAM := 1.15
const RIBS := 14
const PLANKS: Array[Color] = [Color("6b4526"), Color("7d5430"), Color("8f6339"), Color("f0e6d0"), Color("2f6f8f")]

@export var water: Node3D
@export var weather: LimnWeather


func _ready() -> void:
	var hull := SurfaceTool.new()
	hull.begin(Mesh.PRIMITIVE_TRIANGLES)
	for side: float in [-1.0, 1.0]:
		for plank: int in PLANKS.size():
			hull.set_color(PLANKS[plank])
			hull.set_smooth_group(plank)
			for rib: int in RIBS:
				for corner: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 0), Vector2i(1, 1), Vector2i(0, 1)]:
					var step := corner if side > 0.0 else Vector2i(corner.y, corner.x)
					hull.add_vertex(_hull_point(rib + step.x, plank + step.y) * Vector3(side, 1.0, 1.0))
	hull.generate_normals()
	mesh = hull.commit()


func _process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	var heading := Basis(Vector3.UP, rotation.y)
	var bow := _height(heading * Vector3.FORWARD)
	var stern := _height(heading * Vector3.BACK)
	var port := _height(heading * Vector3.LEFT * 0.6)
	var starboard := _height(heading * Vector3.RIGHT * 0.6)
	var wind := heading.inverse() * weather.wind
	position.y = (bow + stern + port + starboard) / 4.0
	rotation.x = atan2(bow - stern, 2.0)
	rotation.z = atan2(starboard - port, 1.2) - wind.x * 0.012
	var rig := $Rig as Node3D
	rig.rotation.y = lerp_angle(rig.rotation.y, atan2(wind.x, wind.z), minf(0.5 * wind.length() * delta, 1.0))


func _height(offset: Vector3) -> float:
	return water.call(&"height_at", global_position + offset)


# The first plank is the floor, which lies above the waterline.
static func _hull_point(rib: int, seam: int) -> Vector3:
	var along := 2.0 * rib / RIBS - 1.0
	var up := float(seam) / PLANKS.size()
	if seam == 0:
		return Vector3(0.0, 0.1, along * LENGTH * 0.42)
	var width := (1.0 - pow(absf(along), 2.6)) * BEAM * 0.5 * (0.45 + 0.55 * sqrt(up))
	return Vector3(width, lerpf(-0.22, 0.36 + 0.2 * along * along, up), along * LENGTH * lerpf(0.4, 0.5, up))
