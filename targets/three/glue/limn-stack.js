// Effects stacked on a game's own materials, and the handle by which the game changes or removes them.
import * as THREE from 'three';
import { findWholes, measure } from './limn-geometry.js';
import { createView, hostOf } from './limn-override.js';
import { createUniforms, setUniform } from './limn-uniforms.js';
import { Wearing, wearingOf } from './limn-wear.js';

const OLDEST_THREE = 168;
const KINDS = ['MeshStandard', 'MeshBasic', 'MeshLambert', 'MeshPhong', 'MeshToon', 'MeshMatcap', 'Sprite', 'LineBasic', 'Points'];

/**
 * @typedef {import('./limn-wear.js').Piece} Piece
 * @typedef {import('./limn-wear.js').Drawn} Drawn
 * @typedef {THREE.Material | THREE.Object3D | { scene: THREE.Object3D }} One A material, an object with all that is under it, or a loaded glTF.
 * @typedef {One | One[]} Target
 * @typedef {object} Options
 * @property {boolean} [sprite] Treats meshes, which must be planes, as sprites.
 * @property {boolean} [flipV] Whether the meshes' v runs upward, as in three.js's geometries and not in glTF's. It is guessed if not given.
 * @property {number} [seed] From 0 to 1. Each stack has another, unless this is given.
 * @typedef {{ object?: Drawn, material: THREE.Material, isSprite: boolean }} Place A material, and the one object that it is to change on, if any.
 */

let stacksMade = 0;

/** @param {THREE.Material} material */
const canWear = (material) => !('isNodeMaterial' in material) && KINDS.some((kind) => `is${kind}Material` in material);

/** @param {THREE.Material} material */
const titleOf = ({ name, type }) => (name ? `${type} '${name}'` : type);

/** @param {THREE.Object3D} object */
const hasOwnEffects = (object) => 'isLimnPreset' in object || object.userData.isHull;

/**
 * A torch in a character's hand is no part of it.
 * @param {THREE.Object3D} object
 * @returns {Drawn[]}
 */
const drawnIn = (object) => (hasOwnEffects(object) ? [] : [...('material' in object ? [/** @type {Drawn} */ (object)] : []), ...object.children.flatMap(drawnIn)]);

/**
 * @param {Drawn} object
 * @param {(material: THREE.Material) => THREE.Material} swap
 */
function swapMaterials(object, swap) {
  object.material = Array.isArray(object.material) ? object.material.map((each) => each && swap(each)) : swap(object.material);
}

/**
 * @param {One} one
 * @returns {{ object?: Drawn, material: THREE.Material }[]}
 */
function materialsIn(one) {
  if (one instanceof THREE.Material) return [{ material: one }];
  const root = one instanceof THREE.Object3D ? one : one?.scene;
  if (!(root instanceof THREE.Object3D)) throw new TypeError(`limn: effects go on a Material, an Object3D or a loaded glTF, not on ${one}`);
  if (hasOwnEffects(root)) throw new Error('limn: a preset has effects of its own, and takes no stack. Change them through its `materials`.');
  return drawnIn(root).flatMap((object) => [...new Set([object.material].flat())].filter(Boolean).map((material) => ({ object, material: hostOf(material) })));
}

/**
 * Finds the materials that a target stands for, or throws if one of them cannot take effects.
 * @param {Target} target
 * @param {Options} options
 * @returns {Place[]}
 */
export function findPlaces(target, { sprite = false }) {
  if (parseInt(THREE.REVISION) < OLDEST_THREE) throw new Error(`limn: it needs three.js r${OLDEST_THREE} or later, and this is r${THREE.REVISION}`);
  const places = [target].flat().flatMap(materialsIn).map((place) => ({ ...place, isSprite: sprite || 'isSpriteMaterial' in place.material }));
  if (!places.length) throw new Error('limn: the target has no material to put effects on');
  for (const { material, isSprite } of places) {
    if ('isNodeMaterial' in material) throw new Error(`limn: ${titleOf(material)} is for WebGPURenderer. limn's effects are GLSL, and need THREE.WebGLRenderer.`);
    if (!canWear(material)) throw new Error(`limn: effects cannot go on ${titleOf(material)}. They go on ${KINDS.join('Material, ')}Material.`);
    if (isSprite && !Reflect.get(material, 'map')) throw new Error(`limn: the sprite's ${titleOf(material)} has no map`);
  }
  return places;
}

