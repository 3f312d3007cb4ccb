@tool
@icon("stack.svg")
class_name LimnStack
extends Node
## Stacks effects on its parent: a sprite, a control, a mesh, or all the sprites or meshes below it.
##
## Each parameter is a property, such as [code]dissolve_progress[/code], which a script, a [Tween] or an
## [AnimationPlayer] can change. Null returns one to its default. The parent's own properties are never changed.

## Emitted when [method materials] has new materials.
signal dressed
## Emitted in the editor when the effects, their options or the problems have changed.
signal revised

const GROUP := &"limn_stacks"
const COMPOSING_GROUP := &"limn_composing"
## A surface never wears the shaders of one that differs from it in these.
const DECISIVE: PackedStringArray = ["transparency", "blend_mode", "shading_mode", "billboard_mode", "add", "unshaded"]
const Coat := preload("coat.gd")
const Shaders := preload("shaders.gd")
const Wearers := preload("wearers.gd")

## Turn it off to draw the parent as it is without effects.
@export var active := true:
	set(value):
		active = value
		_is_stale = true
## From 0 to 1, it picks the patterns that differ between copies. Below 0, each copy has its own.
@export_range(-1.0, 1.0, 0.001) var variation := -1.0:
	set(value):
		variation = value
		_put_variation()
## The effects in order. A second "flow" is "flow#2", and its properties start with [code]flow_2_[/code].
@export_storage var effects: PackedStringArray:
	set(value):
		effects = value
		_needs_composing = true
## The shaders for each kind of surface. The editor keeps it up to date.
@export_storage var shaders: Dictionary:
	set(value):
		shaders = {}
		for kind: String in value:
			if value[kind]: # or its file was lost
				shaders[kind] = value[kind]
		_is_stale = true

## What the editor found wrong, and what it had to leave out.
var errors: PackedStringArray
var warnings: PackedStringArray

var _values: Dictionary[String, Variant]
var _coats: Array[Coat]
var _branches: Array[Node] # whose children are watched
var _worn: Dictionary[ShaderMaterial, Shaders]
var _seed := -1.0
var _bounds: AABB
var _warned: PackedStringArray
var _is_stale := true
var _needs_composing := true


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(GROUP)
			_is_stale = true
			_each_frame().connect(follow)
		NOTIFICATION_READY:
			if not Engine.is_editor_hint():
				follow()
		NOTIFICATION_EXIT_TREE:
			_each_frame().disconnect(follow)
			_undress()
		NOTIFICATION_EDITOR_PRE_SAVE:
			if is_inside_tree():
				follow()
			(Engine.get_main_loop() as SceneTree).call_group(COMPOSING_GROUP, &"save", self)


func _set(property: StringName, value: Variant) -> bool:
	if not is_parameter(property):
		return false
	if _worn and not Engine.is_editor_hint() and not _accepts(property, value):
		return false
	var before: Variant = _values.get(property)
	if value == null:
		_values.erase(property)
	else:
		_values[property] = value
	for worn: ShaderMaterial in _worn:
		_worn[worn].put(worn, property, value)
	if Engine.is_editor_hint():
		_needs_composing = true
	elif _worn and not is_same(before, value) and _is_fixed(property):
		push_warning("%s: %s is built into the shader, so only the editor can change it." % [get_path(), property])
	return true


func _get(property: StringName) -> Variant:
	return _values[property] if _values.has(property) else _default_of(property)


func _get_property_list() -> Array[Dictionary]:
	var all: Dictionary = _values.duplicate()
	for each: Shaders in shaders.values():
		all.merge(each.defaults)
	var names := all.keys()
	names.sort() # so that a scene's lines keep their order
	var list: Array[Dictionary] = []
	for property: String in names:
		var usage := PROPERTY_USAGE_STORAGE if _values.has(property) else PROPERTY_USAGE_NONE
		if not _is_fixed(property): # an AnimationPlayer offers these
			usage |= PROPERTY_USAGE_EDITOR
		var type := typeof(all[property]) if all[property] != null else TYPE_OBJECT
		list.append({"name": property, "type": type, "usage": usage})
	return list


func _get_configuration_warnings() -> PackedStringArray:
	return errors + warnings


## The materials that are being drawn, with those of hulls. They belong to this stack alone.
func materials() -> Array[ShaderMaterial]:
	return _worn.keys()


func is_parameter(property: String) -> bool:
	if _values.has(property):
		return true
	for effect: String in effects:
		if property.begins_with(prefix_of(effect)):
			return ClassDB.class_get_property_getter(&"Node", property).is_empty()
	return false


## The value that a property was set to, or null if it has its default.
func given(property: String) -> Variant:
	return _values.get(property)


## What the properties of one of [member effects] start with.
static func prefix_of(effect: String) -> String:
	return effect.replace("#", "_").replace("-", "_").replace(" ", "_") + "_"


## Takes up what has changed in the parent and its materials. It is called before each frame.
func follow() -> void:
	for coat: Coat in _coats:
		if not coat.follow():
			_is_stale = true
	if _is_stale:
		_undress()
		_coats = _make_coats()
	if Engine.is_editor_hint() and (_is_stale or _needs_composing):
		var before := shaders
		get_tree().call_group(COMPOSING_GROUP, &"compose", self)
		_needs_composing = false
		if not is_same(before, shaders):
			_take_off()
	if _is_stale:
		_is_stale = false
		_dress()


