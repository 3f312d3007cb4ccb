// Ways to change a game's objects that can be taken back exactly.

/** @typedef {import('three').Material} Material */

const NOT_SHARED = new Set(['uuid', '_listeners']);

/** @type {WeakMap<Material, Material>} */
const hosts = new WeakMap();

/**
 * Gives an object properties of its own, which may be accessors, in place of what it has.
 * @param {object} target
 * @param {object} values
 * @returns {() => void} What puts the old ones back, but for a hook that the game has replaced since.
 */
export function override(target, values) {
  const before = Object.keys(values).map((key) => /** @type {const} */ ([key, Object.getOwnPropertyDescriptor(target, key)]));
  const given = /** @type {PropertyDescriptorMap} */ (Object.getOwnPropertyDescriptors(values));
  Object.defineProperties(target, given);
  return () => {
    for (const [key, old] of before) {
      if (given[key].value instanceof Function && Reflect.get(target, key) !== given[key].value) continue;
      if (old) Object.defineProperty(target, key, old);
      else Reflect.deleteProperty(target, key);
    }
  };
}

/**
 * The material that a view shows; any other is its own.
 * @param {Material} material
 */
export const hostOf = (material) => hosts.get(material) ?? material;

/**
 * Another material to three.js, which reads and writes the values of `host`. So one object can wear effects while
 * others share its material, and the game can go on changing either.
 * @template {Material} T
 * @param {T} host
 * @returns {T}
 */
export function createView(host) {
  const view = Reflect.construct(host.constructor, []), values = /** @type {Record<string, unknown>} */ (/** @type {unknown} */ (host));
  for (const key of Object.keys(host).filter((each) => !NOT_SHARED.has(each)))
    Object.defineProperty(view, key, { get: () => values[key], set(value) { values[key] = value; }, configurable: true, enumerable: true });
  view.addEventListener('dispose', () => host.dispose());
  hosts.set(view, host);
  return view;
}
