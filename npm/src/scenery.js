// Presets and screen effects, composed in the page. They are the same objects as an export's.
import * as THREE from 'three';
import { compose, loadComposer } from './compose.js';
import { describeLayers, readLayers } from './layers.js';
import { exported } from './limn-exported.js';
import { Preset } from './limn-preset.js';
import { ScreenPass } from './limn-screen.js';

export { heightAt } from './limn-height.js';
export { Weather } from './limn-weather.js';

/** @type {Map<string, import('./limn-preset.js').PresetData>} */
const presets = new Map();

/**
 * @param {string} name
 * @returns {import('./limn-preset.js').PresetData}
 */
function composePreset(name) {
  const answer = compose({ name, preset: name }), data = answer.json(`${name}_scene.json`);
  /** @type {Set<string>} */
  const names = new Set(data.objects.map((/** @type {{ material: string }} */ object) => object.material));
  const materials = Object.fromEntries([...names].map((each) => [each, exported(answer.piece(each))]));
  return { ...data, materials, motion: answer.text(`${name}_motion.glsl`) };
}

/**
 * Makes a copy of a built-in preset, to add to a scene. A one-shot waits for its `play()`.
 * @example
 * scene.add(await preset('campfire', { position: [2, 0, 0] }));
 * @param {string} name
 * @param {import('./limn-preset.js').PresetOptions} [options]
 */
export async function preset(name, options) {
  if (typeof name !== 'string') throw new TypeError(`limn: preset takes a name, such as 'campfire', not ${name}`);
  await loadComposer();
  const data = presets.get(name) ?? composePreset(name);
  presets.set(name, data);
  return new Preset(data, options);
}

/**
 * Makes one pass for EffectComposer of any number of screen effects.
 * @example
 * const pass = await screenPass(['bloom', { vignette: { amount: 0.5 } }], scene, camera);
 * composer.addPass(pass);
 * pass.bloom.intensity = 2;
 * @param {import('./layers.js').Layer | import('./layers.js').Layer[]} effects
 * @param {THREE.Scene} scene
 * @param {THREE.Camera} camera
 * @returns {Promise<ScreenPass & import('./effects.js').Effects & Record<string, any>>}
 */
export async function screenPass(effects, scene, camera) {
  await loadComposer();
  const layers = readLayers(effects), { effects: post, pictures } = describeLayers(layers), answer = compose({ name: 'screen', post, pictures });
  if (!answer.text('screen.json')) throw new Error('limn: a pass needs at least one effect that does something as it is set');
  /** @type {{ steps: (import('./limn-screen.js').Step & { file: string })[], uniforms: Record<string, import('./compose.js').Described> }} */
  const { steps, uniforms } = answer.json('screen.json');
  for (const { name, layer } of answer.uniforms) if (uniforms[name]?.effect) uniforms[name].effect = layers[layer].key;
  const data = { steps: steps.map((step) => ({ ...step, code: answer.text(step.file) })), described: answer.uniformsOf(uniforms) };
  const pass = /** @type {Awaited<ReturnType<typeof screenPass>>} */ (new ScreenPass(data, scene, camera));
  for (const { key, values } of layers)
    for (const [name, value] of Object.entries(values)) if (value instanceof THREE.Texture && name in (pass[key] ?? {})) pass[key][name] = value;
  return pass;
}