## Has the materials made anew before the next frame.
func refresh() -> void:
	_is_stale = true


## For the editor: each key that [member shaders] needs, and the effects that go into it.
func needs() -> Dictionary[String, PackedStringArray]:
	var needed: Dictionary[String, PackedStringArray] = {}
	var enabled := enabled_effects()
	for coat: Coat in _coats:
		for kind: String in coat.kinds:
			if kind and enabled:
				needed[kind] = enabled
	return needed


## For the editor: what the effects cannot be put on, or will change.
func losses() -> PackedStringArray:
	var all: PackedStringArray = []
	if _coats.is_empty():
		all.append("It needs a parent that is a sprite, a control or a mesh, or has some below it.")
	for coat: Coat in _coats:
		all.append_array(coat.losses())
	return all


func dresses_parent() -> bool:
	return true


func enabled_effects() -> PackedStringArray:
	return Array(effects).filter(func(effect: String) -> bool: return _values.get(prefix_of(effect) + "enabled", true))


# The editor draws only when something has changed.
func _each_frame() -> Signal:
	return get_tree().process_frame if Engine.is_editor_hint() else RenderingServer.frame_pre_draw


# In the game, where a wrong name or type is then Godot's own error.
func _accepts(property: String, value: Variant) -> bool:
	if not shaders.values().any(func(each: Shaders) -> bool: return each.defaults.has(property)):
		return property.ends_with("_enabled")
	var types: Array[int] = [typeof(value), typeof(_default_of(property))]
	return types[0] == types[1] or TYPE_NIL in types or types.all(func(type: int) -> bool: return type in [TYPE_INT, TYPE_FLOAT]) or types[0] >= TYPE_ARRAY


func _is_fixed(property: String) -> bool:
	return property.ends_with("_enabled") or shaders.values().any(func(each: Shaders) -> bool: return property in each.fixed)


func _default_of(property: String) -> Variant:
	for each: Shaders in shaders.values():
		if each.defaults.has(property):
			return each.defaults[property]
	return null


func _make_coats() -> Array[Coat]:
	var nodes := Wearers.find(get_parent(), _branches)
	var bounds := Wearers.bounds_of(get_parent(), nodes)
	# A pattern would jump if a character were measured again for each thing that it picks up.
	if Engine.is_editor_hint() or nodes.size() == 1 or absf(log(bounds.size.length() / maxf(_bounds.size.length(), 1e-6))) > log(2.0):
		_bounds = bounds
	var coats := Wearers.coats_for(get_parent(), nodes, _bounds)
	for branch: Node in _branches:
		branch.child_order_changed.connect(refresh)
	return coats


# A game cannot compose, so a surface that the editor never saw gets the shaders of the one most like it.
func _shaders_for(kind: String) -> Shaders:
	var words := kind.split(" ")
	var nearest: Shaders = null
	var least := INF
	for other: String in shaders:
		var others := other.split(" ")
		var distance := words.size() + others.size()
		for word: String in words:
			distance -= 2 * int(word in others)
		if _essence_of(others) == _essence_of(words) and distance < least:
			nearest = shaders[other]
			least = distance
	return nearest


static func _essence_of(words: PackedStringArray) -> Array:
	return [words[0]] + Array(words).filter(func(word: String) -> bool: return word.get_slice("=", 0) in DECISIVE)


func _dress() -> void:
	if shaders.is_empty() and needs() and not Engine.is_editor_hint():
		push_warning("%s has no shaders. Only the editor composes them: add its effects there, and save the scene." % get_path())
	for coat: Coat in _coats:
		for surface: int in coat.kinds.size():
			var chosen := _shaders_for(coat.kinds[surface])
			if chosen and active:
				coat.wear(surface, _instantiate(chosen), chosen)
			elif active and shaders and coat.kinds[surface] and not Engine.is_editor_hint():
				_warn_of(coat.kinds[surface])
		coat.follow()
	_put_variation()
	dressed.emit()


func _warn_of(kind: String) -> void:
	if not kind in _warned:
		_warned.append(kind)
		push_warning("%s has no shaders for a surface like \"%s\", so that is drawn without effects. In the editor, put a hidden node with such a material beside the others." % [get_path(), kind])


func _instantiate(chosen: Shaders) -> Array[ShaderMaterial]:
	var passes := chosen.instantiate()
	for worn: ShaderMaterial in passes:
		_worn[worn] = chosen
		for property: String in _values:
			chosen.put(worn, property, _values[property])
	return passes


func _put_variation() -> void:
	if _worn.is_empty():
		return
	if _seed < 0.0:
		_seed = (hash(get_path()) & 0xffff) / 65536.0
	for worn: ShaderMaterial in _worn:
		worn.set_shader_parameter(&"limn_seed", _seed if variation < 0.0 else variation)


func _take_off() -> void:
	for coat: Coat in _coats:
		coat.take_off()
	_worn.clear()


func _undress() -> void:
	_take_off()
	_coats.clear()
	for branch: Variant in _branches:
		if is_instance_valid(branch):
			(branch as Node).child_order_changed.disconnect(refresh)
	_branches.clear()
