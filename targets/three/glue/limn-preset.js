// A preset or a scene, placed: its meshes, particles and lights. It keeps itself up to date as it is drawn.
import * as THREE from 'three';
import { Emitter } from './limn-emitter.js';
import { heightAt } from './limn-height.js';
import { pageSeconds, toVector, weatherOf } from './limn-weather.js';

const ATTRIBUTES = /** @type {const} */ ([['position', 3], ['normal', 3], ['tangent', 4], ['uv', 2], ['uv1', 2], ['color', 4], ['flex', 1]]);
const DECAY = 0.46;
const OPTIONS = ['position', 'geometry', 'lights'];

/**
 * @typedef {import('./limn-weather.js').Point} Point
 * @typedef {THREE.Material & import('./limn-frame.js').Fed} Material
 * @typedef {object} Exported A material's module.
 * @property {(options: { flipV: boolean }) => Material} createMaterial
 * @property {(mesh: THREE.Mesh, material: any) => THREE.Mesh} applyMaterial
 * @typedef {{ indices: number[] } & Partial<Record<(typeof ATTRIBUTES)[number][0], number[]>>} MeshData
 * @typedef {{ material: string, mesh: string, castShadow: boolean, liquid: boolean, matrix: number[], instances?: number[][],
 *   particles?: import('./limn-emitter.js').Particles }} ObjectData
 * @typedef {{ color: number[], intensity: number, radius: number, matrix: number[], flicker?: number[], flickerSeconds?: number,
 *   once?: boolean }} LightData
 * @typedef {{ name: string, objects: ObjectData[], lights: LightData[], meshes: Record<string, MeshData>,
 *   materials: Record<string, Exported>, motion: string }} PresetData
 * @typedef {object} PresetOptions
 * @property {Point} [position]
 * @property {THREE.BufferGeometry} [geometry] Takes the place of its mesh, in a preset that has just one, such as a lake.
 * @property {boolean} [lights] False leaves its lights out.
 */

/** @type {WeakMap<MeshData, THREE.BufferGeometry>} */
const geometries = new WeakMap();
/** @type {WeakMap<PresetData, number>} How many of each have been made. */
const copies = new WeakMap();

/**
 * Copies of a preset share their vertices.
 * @param {MeshData} data
 */
