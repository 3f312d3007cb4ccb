// Stacks effects on a game's own materials. A value that a uniform holds changes at once; any other composes the stack again.
import * as THREE from 'three';
import { compose, loadComposer } from './compose.js';
import { describeLayers, parametersOf, readLayers } from './layers.js';
import { createParameters, findPlaces, Stack } from './limn-stack.js';
import { createUniforms, setUniform } from './limn-uniforms.js';

/**
 * @typedef {import('./layers.js').Layer} Layer
 * @typedef {import('./layers.js').Stated & { held: Record<string, THREE.IUniform> }} Held `held` has the live values, which outlast a shader.
 * @typedef {Pick<Stack, 'time' | 'uniforms' | 'remove'> & import('./effects.js').Effects & Record<string, any>} EffectStack
 */

/**
 * @param {Held[]} layers
 * @param {boolean} isSprite
 */
function composePiece(layers, isSprite) {
  const { effects, pictures } = describeLayers(layers), answer = compose({ name: 'stack', '2d': isSprite, material: { effects }, pictures });
  const piece = answer.piece('stack');
  for (const { name, layer } of answer.uniforms) Object.assign(piece.uniforms?.[name] ?? {}, { effect: layers[layer]?.key });
  return piece;
}

/** Keeps a stack's shader and uniforms in step with its values. */
class Values {
  /** @type {Held[]} */
  #layers = [];
  #stack;
  #kinds;

  /**
   * @param {Stack} stack
   * @param {Set<boolean>} kinds Whether it is on sprites, on meshes, or on both.
   */
  constructor(stack, kinds) {
    this.#stack = stack;
    this.#kinds = kinds;
  }

  /**
   * Nothing changes unless all of it can be composed.
   * @param {Held[]} layers
   */
  wear(layers) {
    this.#stack.wear(Object.fromEntries([...this.#kinds].map((isSprite) => [isSprite ? 'sprite' : 'mesh', composePiece(layers, isSprite)])));
    this.#layers = layers;
    for (const { effect, key, values, held } of layers)
      for (const { name, type } of parametersOf(effect)) {
        const found = this.#stack.find(key, name);
        if (found && values[name] instanceof THREE.Texture) setUniform(found.uniform, found.described, values[name]);
        if (!found || type === 'sampler2D') continue;
        if (held[name]) setUniform(found.uniform, found.described, held[name].value);
        held[name] = found.uniform;
      }
  }

  /**
   * @param {number} index
   * @param {string} name
   */
  get(index, name) {
    const { effect, values, held } = this.#layers[index], param = parametersOf(effect).find((each) => each.name === name);
    if (!param) return values[name] ?? (name === 'enabled' ? true : undefined);
    const value = held[name]?.value ?? values[name] ?? param.default;
    if (this.#playsByItself(index, param) && value < Number(param.min)) return param.default;
    return (typeof value === 'number' && param.choices?.[value]) || value;
  }

  /**
   * @param {number} index
   * @param {string} name
   * @param {unknown} value Null takes it back to what it is when it is not given.
   */
  set(index, name, value) {
    const layer = this.#layers[index], param = parametersOf(layer.effect).find((each) => each.name === name);
    const isGiven = (layer.values[name] ?? null) !== null;
    const isFixed = !param || param.option || param.baked || param.type === 'sampler2D' || (value ?? null) === null;
    if (isFixed || (param.optional && !isGiven && !this.#playsByItself(index, param))) {
      if (isGiven && layer.values[name] === value && !(value instanceof Object)) return;
      const replaced = parametersOf(layer.effect).filter((each) => each.name === name || each.array === name).map((each) => each.name);
      const held = Object.fromEntries(Object.entries(layer.held).filter(([each]) => !replaced.includes(each)));
      this.wear(this.#layers.map((each) => (each === layer ? { ...layer, values: { ...layer.values, [name]: value }, held } : each)));
      return;
    }
    const described = { value: /** @type {number} */ (param.default), effect: layer.key, parameter: name, color: param.color, choices: param.choices };
    const uniform = layer.held[name] ?? createUniforms({ described }).described;
    setUniform(uniform, described, value);
    layer.held[name] = uniform;
  }

  /**
   * Such a uniform starts below its range, and can be given with no other shader.
   * @param {number} index
   * @param {import('./compose.js').Parameter} param
   */
  #playsByItself(index, { name, min = -Infinity }) {
    return Number(this.#stack.find(this.#layers[index].key, name)?.described.value) < min;
  }
}

/**
 * Stacks effects on a material, on an object and all that is under it, or on a loaded glTF. They take the place of any stack that it had.
 * After a mistake, which is thrown with its cause, nothing has changed.
 * @example
 * const fx = await stack(gltf, ['rim', { dissolve: { color: '#40c0ff' } }]);
 * fx.dissolve.progress = 0.5;
 * fx.remove();
 * @param {import('./limn-stack.js').Target} target
 * @param {Layer | Layer[]} effects
 * @param {import('./limn-stack.js').Options} [options]
 * @returns {Promise<EffectStack>}
 */
export async function stack(target, effects, options = {}) {
  await loadComposer();
  const places = findPlaces(target, options), layers = readLayers(effects).map((layer) => ({ ...layer, held: {} }));
  const made = new Stack(places, options), values = new Values(made, new Set(places.map(({ isSprite }) => isSprite)));
  const clash = layers.find(({ key }) => key in made || key === 'then');
  if (clash) throw new Error(`limn: an effect cannot be called '${clash.key}', which a stack uses for something else`);
  values.wear(layers);
  layers.forEach(({ effect, key }, index) => {
    const names = [...new Set(parametersOf(effect).flatMap(({ name, array }) => (array ? [array, name] : name))), 'enabled'];
    Reflect.set(made, key, createParameters(key, names, { get: (name) => values.get(index, name), set: (name, value) => values.set(index, name, value) }));
  });
  return /** @type {EffectStack} */ (/** @type {unknown} */ (made));
}
