// The package's types take what the manual shows, and refuse a wrong value.
import { Color, Mesh } from 'three';
import { addEffect, listEffects, stack, type EffectStack } from 'limn';

await addEffect('mine', '');
const fx: EffectStack = await stack(new Mesh(), ['rim', 'mine', { dissolve: { kind: 'radial', color: new Color() } }, { mine: { gain: 2 } }], { seed: 0.5 });
fx.dissolve.progress = fx.mine.gain = (await listEffects())[0].params.length;
fx.time = 2;
fx.remove();
// @ts-expect-error
fx.dissolve.kind = 'sideways';
// @ts-expect-error
fx.dissolve.progres = 1;
// @ts-expect-error
await stack('hero', 'rim');
