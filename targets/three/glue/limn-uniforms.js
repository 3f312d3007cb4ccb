// A stack's uniforms: their first values, their textures, and the forms in which a game may give new values.
import * as THREE from 'three';

const VECTORS = [THREE.Vector2, THREE.Vector3, THREE.Vector4];
const WRAPS = { repeat: THREE.RepeatWrapping, clamp: THREE.ClampToEdgeWrapping, mirror: THREE.MirroredRepeatWrapping };

/**
 * A uniform as limn writes it. A sampler's `value` is null until its `file` has been loaded.
 * @typedef {object} Described
 * @property {number | boolean | number[] | THREE.Texture | null} value
 * @property {string} [effect] The name that a stack knows its effect by.
 * @property {string} [parameter]
 * @property {boolean} [color]
 * @property {string[]} [choices]
 * @property {URL | string} [file]
 * @property {boolean} [srgb]
 * @property {(keyof WRAPS)[]} [wrap]
 * @property {boolean} [nearest]
 * @typedef {Record<string, THREE.IUniform>} Uniforms
 * @typedef {number | boolean | string | number[] | THREE.Color | THREE.Vector2 | THREE.Vector3 | THREE.Vector4 | THREE.Texture} Value
 */

/**
 * An uncompressed DDS file of bytes or half floats, with its mipmaps.
 * @param {ArrayBuffer} bytes
 */
function readDds(bytes) {
  const header = new Uint32Array(bytes, 0, 32), isHalf = header[21] !== 0;
  let offset = header.byteLength;
  const mipmaps = Array.from({ length: header[7] }, (_, level) => {
    const width = header[4] >> level || 1, height = header[3] >> level || 1;
    const data = new (isHalf ? Uint16Array : Uint8Array)(bytes, offset, 4 * width * height);
    offset += data.byteLength;
    return { data, width, height };
  });
  const [{ data, width, height }] = mipmaps;
  return Object.assign(new THREE.DataTexture(data, width, height), { mipmaps, type: isHalf ? THREE.HalfFloatType : THREE.UnsignedByteType });
}

/** @param {URL | string} file */
async function load(file) {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`limn: ${response.url}: ${response.status} ${response.statusText}`);
  const blob = await response.blob();
  if ((await blob.slice(0, 4).text()) === 'DDS ') return readDds(await blob.arrayBuffer());
  return new THREE.Texture(await createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }));
}

/**
 * Sets a texture up to be read as a sampler asks.
 * @param {THREE.Texture} texture
 * @param {Described} sampler
 */
export function setUpTexture(texture, { srgb, wrap = ['repeat', 'repeat'], nearest }) {
  return Object.assign(texture, {
    colorSpace: srgb ? THREE.SRGBColorSpace : THREE.NoColorSpace, wrapS: WRAPS[wrap[0]], wrapT: WRAPS[wrap[1]], flipY: false,
    magFilter: nearest ? THREE.NearestFilter : THREE.LinearFilter, minFilter: THREE.LinearMipmapLinearFilter, needsUpdate: true,
  });
}

/** @param {Record<string, Described>} described */
export async function loadTextures(described) {
  await Promise.all(Object.values(described).map(async (each) => each.file && (each.value = setUpTexture(await load(each.file), each))));
}

/**
 * @param {Record<string, Described>} described
 * @returns {Uniforms}
 */
export function createUniforms(described) {
  const entries = Object.entries(described).map(([name, { value }]) => [name, { value: Array.isArray(value) ? new VECTORS[value.length - 2](...value) : value }]);
  return Object.fromEntries(entries);
}

/**
 * A value as plain numbers, where it is a vector or a colour. A colour becomes linear.
 * @param {unknown} value
 * @param {boolean} [isColor] Then a string is CSS and a number is 0xrrggbb, as in three.js.
 * @returns {unknown}
 */
export function plainValue(value, isColor) {
  if (isColor && typeof value === 'string' && /^#[\da-f]{8}$/i.test(value))
    return [...new THREE.Color(value.slice(0, 7)).toArray(), parseInt(value.slice(7), 16) / 255];
  if (isColor && (typeof value === 'string' || Number.isInteger(value))) {
    const color = new THREE.Color(NaN, NaN, NaN).set(/** @type {string | number} */ (value));
    return Number.isNaN(color.r) ? value : color.toArray();
  }
  return value instanceof Object && 'toArray' in value && value.toArray instanceof Function ? value.toArray() : value;
}

/** @type {WeakMap<THREE.Texture, THREE.Texture>} */
const uprights = new WeakMap();

/**
 * Effects count v from a picture's top, so a texture that three.js would flip is read through a twin that it does not.
 * @param {THREE.Texture} texture
 */
function upright(texture) {
  if (!texture.flipY || texture.isRenderTargetTexture) return texture;
  if (!uprights.has(texture)) {
    const twin = Object.assign(texture.clone(), { flipY: false });
    uprights.set(texture, Object.defineProperty(twin, 'version', { get: () => texture.version, set() {} }));
    texture.addEventListener('dispose', () => twin.dispose());
  }
  return uprights.get(texture);
}

/**
 * Gives a uniform a new value, or throws and leaves it as it was.
 * @param {THREE.IUniform} uniform
 * @param {Described} described
 * @param {unknown} given
 */
export function setUniform(uniform, { value: first, effect, parameter, color, choices }, given) {
  /** @param {string} wanted */
  const refusal = (wanted) => new TypeError(`limn: ${effect}.${parameter} takes ${wanted}, not ${typeof given === 'string' ? `'${given}'` : given}`);
  if (Array.isArray(first)) {
    const plain = plainValue(given, color), numbers = typeof plain === 'number' ? first.map((_, i) => (color && i === 3 ? 1 : plain)) : plain;
    const fits = Array.isArray(numbers) && numbers.every(Number.isFinite) && (numbers.length === first.length || (color && numbers.length === 3));
    if (!fits) throw refusal(color ? 'a colour' : `${first.length} numbers`);
    uniform.value.fromArray([...numbers, 1]);
  } else if (typeof first === 'object') {
    if (!(given instanceof THREE.Texture)) throw refusal('a THREE.Texture');
    uniform.value = upright(given);
  } else if (typeof first === 'boolean') {
    if (typeof given !== 'boolean') throw refusal('true or false');
    uniform.value = given;
  } else {
    const number = typeof given === 'string' && choices?.includes(given) ? choices.indexOf(given) : given;
    if (!Number.isFinite(number)) throw refusal(choices ? `one of ${choices.join(', ')}` : 'a number');
    uniform.value = number;
  }
}
