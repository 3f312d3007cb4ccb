export { addEffect, listEffects } from './compose.js';
export { stack } from './stack.js';

/**
 * @typedef {import('./stack.js').EffectStack} EffectStack
 * @typedef {import('./stack.js').Layer} Layer
 * @typedef {import('./effects.js').Effects} Effects
 */
