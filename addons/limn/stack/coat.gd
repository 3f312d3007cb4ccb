@tool
extends RefCounted
## Puts a stack's materials on one node. It tells only the RenderingServer, so the node itself stays as it was.

const Shaders := preload("shaders.gd")

## For each surface, words that say which shaders it needs; or "" if it can take none.
var kinds: PackedStringArray


## `passes` are a material and then its hulls.
func wear(_surface: int, _passes: Array[ShaderMaterial], _shaders: Shaders) -> void:
	pass


func take_off() -> void:
	pass


## Passes on what has changed in the node. Returns false if it needs a new coat.
func follow() -> bool:
	return true


func losses() -> PackedStringArray:
	return []
