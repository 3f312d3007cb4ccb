@tool
extends Node
## Keeps each stack's shaders in step with its effects. Stacks reach it through a group, as a game has no such node.

const Assembly := preload("assembly.gd")
const Catalogue := preload("catalogue.gd")
const Composer := preload("composer.gd")
const Recipe := preload("recipe.gd")
const Shaders := preload("../stack/shaders.gd")
const Store := preload("store.gd")

const OWN_EFFECT_FILE := "res://addons/limn/editor/effects/godot.glsl"

var catalogue := Catalogue.new()

var _store := Store.new()
var _own_effect := {"file": OWN_EFFECT_FILE, "text": FileAccess.get_file_as_string(OWN_EFFECT_FILE).replace("\r\n", "\n")}
var _failures: Dictionary[String, String] # by what they were made from
var _may_have_litter := true


func _ready() -> void:
	add_to_group(LimnStack.COMPOSING_GROUP)
	catalogue.changed.connect(_renew_all, CONNECT_DEFERRED)
	add_child(catalogue)


## After a mistake the stack keeps the shaders that it has.
func compose(stack: LimnStack) -> void:
	if not catalogue.is_ready():
		return
	var needs := stack.needs()
	var wanted := {}
	var errors: PackedStringArray = []
	var warnings := stack.losses() if stack.effects else PackedStringArray()
	for effect: String in catalogue.doubles:
		if effect in stack.effects:
			warnings.append("%s is not used, as %s has the same name." % [catalogue.doubles[effect], catalogue.sources[effect].file])
	for kind: String in needs:
		var shaders := _store.shaders_of(JSON.stringify(Recipe.make(stack, kind, needs[kind], catalogue)))
		var error := _renew(shaders)
		if error and not error in errors:
			errors.append(error)
		for warning: String in shaders.warnings:
			if not warning in warnings:
				warnings.append(warning)
		wanted[kind] = shaders
	var is_new := errors.is_empty() and wanted != stack.shaders
	if is_new:
		_replace(stack, wanted)
	if is_new or errors != stack.errors or warnings != stack.warnings:
		stack.errors = errors
		stack.warnings = warnings
		stack.update_configuration_warnings()
		stack.revised.emit()


func save(stack: LimnStack) -> void:
	for shaders: Shaders in stack.shaders.values():
		_store.save(shaders, false)


func sweep() -> void:
	if _may_have_litter:
		_store.sweep()
	_may_have_litter = false


func _replace(stack: LimnStack, wanted: Dictionary) -> void:
	# No edit to this scene is behind a new kind of surface if, say, its model was imported again.
	if stack.shaders and wanted.keys().any(func(kind: String) -> bool: return not stack.shaders.has(kind) and not kind.begins_with("screen")):
		EditorInterface.mark_scene_as_unsaved()
	wanted.sort()
	stack.shaders = wanted
	_may_have_litter = true


# An effect's file or the add-on has changed. Scenes that are not open get the new shaders too.
func _renew_all() -> void:
	for shaders: Shaders in _store.saved_shaders():
		_renew(shaders)
	get_tree().call_group(LimnStack.GROUP, &"refresh")


# Returns what is wrong, if anything is.
func _renew(shaders: Shaders) -> String:
	var recipe: Dictionary = JSON.parse_string(shaders.recipe)
	var sources := {}
	for layer: String in recipe.layers:
		var effect := Catalogue.name_of(layer)
		if layer.is_empty():
			sources[Recipe.OWN_EFFECT] = _own_effect
		elif catalogue.sources.has(effect):
			sources[effect] = catalogue.sources[effect]
	var texts := sources.values().map(func(source: Dictionary) -> String: return source.text)
	var made_from := JSON.stringify([shaders.recipe, texts, catalogue.version]).md5_text()
	if shaders.made_from == made_from:
		return ""
	if _failures.has(made_from):
		return _failures[made_from]
	var answer := Composer.ask((recipe.request as Dictionary).merged({"sources": sources, "known": _store.known_textures()}))
	if answer.has("error"):
		_failures[made_from] = answer.error
		return answer.error
	Assembly.new(answer, _store).fill(shaders, recipe, catalogue)
	shaders.made_from = made_from
	if not shaders.is_built_in():
		_store.save(shaders, true)
	return ""
