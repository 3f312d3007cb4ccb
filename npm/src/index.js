export { addEffect, listEffects } from './compose.js';
export { heightAt, preset, screenPass, Weather } from './scenery.js';
export { stack } from './stack.js';

/**
 * @typedef {import('./stack.js').EffectStack} EffectStack
 * @typedef {import('./stack.js').Layer} Layer
 * @typedef {import('./limn-preset.js').Preset} Preset
 * @typedef {import('./effects.js').Effects} Effects
 */
