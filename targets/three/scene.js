@if !as_data
// ${name}: its meshes, particles and lights. Exported by limn.
// You may use and change this file with no conditions.
import { Preset } from './limn-preset.js';

export { Weather } from './limn-weather.js';

/**
 * Makes a copy of it, to add to a scene. A one-shot waits for its `play()`.
 * @param {import('./limn-preset.js').PresetOptions} [options]
 */
export const createPreset = (options) => new Preset(data, options);

/** The same, playing from time 0. */
export const createGroup = () => createPreset().restart(0);

@include scene_data.js
@end
