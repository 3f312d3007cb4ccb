@tool
extends RefCounted
## Shows one effect's parameters to an inspector, and turns its changes into edits of the stack.

const Catalogue := preload("catalogue.gd")
const Edits := preload("edits.gd")
const Shaders := preload("../stack/shaders.gd")

## A tick for whether `progress` is unset.
const PLAYS := "plays_by_itself"

var _stack: LimnStack
var _prefix: String
var _params: Dictionary[String, Dictionary]
var _shown: Array


func _init(stack: LimnStack, effect: String, params: Array) -> void:
	_stack = stack
	_prefix = LimnStack.prefix_of(effect)
	for param: Dictionary in params:
		_params[param.name] = param
	follow()


## Hides the parameters that the options, or the kind of node, leave with nothing to do.
func follow() -> void:
	var shown := _params.keys().filter(_is_used)
	if shown.all(_is_always_shown): # it is switched off, or not composed
		shown = _params.keys()
	if shown != _shown:
		_shown = shown
		notify_property_list_changed()


func help_of(param: String) -> String:
	if param == PLAYS:
		return "It plays over and over, until Progress is set here, by an animation or by a script."
	if not _params.has(param):
		return ""
	return "%s\n%s%s" % [_prefix + param, _params[param].help, "" if can_animate(param) else " It cannot change while the game runs."]


func can_animate(param: String) -> bool:
	return _params.has(param) and not Catalogue.is_fixed(_params[param])


func _get_property_list() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	for param: String in _shown:
		if param == "progress" and _params[param].optional:
			list.append({"name": PLAYS, "type": TYPE_BOOL, "usage": PROPERTY_USAGE_EDITOR})
		list.append(_describe(_params[param]))
	return list


func _get(property: StringName) -> Variant:
	if not is_instance_valid(_stack):
		return null
	if property == PLAYS:
		return _stack.given(_prefix + "progress") == null
	if not _params.has(property):
		return null
	var value: Variant = _stack.given(_prefix + property)
	return Catalogue.default_of(_params[property]) if value == null else value


func _set(property: StringName, value: Variant) -> bool:
	if property == PLAYS:
		Edits.tune(_stack, _prefix + "progress", null if value else 0.0)
	elif _params.has(property):
		Edits.tune(_stack, _prefix + property, value)
	return property == PLAYS or _params.has(property)


func _property_can_revert(property: StringName) -> bool:
	return _params.has(property) and is_instance_valid(_stack) and _stack.given(_prefix + property) != null


func _property_get_revert(_property: StringName) -> Variant:
	return null


# The inspector asks for this by name. The edits belong in the scene's history, where Edits puts them.
func _dont_undo_redo() -> bool:
	return true


func _is_always_shown(param: String) -> bool:
	var about := _params[param]
	return Catalogue.is_fixed(about) or about["switch"] or about.type == "sampler2D"


func _is_used(param: String) -> bool:
	return _is_always_shown(param) or _stack.shaders.values().any(func(each: Shaders) -> bool: return each.uniforms.has(_prefix + param))


static func _describe(param: Dictionary) -> Dictionary:
	var type := typeof(Catalogue.default_of(param))
	var about := {"name": param.name, "type": type, "usage": PROPERTY_USAGE_EDITOR}
	if param.type == "sampler2D":
		about.merge({"type": TYPE_OBJECT, "hint": PROPERTY_HINT_RESOURCE_TYPE, "hint_string": "Texture2D"}, true)
	elif param.has("choices"):
		var choices := (param.choices as Array).map(func(choice: String) -> String: return choice.capitalize())
		about.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": ",".join(choices)})
	elif type == TYPE_COLOR and param.type == "vec3":
		about.hint = PROPERTY_HINT_COLOR_NO_ALPHA
	elif type != TYPE_COLOR and param.has("min"):
		var unit: String = "°" if param.unit == "degrees" else param.unit
		var step := 1.0 if type == TYPE_INT else 0.0001 if param.max - param.min < 0.5 else 0.001
		about.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": "%s,%s,%s,suffix:%s" % [param.min, param.max, step, unit]})
	return about
