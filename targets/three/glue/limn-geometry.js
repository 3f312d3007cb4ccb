// What effects need to know of a geometry, and the attributes that they add to it for as long as they are worn.
import * as THREE from 'three';

const SAMPLED_TRIANGLES = 256;

/**
 * @typedef {THREE.BufferAttribute | THREE.InterleavedBufferAttribute} Attribute
 * @typedef {Record<'limn_mesh_size' | 'limn_mesh_sides' | 'limn_mesh_slopes', number[]>} Measures
 */

/** @type {WeakMap<THREE.BufferGeometry, { box: THREE.Box3, halfEdge: number, slope: number }>} */
const surveys = new WeakMap();
/** @type {WeakMap<THREE.BufferGeometry, Record<string, { attribute: Attribute, users: number }>>} */
const additions = new WeakMap();

/**
 * Half of a triangle's usual edge, and how fast uv changes across it.
 * @param {THREE.BufferGeometry} geometry
 */
function sampleTriangles({ index, attributes: { position, uv } }) {
  const count = Math.floor((index ?? position).count / 3), step = Math.ceil(count / SAMPLED_TRIANGLES);
  let edges = 0, area = 0, uvArea = 0, seen = 0;
  for (let at = 0; at < count; at += step, seen++) {
    const corners = [0, 1, 2].map((i) => index?.getX(3 * at + i) ?? 3 * at + i);
    const { a, b, c } = new THREE.Triangle().setFromAttributeAndIndices(position, corners[0], corners[1], corners[2]);
    edges += (a.distanceTo(b) + b.distanceTo(c) + c.distanceTo(a)) / 3;
    area += new THREE.Triangle(a, b, c).getArea();
    if (uv) uvArea += new THREE.Triangle(...corners.map((i) => new THREE.Vector3(uv.getX(i), uv.getY(i), 0))).getArea();
  }
  return { halfEdge: edges / seen / 2 || 0.05, slope: Math.sqrt(uvArea / area) || 0 };
}

/** @param {THREE.BufferGeometry} geometry */
function survey(geometry) {
  const position = /** @type {THREE.BufferAttribute} */ (geometry.attributes.position);
  const found = surveys.get(geometry) ?? { box: new THREE.Box3().setFromBufferAttribute(position), ...sampleTriangles(geometry) };
  surveys.set(geometry, found);
  return found;
}

/**
 * The values of the uniforms that describe a mesh.
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Box3} [box] Of the whole thing that it is a part of.
 * @returns {Measures}
 */
export function measure(geometry, box = survey(geometry).box) {
  const { min } = box, size = box.getSize(new THREE.Vector3()), { halfEdge, slope } = survey(geometry);
  return { limn_mesh_size: [min.y, size.y, halfEdge], limn_mesh_sides: [min.x, size.x, min.z, size.z], limn_mesh_slopes: [slope, 0, 0, -slope] };
}

/**
 * A loader gives each material of one model a mesh of its own, all in one place under one parent. Measured
 * together, a trunk and its leaves bend as one, and one front crosses a body and its clothes.
 * @param {THREE.Mesh[]} meshes
 * @returns {WeakMap<THREE.BufferGeometry, THREE.Box3>}
 */
export function findWholes(meshes) {
  /** @type {Map<string, THREE.Box3>} */
  const places = new Map(), wholes = new WeakMap();
  for (const { id, parent, position, quaternion, scale, geometry } of meshes.filter((each) => each.geometry.attributes.position && !('isInstancedMesh' in each))) {
    const place = [parent && !('isScene' in parent) ? parent.id : id, ...position, ...quaternion, ...scale].join(), box = places.get(place) ?? new THREE.Box3();
    places.set(place, box.union(survey(geometry).box));
    wholes.set(geometry, box);
  }
  return wholes;
}

/**
 * An indexed geometry of the same vertices, with normals, which can be worked on without changing the game's.
 * @param {THREE.BufferGeometry} geometry
 */
function scratchCopy({ index, attributes }) {
  const copy = Object.assign(new THREE.BufferGeometry().setIndex(index ?? [...Array(attributes.position.count).keys()]), { attributes: { ...attributes } });
  if (!attributes.normal) copy.computeVertexNormals();
  return copy;
}

/**
 * Vertices that share a place share a normal, so a hull stays closed at hard edges.
 * @param {THREE.BufferGeometry} geometry
 */
function weldedNormals(geometry) {
  const { position, normal } = scratchCopy(geometry).attributes, own = new THREE.Vector3(), shared = new THREE.Float32BufferAttribute(3 * position.count, 3);
  /** @type {Map<string, THREE.Vector3>} */
  const sums = new Map();
  const sumOf = Array.from({ length: position.count }, (_, i) => {
    const place = own.fromBufferAttribute(position, i).toArray().join(), sum = sums.get(place) ?? new THREE.Vector3();
    sums.set(place, sum);
    return sum.add(own.fromBufferAttribute(normal, i));
  });
  sumOf.forEach((sum, i) => (sum.lengthSq() > 1e-12 ? sum.normalize() : own.fromBufferAttribute(normal, i)).toArray(shared.array, 3 * i));
  return shared;
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {boolean} flipV
 */
function tangentsOf(geometry, flipV) {
  if (geometry.attributes.tangent) return geometry.attributes.tangent;
  const copy = scratchCopy(geometry);
  copy.computeTangents();
  const { tangent } = copy.attributes;
  for (let i = 0; !flipV && i < tangent.count; i++) tangent.setW(i, -tangent.getW(i));
  return tangent;
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {string} name
 * @param {() => Attribute} make
 * @returns {() => void} What takes it off again, when its last user has gone.
 */
function lend(geometry, name, make) {
  const all = additions.get(geometry) ?? {}, added = (all[name] ??= { attribute: make(), users: 0 });
  additions.set(geometry, all);
  added.users++;
  geometry.setAttribute(name, added.attribute);
  return () => --added.users || geometry.deleteAttribute(name);
}

/**
 * Adds what a stack reads and a geometry lacks. They have names of their own, so three.js draws it as before.
 * @param {THREE.BufferGeometry} geometry
 * @param {{ welds: boolean, tangents: boolean, flipV: boolean }} needs
 * @returns {(() => void)[]} What undoes it.
 */
export function complete(geometry, { welds, tangents, flipV }) {
  const { position, normal, uv, tangent } = geometry.attributes, undo = [];
  if (!position) return [];
  if (welds || !normal) undo.push(lend(geometry, 'limn_normals', () => weldedNormals(geometry)));
  if (tangents && (uv || tangent)) undo.push(lend(geometry, 'limn_tangents', () => tangentsOf(geometry, flipV)));
  return undo;
}

/**
 * Which of a shader's four further attributes it is to read. An emitter works `particle` out in the shader.
 * @param {THREE.BufferGeometry} geometry
 * @param {boolean} [isHull]
 */
export function attributesOf({ attributes: { normal, limn_normals, limn_tangents, flex, particle, limn_trail_share } }, isHull) {
  return [limn_normals && (isHull || !normal), limn_tangents, flex, particle ?? limn_trail_share].map((has) => (has ? 1 : 0));
}
