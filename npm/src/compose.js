// Asks limn's composer, which is WebAssembly, for what `limn export` would write, and has it come as data.
import { loadComposer as load } from './composer.js';
import { keepTexture, knownTextures, textureOf } from './textures.js';

const KEPT_ANSWERS = 128;

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} type
 * @property {string} help
 * @property {number | boolean | number[] | string | null} default
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [choices]
 * @property {boolean} color
 * @property {boolean} option Changing it makes another shader.
 * @property {boolean} optional Giving or clearing it makes another shader.
 * @property {boolean} baked Changing it makes another texture.
 * @property {string} [array] The array that it is an element of.
 * @typedef {{ name: string, help: string, surface: boolean, screen: boolean, params: Parameter[] }} Effect
 * @typedef {{ effects: Effect[], presets: { name: string, help: string }[], broken: { name: string, error: string }[] }} Catalogue
 * @typedef {{ name: string, text?: string, own?: string } & Partial<import('./textures.js').Made>} File
 * @typedef {{ piece: string, name: string, layer: number, effect: string, param: string | null }} Listed
 * @typedef {import('./limn-uniforms.js').Described} Described
 */

/** @type {Promise<void> | undefined} */
let loading;
/** @type {(request: object) => any} */
let ask;
/** @type {Record<string, { file: string, text: string }>} */
let sources = {};
/** @type {Catalogue | undefined} */
let known;
/** @type {Map<string, Answer>} */
const answers = new Map();

/** The rest of this file works once this has finished. */
export function loadComposer() {
  return (loading ??= load().then((loaded) => void (ask = loaded), (cause) => {
    loading = undefined;
    throw new Error(`limn: its WebAssembly did not load: ${cause?.message ?? cause}`, { cause });
  }));
}

/** @param {object} request */
function askOrThrow(request) {
  const answer = ask({ sources, ...request });
  if (answer.error) throw new Error(`limn: ${answer.error}`);
  // The game can do nothing about what a built-in preset leaves out, and the manual lists it.
  if (!('preset' in request)) for (const warning of answer.warnings ?? []) console.warn(`limn: ${warning}`);
  return answer;
}

/** @returns {Catalogue} */
export const catalogue = () => (known ??= askOrThrow({ list: true }));

/** Every effect with its help and parameters, the game's own included. */
export async function listEffects() {
  await loadComposer();
  return structuredClone(catalogue().effects);
}

/**
 * Adds an effect of the game's own, or replaces one, for stacks that are made from now on. After a mistake it is as it was.
 * @param {string} name
 * @param {string} text The text of its .glsl file.
 */
export async function addEffect(name, text) {
  if (typeof name !== 'string' || typeof text !== 'string') throw new TypeError("limn: addEffect takes a name, then the text of the effect's file");
  await loadComposer();
  const added = { ...sources, [name]: { file: `${name}.glsl`, text } };
  /** @type {Catalogue} */
  const listed = askOrThrow({ list: true, sources: added });
  if (listed.broken.length) throw new Error(`limn: ${listed.broken[0].error}`);
  [sources, known] = [added, listed];
  answers.clear();
}

/** The files of one export. */
class Answer {
  /** @param {{ files: File[], uniforms: Listed[] }} answer */
  constructor({ files, uniforms }) {
    this.files = files;
    this.uniforms = uniforms;
    for (const file of files) {
      if (file.id) keepTexture(/** @type {import('./textures.js').Made} */ (file));
      delete file.pixels;
    }
  }

  /** @param {string} name */
  text(name) {
    return this.files.find((file) => file.name === name)?.text ?? '';
  }

  /** @param {string} name */
  json(name) {
    return JSON.parse(this.text(name));
  }

  /**
   * Gives samplers their textures. One that is the game's own stays null.
   * @param {Record<string, Described>} described
   */
  uniformsOf(described) {
    for (const sampler of Object.values(described)) {
      const file = sampler.file && this.files.find(({ name }) => name === sampler.file);
      if (file && file.id) sampler.value = textureOf(/** @type {import('./textures.js').Made} */ (file), sampler);
    }
    return described;
  }

  /**
   * A material or a sprite, with its textures and hulls.
   * @param {string} name
   * @returns {import('./limn-wear.js').Piece}
   */
  piece(name) {
    const piece = this.json(`${name}.json`), sum = this.text(`${name}_height.js`);
    /** @type {Function | undefined} It is compiled at its first use, so that only a page that asks for heights need allow that. */
    let compiled;
    const height = sum ? (/** @type {unknown[]} */ ...all) => (compiled ??= new Function(`return (${sum})`)())(...all) : undefined;
    return { ...piece, height, source: this.text(`${name}.glsl`), uniforms: this.uniformsOf(piece.uniforms), backs: piece.hull && this.piece(piece.hull) };
  }
}

/**
 * Composes an export for three.js, or throws with the cause. A like request is answered from memory.
 * @param {object} request
 */
export function compose(request) {
  const key = JSON.stringify(request);
  const answer = answers.get(key) ?? new Answer(askOrThrow({ engine: 'three', options: { flags: 'as_data' }, known: knownTextures(), ...request }));
  answers.delete(key);
  answers.set(key, answer);
  if (answers.size > KEPT_ANSWERS) answers.delete(answers.keys().next().value ?? '');
  return answer;
}
