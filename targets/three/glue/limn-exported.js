// The functions of an exported material's module.
import * as THREE from 'three';
import { findPlaces, Stack } from './limn-stack.js';
import { createUniforms } from './limn-uniforms.js';
import { Wearing, wearingOf } from './limn-wear.js';

/**
 * @typedef {import('./limn-wear.js').Worn} Worn
 * @typedef {import('./limn-wear.js').Drawn} Drawn
 */

/** @param {import('./limn-wear.js').Piece} piece */
export function exported(piece) {
  const { name, look, uniforms: described = {} } = piece;

  /**
   * Stacks the effects on a material, an object or a loaded glTF.
   * @param {import('./limn-stack.js').Target} target
   * @param {import('./limn-stack.js').Options} [options]
   */
  function stack(target, options = {}) {
    const places = findPlaces(target, { sprite: look.sprite });
    if (places.some(({ isSprite }) => isSprite && !look.sprite)) throw new Error(`limn: ${name} is for meshes; for a sprite, export it with --2d`);
    const made = new Stack(places, options);
    made.wear({ [look.sprite ? 'sprite' : 'mesh']: piece });
    return /** @type {Stack & Record<string, Record<string, any>>} */ (made.expose());
  }

  /**
   * Makes a material of its own. Its `uniforms` can be changed at any time. It follows the page's clock until
   * its `time` is set, in seconds. `flipV` suits three.js's own geometries; pass false for glTF's.
   * @returns {THREE.MeshStandardMaterial & Worn}
   */
  function createMaterial({ flipV = true } = {}) {
    const material = /** @type {THREE.MeshStandardMaterial & Worn} */ (new THREE.MeshStandardMaterial({ name }));
    material.defines = { ...material.defines, LIMN_OWN_LIGHT: '' };
    const { uniforms } = new Wearing(material, piece, { uniforms: createUniforms(described), flipV });
    material.clone = () => {
      const copy = createMaterial({ flipV });
      for (const key in described) copy.uniforms[key].value = Array.isArray(described[key].value) ? uniforms[key].value.clone() : uniforms[key].value;
      const { defines } = copy; // which copying would drop
      return Object.assign(copy.copy(material), { defines, time: material.time });
    };
    return material;
  }

  /**
   * Gives a mesh the material, with the tangents, shadows and hulls that go with it.
   * @template {THREE.Mesh} T
   * @param {T} mesh
   * @param {THREE.Material} [material]
   * @returns {T}
   */
  function applyMaterial(mesh, material = createMaterial()) {
    const { color, normal } = mesh.geometry.attributes;
    mesh.material = Object.assign(material, { vertexColors: Boolean(color) }, !normal && { flatShading: true });
    wearingOf(material)?.fit(mesh);
    return mesh;
  }

  /**
   * Gives a Sprite, or a Mesh of a PlaneGeometry, a copy of its material with the effects on it, and returns the copy.
   * @param {THREE.Sprite | THREE.Mesh} sprite
   */
  function applyEffects(sprite) {
    const [{ material }] = findPlaces(sprite.material, { sprite: true });
    const wearing = new Wearing(material.clone(), piece, { uniforms: createUniforms(described) }), drawn = /** @type {Drawn} */ (sprite);
    drawn.material = wearing.material;
    wearing.fit(drawn);
    return wearing.material;
  }

  /** Does nothing: a material copies what lies behind it as it is drawn. */
  function captureScene() {}

  return { stack, createMaterial, applyMaterial, applyEffects, captureScene };
}
