@if !as_data
@include load.js
import { ScreenEffect, ScreenPass } from './limn-screen.js';

/**
 * Makes a pass for EffectComposer.
 * @param {import('three').Scene} scene
 * @param {import('three').Camera} camera
 */
export const createPass = (scene, camera) => new ScreenPass({ steps, described }, scene, camera);

/**
 * Makes it for a game with no composer: call its `render` in place of the renderer's.
 * @param {{ after?: ScreenEffect }} [options] `after` is another exported effect, which is to run first.
 */
export const createEffect = ({ after } = {}) => new ScreenEffect({ steps, described }, after);

// Each but the last draws a texture that later ones read.
const steps = [
@insert passes
];
@end
