// The height of water, for things that float on it. limn prints the sum from the effects that move the mesh.
import * as THREE from 'three';
import { feedWorld } from './limn-frame.js';
import { wearingOf } from './limn-wear.js';
import { toVector, weatherOf } from './limn-weather.js';

const LEVEL = 0.01; // metres from a mesh's lowest point to its highest, within which it is flat
const DOWN = new THREE.Vector3(0, -1, 0);

/**
 * @typedef {(uniforms: object, x: number, y: number, z: number, seconds: number, windDirection: THREE.Vector3Like, windSpeed: number,
 *   worldFromMesh: number[]) => number} Height
 */

/**
 * The height of a mesh over a point, before its waves. A river slopes, so there it is sought.
 * @param {THREE.Mesh} mesh
 * @param {THREE.Vector3} point
 */
function stillLevel(mesh, { x, z }) {
  mesh.updateWorldMatrix(true, false);
  if (!mesh.geometry.boundingBox) mesh.geometry.computeBoundingBox();
  const { min, max } = new THREE.Box3().copy(/** @type {THREE.Box3} */ (mesh.geometry.boundingBox)).applyMatrix4(mesh.matrixWorld);
  const [hit] = max.y - min.y > LEVEL ? new THREE.Raycaster(new THREE.Vector3(x, max.y + 1, z), DOWN).intersectObject(mesh, false) : [];
  return hit?.point.y ?? (min.y + max.y) / 2;
}

/**
 * The height in the world at which a mesh's water is drawn now, over a point's x and z.
 * @param {THREE.Mesh} mesh
 * @param {import('./limn-weather.js').Point} position
 */
export function heightAt(mesh, position) {
  const wearing = [mesh?.material].flat().map(wearingOf).find((each) => each?.piece.height);
  if (!wearing?.piece.height) throw new TypeError('limn: heightAt needs a mesh that has water on it');
  const point = toVector(position, 'the position'), { uniforms, material, piece: { height } } = wearing;
  weatherOf(mesh)?.advance();
  feedWorld(material, mesh);
  const level = stillLevel(mesh, point), share = uniforms.limn_old_wind_share?.value ?? 0, old = uniforms.limn_old_wind?.value;
  /** @type {(direction: THREE.Vector3Like, speed: number) => number} */
  const under = (direction, speed) => height(uniforms, point.x, level, point.z, uniforms.limn_time?.value ?? 0, direction, speed, mesh.matrixWorld.elements);
  const now = under(uniforms.limn_wind_direction?.value ?? DOWN, uniforms.limn_wind_speed?.value ?? 0);
  return share > 0 ? THREE.MathUtils.lerp(now, under(old, old.w), share) : now;
}