/**
 * An effect's parameters as properties. A name that it does not have is refused.
 * @param {string} effect
 * @param {string[]} names
 * @param {{ get(name: string): unknown, set(name: string, value: unknown): void }} access
 */
export function createParameters(effect, names, { get, set }) {
  const descriptors = names.map((name) => [name, { get: () => get(name), set: (/** @type {unknown} */ value) => set(name, value), enumerable: true }]);
  return new Proxy(Object.defineProperties({}, Object.fromEntries(descriptors)), {
    set(target, name, value) {
      // Tweening libraries keep notes on what they animate, under names that start with an underscore.
      if (typeof name === 'string' && !names.includes(name) && name[0] !== '_') throw new TypeError(`limn: ${effect} has no '${name}' to set; it has ${names.join(', ')}`);
      return Reflect.set(target, name, value);
    },
  });
}

export class Stack {
  /** @type {number | undefined} Its clock, in seconds. Until this is set it follows the page's. */
  time;
  /** @type {import('./limn-uniforms.js').Uniforms} */
  uniforms = {};
  /** @type {Record<string, import('./limn-uniforms.js').Described>} */
  #described = {};
  /** @type {Wearing[]} */
  #wearings = [];
  #places;
  #flipV;
  #seed;
  #number = stacksMade++;

  /**
   * @param {Place[]} places
   * @param {Options} options
   */
  constructor(places, { flipV, seed }) {
    this.#places = places;
    this.#flipV = flipV;
    this.#seed = seed;
  }

  /** Takes the effects off, and leaves each material and object as it was. */
  remove() {
    this.#takeOff();
    this.#places = [];
  }

