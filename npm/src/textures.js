// Textures on their way to and from the composer.
import * as THREE from 'three';
import { setUpTexture } from './limn-uniforms.js';

/**
 * A texture that the composer has made. It has no pixels if they were sent before.
 * @typedef {{ id: string, width: number, height: number, format: 'rgba8' | 'rgba16' | 'float', color: boolean, pixels?: string }} Made
 * @typedef {{ width: number, height: number, pixels?: string }} Picture
 */

/** @type {Map<string, { data: Uint8Array | Uint16Array, uses: Map<string, THREE.Texture> }>} */
const made = new Map();

export const knownTextures = () => [...made.keys()];

/**
 * Bytes stay so. Finer values become linear half floats.
 * @param {Made} file
 */
function decode({ pixels = '', format, color }) {
  const text = atob(pixels), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  if (format === 'rgba8') return bytes;
  const values = format === 'float' ? new Float32Array(bytes.buffer) : Float32Array.from(new Uint16Array(bytes.buffer), (value) => value / 65535);
  const texel = new THREE.Color();
  for (let i = 0; color && format === 'rgba16' && i < values.length; i += 4) texel.fromArray(values, i).convertSRGBToLinear().toArray(values, i);
  return Uint16Array.from(values, (value) => THREE.DataUtils.toHalfFloat(value));
}

/** @param {Made} file */
export function keepTexture(file) {
  if (!made.has(file.id)) made.set(file.id, { data: decode(file), uses: new Map() });
}

/**
 * Samplers that read the same pixels in the same way share a texture.
 * @param {Made} file
 * @param {import('./limn-uniforms.js').Described} sampler
 */
export function textureOf({ id, width, height }, sampler) {
  const { data, uses } = /** @type {NonNullable<ReturnType<typeof made.get>>} */ (made.get(id)), isBytes = data instanceof Uint8Array;
  const way = [sampler.srgb, sampler.wrap, sampler.nearest].join();
  if (!uses.has(way)) {
    const texture = new THREE.DataTexture(data, width, height, THREE.RGBAFormat, isBytes ? THREE.UnsignedByteType : THREE.HalfFloatType);
    uses.set(way, Object.assign(setUpTexture(texture, { ...sampler, srgb: sampler.srgb && isBytes }), { generateMipmaps: true }));
  }
  return /** @type {THREE.Texture} */ (uses.get(way));
}

/**
 * What the composer must know of a game's texture.
 * @param {THREE.Texture} texture
 * @param {boolean} withPixels For one that another is made from.
 * @returns {Picture}
 */
export function pictureOf(texture, withPixels) {
  const image = /** @type {(ImageBitmap & { data?: Uint8Array }) | null} */ (texture.image), { width = 0, height = 0 } = image ?? {};
  if (!withPixels) return { width: width || 256, height: height || 256 };
  if (!image || !width) throw new Error('limn: a texture is made from this one, so it must have loaded first');
  let bytes = /** @type {Iterable<number> | undefined} */ (image.data);
  if (!bytes) {
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext('2d'));
    context.drawImage(image, 0, 0);
    bytes = context.getImageData(0, 0, width, height).data;
  }
  return { width, height, pixels: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) };
}
