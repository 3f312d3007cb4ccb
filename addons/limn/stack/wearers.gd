@tool
extends RefCounted
## Finds the nodes that a stack dresses.

const Coat := preload("coat.gd")
const ControlCoat := preload("control_coat.gd")
const MeshCoat := preload("mesh_coat.gd")
const SpriteCoat := preload("sprite_coat.gd")
const Sprite3DCoat := preload("sprite_3d_coat.gd")


static func is_wearer(node: Node) -> bool:
	return node is Control or SpriteCoat.fits(node) or node is SpriteBase3D or node is MeshInstance3D or node is MultiMeshInstance3D


## Whether a stack under the node would have anything to dress.
static func has_wearers(node: Node) -> bool:
	return is_wearer(node) or (node is Node2D or node is Node3D) and node.get_children().any(has_wearers)


static func stack_of(node: Node) -> Node:
	for child: Node in node.get_children():
		if child.has_method(&"dresses_parent") and child.call(&"dresses_parent"):
			return child
	return null


## Also adds to `branches` the nodes whose children it looked through.
static func find(root: Node, branches: Array[Node]) -> Array[Node]:
	var nodes: Array[Node] = []
	if is_wearer(root):
		nodes.append(root)
	elif root is Node2D or root is Node3D:
		_gather(root, nodes, branches)
	return nodes


static func bounds_of(root: Node, nodes: Array[Node]) -> AABB:
	var whole := AABB()
	for node: Node in nodes:
		if node is MeshInstance3D and (node as MeshInstance3D).mesh:
			var box := _within(root, node) * (node as MeshInstance3D).mesh.get_aabb()
			whole = whole.merge(box) if whole.has_surface() else box
	return whole


static func coats_for(root: Node, nodes: Array[Node], whole: AABB) -> Array[Coat]:
	var coats: Array[Coat] = []
	for node: Node in nodes:
		coats.append(_coat_for(node, root, whole))
	return coats


# A node that has a stack of its own keeps to that. A label over a character's head is no part of it.
static func _gather(branch: Node, nodes: Array[Node], branches: Array[Node]) -> void:
	branches.append(branch)
	for child: Node in branch.get_children():
		if not (child is Node2D and branch is Node2D or child is Node3D and branch is Node3D):
			continue
		if stack_of(child):
			branches.append(child)
			continue
		if is_wearer(child):
			nodes.append(child)
		_gather(child, nodes, branches)


static func _within(root: Node, node: Node) -> Transform3D:
	return Transform3D() if node == root else _within(root, node.get_parent()) * (node as Node3D).transform


# The parts of a model are measured together, so that an effect crosses them as one thing.
static func _coat_for(node: Node, root: Node, whole: AABB) -> Coat:
	if SpriteCoat.fits(node):
		return SpriteCoat.new(node)
	if node is Control:
		return ControlCoat.new(node)
	if node is SpriteBase3D:
		return Sprite3DCoat.new(node)
	var coat := MeshCoat.new(node)
	if node is MeshInstance3D and _within(root, node).basis.determinant() != 0.0:
		coat.box = _within(root, node).affine_inverse() * whole
	return coat
