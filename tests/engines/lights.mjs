// Lit scenes: balls from glossy to matte and from plastic to metal, under each kind of light.
import fs from 'node:fs';
import path from 'node:path';
import { paint } from './pictures.mjs';

const ROUGHNESS = [0.25, 0.5, 0.9];
const KINDS = [{ albedo: '#c06040' }, { albedo: '#e0c070', metallic: 1 }, { albedo: '#4070c0', effects: ['foliage'] }];

const balls = KINDS.flatMap((kind, row) => ROUGHNESS.map((roughness, column) => (
  { shape: 'sphere', radius: 0.31, position: [0.72 * (column - 1), 0, 0.72 * (row - 1)], material: { ...kind, roughness } })));
const ground = { shape: 'plane', size: [6, 6], position: [0, -0.31, 0], material: { albedo: '#a0a0a0', roughness: 1 } };
const ghost = { shape: 'box', size: 0.6, position: [0.3, 0.4, 0], material: { blend: 'cutout', effects: ['ghost'] } };

// `light` is what the game sets up: the sun's share, a colour all round, a panorama, the sun's shadows and tone mapping.
const rigs = {
  sun: { light: { sun: 1 } },
  // In Godot a metal shows only what it reflects, and an ambient colour is not reflected.
  ambient: { light: { sun: 0, ambient: '#8090a0' }, objects: balls.filter(({ material }) => !material.metallic) },
  ambient_metal: { light: { sun: 0, ambient: '#8090a0' }, engines: /three/ },
  sky: { light: { sun: 0, sky: 'sky.png' }, mean: 3 }, // each engine blurs a sky in its own way
  lamp: { light: { sun: 0 }, objects: [...balls, ground], lights: [{ position: [0.3, 1, 0.4], radius: 4, color: '#ffe0c0' }] },
  neutral: { light: { sun: 3, tonemap: 'neutral' }, objects: [...balls, { ...ground, size: [40, 40] }], engines: /three/ },
  shadow: { light: { sun: 1, shadows: true }, objects: [...balls.filter(({ material }) => !material.effects), ground] },
  shadow_only: { light: { sun: 1, shadows: true }, objects: [ghost, ground] },
  // The Compatibility renderer adds a light that has shadows to the rest as sRGB values, for every material.
  daylight: { light: { sun: 1, sky: 'sky.png', shadows: true }, objects: [...balls, ground], engines: /forward|mobile|three/ },
};

/** `base` is a scene with the stage's camera and sun. */
export function listLights(folder, base) {
  const mix = (from, to, share) => [...from.map((value, k) => value + (to[k] - value) * share), 1], horizon = [0.8, 0.82, 0.85];
  paint(path.join(folder, 'sky.png'), 128, 64, (_, y) => (y < 32 ? mix([0.3, 0.5, 0.85], horizon, y / 32) : mix(horizon, [0.3, 0.25, 0.2], Math.min((y - 32) / 12, 1))));
  fs.writeFileSync(path.join(folder, 'ghost.glsl'), `// A user's effect, which leaves only the shadow.
void surface(float is_shadow, inout float alpha) { alpha = is_shadow; }`);
  return Object.entries(rigs).map(([rig, { light, objects = balls, lights = [], engines = /godot4|three/, mean }]) => {
    const sun = { ...base.sun, intensity: light.sun, shadows: light.shadows ?? false };
    const scene = { ...base, materials: {}, objects, lights, sun, ambient: light.ambient ?? base.ambient, environment: light.sky ?? 'none', tonemap: light.tonemap ?? 'none' };
    return { name: `light_${rig}`, whole: `light_${rig}`, engines, mean, light, scene, exported: scene };
  });
}
