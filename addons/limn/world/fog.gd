@tool
extends RefCounted
## The weather's fog. It is Godot's own, so that it covers the game's materials and limn's alike.
## It goes straight to the renderer, which leaves the game's Environment as it was saved.

const THICKNESS := log(256.0) # density times distance, where less than one level of 256 gets through
const SKY_FOG := &"limn_sky_fog" # on the tree, for what water mirrors

var _fogged: Environment


## Lays fog over what a viewport shows, unless [param reach] is 0. The colour's alpha is its share of the sky.
## Returns the reach of whichever fog is then there, or 0.
func spread(viewport: Viewport, reach: float, color: Color) -> float:
	var world := viewport.find_world_3d()
	var environment := world.environment if world.environment != null else world.fallback_environment
	var camera := viewport.get_camera_3d()
	if camera != null and camera.environment != null and not Engine.is_editor_hint():
		environment = camera.environment
	if reach <= 0.0:
		lift()
		return _own_reach(environment)
	if environment == null:
		environment = Environment.new()
		world.fallback_environment = environment
	if environment != _fogged:
		lift()
	_fogged = environment
	RenderingServer.environment_set_fog(environment.get_rid(), true, Color(color, 1.0), 1.0, 0.0, THICKNESS / reach, 0.0, 0.0, 0.0, color.a)
	Engine.get_main_loop().set_meta(SKY_FOG, color.srgb_to_linear())
	return reach


func lift() -> void:
	if _fogged != null:
		_fogged.fog_enabled = _fogged.fog_enabled # which sends all of its own settings again
		_fogged = null
		Engine.get_main_loop().remove_meta(SKY_FOG)


static func _own_reach(environment: Environment) -> float:
	if environment == null or not environment.fog_enabled or environment.fog_density <= 0.0:
		return 0.0
	return environment.fog_depth_end if environment.fog_mode == Environment.FOG_MODE_DEPTH else THICKNESS / environment.fog_density