function geometryOf(data) {
  const known = geometries.get(data);
  if (known) return known;
  const geometry = new THREE.BufferGeometry().setIndex(data.indices);
  for (const [name, size] of ATTRIBUTES) if (data[name]) geometry.setAttribute(name, new THREE.Float32BufferAttribute(data[name], size));
  geometries.set(data, geometry);
  return geometry;
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {number[][]} instances Each is a matrix, a colour, then a roll, an age and a seed.
 */
function createInstances({ index, attributes }, instances) {
  // The material adds to each seed by the instance's number.
  const values = Float32Array.from(instances.flatMap((numbers, i) => [numbers[19], numbers[20], numbers[21] - i * 0.618034]));
  const geometry = Object.assign(new THREE.BufferGeometry(), { index, attributes: { ...attributes, particle: new THREE.InstancedBufferAttribute(values, 3) } });
  const mesh = new THREE.InstancedMesh(geometry, undefined, instances.length);
  instances.forEach((numbers, i) => {
    mesh.setMatrixAt(i, new THREE.Matrix4().fromArray(numbers));
    mesh.setColorAt(i, new THREE.Color().fromArray(numbers, 16));
  });
  return mesh;
}

/** A light with its flicker or flash. three.js counts light in units pi times larger, and its falloff is fitted to limn's. */
class Lamp extends THREE.PointLight {
  #data;

  /** @param {LightData} data */
  constructor(data) {
    super(new THREE.Color().fromArray(data.color), 0, 0.95 * data.radius, DECAY);
    this.position.fromArray(data.matrix, 12);
    this.#data = data;
  }

  /** @param {number} seconds */
  shine(seconds) {
    const { intensity, radius, flicker = [1], flickerSeconds = 1, once } = this.#data, { clamp, euclideanModulo, lerp } = THREE.MathUtils;
    const turns = seconds / flickerSeconds;
    const at = once ? clamp(turns * flicker.length, 0, flicker.length - 1) : euclideanModulo(turns, 1) * flicker.length, key = Math.floor(at);
    this.intensity = Math.PI * intensity * 0.48 * radius ** DECAY * lerp(flicker[key % flicker.length], flicker[(key + 1) % flicker.length], at - key);
  }
}

/** @extends {THREE.Group<THREE.Object3DEventMap & { finished: object }>} */
export class Preset extends THREE.Group {
  isLimnPreset = true;
  /** @type {number | undefined} A clock of its own, in seconds. Unset, it follows the Weather's, or else the page's. */
  time;
  /** @type {Emitter[]} */
  emitters = [];
  /** @type {Material[]} */
  materials = [];
  /** A one-shot waits for play(), and stops by itself. */
  playing = true;

  #data;
  #options;
  /** @type {Lamp[]} */
  #lamps;
  /** @type {THREE.Mesh | undefined} */
  #liquid;
  /** @type {number | undefined} The clock's time when it began to play. */
  #began;
  #copy;
  /** @type {number | undefined} The page's time at the first update(). */
  #firstUpdate;
  /** @type {number | undefined} The time that its materials were last given. */
  #sharedTime;

  /**
   * @param {PresetData} data
   * @param {PresetOptions} [options]
   */
  constructor(data, options = {}) {
    super();
    const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
    if (unknown) throw new TypeError(`limn: a preset has no option '${unknown}'; it has ${OPTIONS.join(', ')}`);
    if (options.geometry && (data.objects.length !== 1 || data.objects[0].particles))
      throw new TypeError(`limn: ${data.name} is not a single mesh, so it cannot take a geometry`);
    this.name = data.name;
    this.#data = data;
    this.#options = options;
    this.#copy = copies.get(data) ?? 0;
    copies.set(data, this.#copy + 1);
    const parts = data.objects.map((object) => this.#createPart(object));
    this.#lamps = options.lights === false ? [] : data.lights.map((light) => new Lamp(light));
    for (const part of [...parts, ...this.#lamps]) this.add(part);
    if (options.position) this.position.copy(toVector(options.position, "a preset's position"));
    this.restart();
    this.#setPlaying(!this.once);
  }

  /** @param {ObjectData} data */
  #createPart(data) {
    const { geometry: own } = this.#options, { instances, particles } = data;
    const exported = this.#data.materials[data.material], geometry = own ?? geometryOf(this.#data.meshes[data.mesh]);
    /** @param {THREE.Mesh} mesh */
    const apply = (mesh) => {
      const material = exported.createMaterial({ flipV: Boolean(own) });
      this.materials.push(material);
      return Object.assign(exported.applyMaterial(mesh, material), { castShadow: data.castShadow, receiveShadow: true });
    };
    // No two copies throw the same particles.
    const part = particles
      ? new Emitter({ ...structuredClone(particles), seed: particles.seed + 101 * (this.#copy % 997) }, geometry, this.#data.motion, apply)
      : apply(instances ? createInstances(geometry, instances) : new THREE.Mesh(geometry));
    if (part instanceof Emitter) this.emitters.push(part);
    else if (data.liquid) this.#liquid ??= part;
    if (!own) part.applyMatrix4(new THREE.Matrix4().fromArray(data.matrix));
    return part;
  }

  /** Whether it is a one-shot. */
  get once() {
    return this.emitters.length > 0 && this.emitters.every((emitter) => emitter.once);
  }

  /**
   * Plays it from the start. It sends 'finished' when its last particle has gone.
   * @param {Point} [position] Where to move it first.
   */
  play(position) {
    if (position) this.position.copy(toVector(position, "a preset's position"));
    return this.restart();
  }

  /** @param {number} [clock] The time at which it starts. Without one, it starts when it is next drawn. */
  restart(clock) {
    this.#began = clock;
    for (const emitter of this.emitters) emitter.restart(clock);
    this.#setPlaying(true);
    return this;
  }

  /** No more particles are born. It sends 'finished' when the rest have gone. */
  stop() {
    for (const emitter of this.emitters) emitter.stop();
  }

  /**
   * The height of its water in the world, over a point's x and z.
   * @param {Point} position
   */
  heightAt(position) {
    if (!this.#liquid) throw new TypeError(`limn: ${this.name} has no water, so it has no height`);
    this.#shareTime();
    return heightAt(this.#liquid, position);
  }

  /** Another, which plays by itself. It compiles nothing. */
  clone() {
    return /** @type {this} */ (new Preset(this.#data, this.#options).copy(this, false));
  }

  /** Takes it out of the scene, and frees what is its alone. */
  dispose() {
    this.removeFromParent();
    for (const own of [...this.materials, ...this.emitters]) own.dispose();
  }

  /**
   * Sets its own clock. Only a game that has one need call this.
   * @param {unknown} [_renderer]
   * @param {unknown} [_scene]
   * @param {unknown} [_camera]
   * @param {number} [seconds] Without it, the clock starts at the first call.
   */
  update(_renderer, _scene, _camera, seconds = pageSeconds() - (this.#firstUpdate ??= pageSeconds())) {
    this.time = seconds;
    this.#advance();
  }

  /** @param {boolean} [force] */
  updateMatrixWorld(force) {
    super.updateMatrixWorld(force);
    this.#advance();
  }

  #shareTime() {
    if (this.time === this.#sharedTime) return;
    this.#sharedTime = this.time;
    for (const material of this.materials) material.time = this.time;
  }

  #advance() {
    const weather = weatherOf(this), now = weather?.advance() ?? pageSeconds(), seconds = this.time ?? now;
    this.#shareTime();
    // One of its emitters may have been restarted alone.
    if (!this.playing && this.#began !== undefined && this.emitters.some((emitter) => !emitter.finished)) this.#setPlaying(true);
    if (!this.playing) return;
    this.#began ??= seconds;
    for (const lamp of this.#lamps) lamp.shine(seconds - this.#began + (this.once ? 0 : 1.618 * this.#copy));
    for (const emitter of this.emitters) emitter.update(seconds, weather);
    if (!this.emitters.length || !this.emitters.every((emitter) => emitter.finished)) return;
    this.#setPlaying(false);
    // A listener may remove it, which must wait until three.js has finished walking the scene.
    queueMicrotask(() => this.dispatchEvent({ type: 'finished' }));
  }

  /**
   * Idle lights are dark, not hidden, because three.js compiles its shaders for the number of lights.
   * @param {boolean} playing
   */
  #setPlaying(playing) {
    this.playing = playing;
    for (const emitter of this.emitters) emitter.visible = playing;
    for (const lamp of this.#lamps) if (!playing) lamp.intensity = 0;
  }
}
