// What is drawn: a material on a level square over a floor, under one camera, sun and clock.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const stage = { size: 160, time: 1.3, eye: [0.5, 2.2, 2.2], fov: 45, sun: [-1, -2, -0.5], background: 32, floor: -0.7 };

/** A square as limn makes it: positions, uvs from the top left, and anticlockwise triangles. */
export function square(size, segments, y) {
  const mesh = { positions: [], uvs: [], indices: [] };
  for (let row = 0; row <= segments; row++)
    for (let column = 0; column <= segments; column++) {
      mesh.positions.push((column / segments - 0.5) * size, y, (row / segments - 0.5) * size);
      mesh.uvs.push(column / segments, row / segments);
      const above = row * (segments + 1) + column, below = above + segments + 1;
      if (row < segments && column < segments) mesh.indices.push(above, below, above + 1, below, below + 1, above + 1);
    }
  return mesh;
}

// A billboard would turn a level square edge on, so it is drawn on a card.
const card = { ...square(2, 1, 0), positions: [-1, 1, 0, 1, 1, 0, -1, -1, 0, 1, -1, 0] };
const billboards = /^(fire|puff|preset_(campfire|torch|smoke|sparks))(_lit)?$/;
export const meshes = { floor: square(12, 1, stage.floor), shown: square(2, 24, 0), card };

function scene(material, post = []) {
  const grey = '#' + stage.background.toString(16).repeat(3);
  return {
    size: [stage.size, stage.size], samples: 1, anisotropy: 1, background: grey, ambient: '#000000', caustics: false,
    camera: { position: stage.eye, look_at: [0, 0, 0], fov: stage.fov },
    sun: { direction: stage.sun, shadows: false }, wind: { direction: [1, 0, 0.3], speed: 3 },
    materials: { floor: { albedo: 'paint.png', unlit: true, uv_scale: 2 }, shown: material },
    objects: [
      { shape: 'plane', size: [2, 2], segments: 24, material: 'shown' },
      { shape: 'plane', size: [12, 12], segments: 1, position: [0, stage.floor, 0], material: 'floor' },
    ],
    post,
  };
}

// Values that make an effect show on this stage, where its defaults would not.
const settings = { near_clip: { distance: 2.9 }, ember: { distance: 3 }, fog: { density: 0.6 }, sprite: { grid: [2, 2] } };

/** Each effect unlit and lit, each screen effect, some stacks, and each preset's material. `exact` ones must match limn. */
export function listCases(limn, folder) {
  const wave = (a, b) => `128+100*sin(2*PI*(${a}*X/W+${b}*Y/H))`;
  execFileSync('ffmpeg', ['-v', 'error', '-y', '-f', 'lavfi', '-i', 'color=s=32x32,format=gbrp', '-vf',
    `geq=r='${wave(1, 0)}':g='${wave(0, 1)}':b='${wave(1, 2)}'`, '-frames:v', '1', path.join(folder, 'paint.png')]);
  fs.writeFileSync(path.join(folder, 'grain.glsl'), `// A user's own screen effect.
uniform sampler2D map; // builtin:noise: Grain.
void screen(vec2 uv, inout vec3 color) {
    color = 0.5 * (color + limn_scene_color(uv * 0.5).rgb) + (1.0 - uv.y) * limn_phase(0.1) * texture(map, uv).r;
}`);
  const cases = [{ name: 'grain', scene: scene({ albedo: 'paint.png', unlit: true }, ['grain']), exact: true, post: 'grain' },
    { name: 'plain', scene: scene({ albedo: 'paint.png', unlit: true }), exact: true },
    { name: 'bumps_lit', scene: scene({ albedo: 'paint.png', normal: 'builtin:noise_normal', roughness: 0.5 }) }];
  for (const { name, stages } of JSON.parse(execFileSync(limn, ['effects', '--json']))) {
    const effects = [{ [name]: settings[name] ?? {} }];
    if (stages.some((each) => ['vertex', 'warp', 'lookup', 'surface', 'light', 'shade'].includes(each)))
      cases.push({ name, scene: scene({ albedo: 'paint.png', unlit: true, effects }), exact: true },
        { name: `${name}_lit`, scene: scene({ albedo: 'paint.png', unlit: false, effects }) });
    else if (stages.includes('screen'))
      cases.push({ name, scene: scene({ albedo: 'paint.png', unlit: true, emission: [0.6, 0.3, 0] }, effects), exact: true, post: name });
  }
  const stackable = cases.filter((each) => each.exact && !each.post).flatMap((each) => (!billboards.test(each.name) && each.scene.materials.shown.effects) || []);
  for (let i = 0; i < stackable.length; i += 3)
    cases.push({ name: `stack_${i / 3}`, scene: scene({ albedo: 'paint.png', effects: stackable.slice(i, i + 3) }) });
  const presets = new URL('../../presets/', import.meta.url);
  for (const preset of fs.readdirSync(presets).map((file) => path.parse(file).name)) {
    cases.push({ name: `preset_${preset}`, scene: scene({ preset }) });
    if (/^objects:/m.test(fs.readFileSync(new URL(`${preset}.yaml`, presets), 'utf8')))
      cases.push({ name: `whole_${preset}`, whole: preset, scene: { ...scene({}), objects: [{ preset }] } });
  }
  for (const each of cases) {
    each.meshes = { floor: 'floor', shown: billboards.test(each.name) ? 'card' : 'shown' };
    if (each.meshes.shown === 'card') each.scene.objects[0] = { shape: 'quad', size: [2, 2], material: 'shown' };
  }
  return cases;
}
