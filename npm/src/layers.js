// A list of effects as a game writes it, and as the composer takes it.
import * as THREE from 'three';
import { catalogue } from './compose.js';
import { plainValue } from './limn-uniforms.js';
import { pictureOf } from './textures.js';

/**
 * @typedef {import('./effects.js').Effects} Effects
 * @typedef {{ [Name in keyof Effects]?: Partial<Effects[Name]> | null }} BuiltIn
 * @typedef {keyof Effects | (string & {}) | (BuiltIn & Record<string, object | null | undefined>)} Layer An effect's name, or its name with values.
 * @typedef {{ effect: string, key: string, values: Record<string, unknown> }} Stated `key` is NAME_2 for the second of two like effects.
 */

/** @param {string} effect */
export const parametersOf = (effect) => catalogue().effects.find(({ name }) => name === effect)?.params ?? [];

/**
 * @param {Layer | Layer[]} layers
 * @returns {Stated[]}
 */
export function readLayers(layers) {
  /** @type {Record<string, number>} */
  const counts = Object.create(null);
  return [layers].flat().flatMap((layer) => {
    if (typeof layer !== 'string' && !(layer instanceof Object)) throw new TypeError(`limn: an effect is a name, or { name: { values } }, not ${layer}`);
    return (typeof layer === 'string' ? [/** @type {const} */ ([layer, {}])] : Object.entries(layer)).map(([effect, values]) => {
      if (typeof (values ?? {}) !== 'object' || Array.isArray(values)) throw new TypeError(`limn: the values of ${effect} go in an object, as in { ${effect}: { name: ${values} } }`);
      const count = (counts[effect] = (counts[effect] ?? 0) + 1);
      return { effect, key: count > 1 ? `${effect}_${count}` : effect, values: { ...values } };
    });
  });
}

/**
 * The `effects` of a request's material, and its `pictures`. A game's texture is only named there.
 * @param {Stated[]} layers
 */
export function describeLayers(layers) {
  /** @type {Record<string, import('./textures.js').Picture>} */
  const pictures = {};
  const effects = layers.map(({ effect, key, values }) => {
    const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== null).map(([name, value]) => {
      const param = parametersOf(effect).find((each) => each.name === name || each.array === name), isTexture = param?.type === 'sampler2D';
      if (value instanceof THREE.Texture) {
        if (param && !isTexture) throw new TypeError(`limn: ${effect}.${name} does not take a texture`);
        pictures[`${key}.${name}`] = pictureOf(value, Boolean(param?.baked));
        return [name, `${key}.${name}`];
      }
      if (isTexture && !String(value).startsWith('builtin:')) throw new TypeError(`limn: ${effect}.${name} takes a THREE.Texture or 'builtin:NAME', not '${value}'`);
      if (typeof value === 'number' && !Number.isFinite(value)) throw new TypeError(`limn: ${effect}.${name} takes a number, not ${value}`);
      const isColor = param?.color && !isTexture;
      return [name, param?.array === name && Array.isArray(value) ? value.map((each) => plainValue(each, isColor)) : plainValue(value, isColor)];
    });
    return { [effect]: Object.fromEntries(given) };
  });
  return { effects, pictures };
}
