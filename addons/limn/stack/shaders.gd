@tool
extends Resource
## The shaders for one list of effects on one kind of surface.
##
## The editor composes them and saves them in res://limn/stacks. They hold no values, so all like stacks share them.

## What the composer was asked for, as JSON; and a hash of that, the project's own effects and the composer.
@export_storage var recipe: String
@export_storage var made_from: String
## Its next passes are hulls.
@export_storage var material: ShaderMaterial
## The value of each of a stack's properties until it is set.
@export_storage var defaults: Dictionary
## The uniform of each property that has one. Those in `optional` also have a uniform that says whether they are set.
@export_storage var uniforms: Dictionary
@export_storage var optional: PackedStringArray
## The properties that are built into the shaders.
@export_storage var fixed: PackedStringArray
## For each uniform that is copied from the node's own material, the name that it has there.
@export_storage var copied: Dictionary
## For a screen effect: the script that draws it, and what that needs to know.
@export_storage var screen: Dictionary
## What the composer had to leave out.
@export_storage var warnings: PackedStringArray


## New materials for one surface, each the next pass of the one before.
func instantiate() -> Array[ShaderMaterial]:
	var made: Array[ShaderMaterial] = []
	var model := material
	while model:
		var copy := model.duplicate() as ShaderMaterial
		if not made.is_empty():
			made[-1].next_pass = copy
		made.append(copy)
		model = model.next_pass as ShaderMaterial
	return made


## Gives the value of one of a stack's properties to a material from instantiate(). Null unsets it.
func put(worn: ShaderMaterial, property: String, value: Variant) -> void:
	if not uniforms.has(property):
		return
	var uniform: String = uniforms[property]
	if property in optional:
		worn.set_shader_parameter(uniform + "_given", value != null)
	if value == null:
		value = material.get_shader_parameter(uniform)
	elif value is Color and screen: # whose shaders take linear light
		var light := (value as Color).srgb_to_linear()
		value = Vector4(light.r, light.g, light.b, light.a)
	worn.set_shader_parameter(uniform, value)