  /**
   * Wears these in place of what it wore.
   * @internal
   * @param {{ mesh?: Piece, sprite?: Piece }} pieces
   */
  wear({ mesh, sprite }) {
    // What a later stack has taken over is no longer this one's.
    const places = this.#places.filter((_, i) => !this.#wearings[i] || this.#stillShows(i));
    const placed = new Set(this.#places.map(({ object }) => object));
    const clones = this.#takeOff().filter(([object]) => !placed.has(object));
    this.#places = places;
    this.#described = { ...sprite?.uniforms, ...mesh?.uniforms };
    const uniforms = (this.uniforms = createUniforms(this.#described));
    for (const [name, { color, value }] of Object.entries(this.#described))
      if (color && Array.isArray(value) && value.length === 3) uniforms[name].value = new THREE.Color().fromArray(value);
    if (uniforms.material_roughness) uniforms.material_roughness.value = 1;
    if (uniforms.limn_seed) uniforms.limn_seed.value = this.#seed ?? (uniforms.limn_seed.value + 0.618034 * this.#number) % 1;
    if (uniforms.limn_pixel_art) uniforms.limn_pixel_art.value = false; // the map's own filter decides
    const wholes = uniforms.limn_mesh_size ? findWholes(places.flatMap(({ object }) => object ?? [])) : undefined;
    /** @type {import('./limn-wear.js').Shared} */
    const shared = { uniforms, flipV: this.#flipV, measure: wholes && ((geometry) => measure(geometry, wholes.get(geometry))) };
    Object.defineProperty(shared, 'time', { get: () => this.time, set: (seconds) => { this.time = seconds; } });
    /** @type {Map<string, Wearing>} Like objects share a view, so three.js draws them in a row. */
    const views = new Map();
    this.#wearings = this.#places.map(({ object, material, isSprite }) => {
      const piece = /** @type {Piece} */ (isSprite ? sprite : mesh);
      if (!object) return this.#wearInPlace(material, piece, shared);
      const key = [material.uuid, object.geometry.id, object.type, 'isInstancedMesh' in object].join(), wearing = views.get(key) ?? new Wearing(createView(material), piece, shared);
      views.set(key, wearing);
      swapMaterials(object, (each) => (hostOf(each) === material ? wearing.material : each));
      wearing.fit(object);
      return wearing;
    });
    for (const [clone, host] of clones) this.#handOn(clone, host);
  }

  /**
   * The uniform that holds a parameter, if one does.
   * @internal
   * @param {string} effect
   * @param {string} parameter
   */
  find(effect, parameter) {
    const [name, described] = Object.entries(this.#described).find(([, each]) => each.effect === effect && each.parameter === parameter) ?? [];
    return name && described ? { uniform: this.uniforms[name], described } : undefined;
  }

  /**
   * Makes each effect's uniforms its properties.
   * @internal
   */
  expose() {
    const all = Object.values(this.#described);
    for (const effect of new Set(all.flatMap((each) => each.effect ?? []))) {
      const names = all.flatMap((each) => (each.effect === effect && each.parameter) || []);
      const found = Object.fromEntries(names.map((name) => [name, /** @type {NonNullable<ReturnType<Stack['find']>>} */ (this.find(effect, name))]));
      const access = /** @type {Parameters<typeof createParameters>[2]} */ ({
        get: (name) => found[name].uniform.value,
        set: (name, value) => setUniform(found[name].uniform, found[name].described, value),
      });
      if (!(effect in this)) Reflect.set(this, effect, createParameters(effect, names, access));
    }
    return this;
  }

  /** @param {number} index */
  #stillShows(index) {
    const { object } = this.#places[index], wearing = this.#wearings[index];
    return object ? [object.material].flat().includes(wearing.material) : wearingOf(wearing.material) === wearing;
  }

  /**
   * three.js keeps a material's first uniforms for as long as it keeps its program, so that is let go.
   * @param {THREE.Material} material
   * @param {Piece} piece
   * @param {import('./limn-wear.js').Shared} shared
   */
  #wearInPlace(material, piece, shared) {
    material.dispose();
    return new Wearing(material, piece, shared);
  }

  /**
   * Gives a clone, which shared an older stand-in for `host`, what its original has now.
   * @param {Drawn} clone
   * @param {THREE.Material} host
   */
  #handOn(clone, host) {
    const heir = this.#wearings.find(({ material }) => material !== host && hostOf(material) === host);
    swapMaterials(clone, (each) => (hostOf(each) === host ? heir?.material ?? host : each));
    for (const copied of clone.children.filter((child) => child.userData.isHull)) copied.removeFromParent();
    heir?.fit(clone);
  }

  /** @returns {[Drawn, THREE.Material][]} Each object that had a stand-in, and the material that it has back. */
  #takeOff() {
    const wearings = [...new Set(this.#wearings)];
    // An object with several materials is known to only one of their wearings.
    const objects = new Set([...this.#places.flatMap(({ object }) => object ?? []), ...wearings.flatMap((each) => each.wearers())]);
    this.#wearings = [];
    return wearings.flatMap((wearing) => {
      const { material: view } = wearing, host = hostOf(view), wearers = [...objects].filter((each) => [each.material].flat().includes(view));
      wearing.takeOff();
      if (view === host) return [];
      for (const object of wearers) swapMaterials(object, (each) => (each === view ? host : each));
      // A clone that has never been drawn is not known until it is.
      view.onBeforeRender = (...all) => queueMicrotask(() => this.#handOn(/** @type {Drawn} */ (all[4]), host));
      return wearers.map((object) => /** @type {[Drawn, THREE.Material]} */ ([object, host]));
    });
  }
}
