// What is drawn: a material on a level square over a floor, under one camera, sun and clock.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { listLights } from './lights.mjs';
import { paint } from './pictures.mjs';

export const stage = { size: 160, eye: [0.5, 2.2, 2.2], fov: 45, sun: [-1, -2, -0.5], background: 32, floor: -0.7 };
// Seconds: the time of limn's picture, then three frames at 60 a second, with the hour between the last two.
export const times = [1.3, ...[-1.5, -0.5, 0.5].map((frames) => 3600 + frames / 60)];

/** A square as limn makes it: positions, uvs from the top left, and anticlockwise triangles. Its second uv set is turned and smaller. */
function square(size, segments, y) {
  const mesh = { normal: [0, 1, 0], positions: [], uvs: [], uvs1: [], indices: [] };
  for (let row = 0; row <= segments; row++)
    for (let column = 0; column <= segments; column++) {
      mesh.positions.push((column / segments - 0.5) * size, y, (row / segments - 0.5) * size);
      mesh.uvs.push(column / segments, row / segments);
      mesh.uvs1.push(0.9 - 0.7 * row / segments, 0.1 + 0.6 * column / segments);
      const above = row * (segments + 1) + column, below = above + segments + 1;
      if (row < segments && column < segments) mesh.indices.push(above, below, above + 1, below, below + 1, above + 1);
    }
  return mesh;
}

// A billboard would turn a level square edge on, so it is drawn on a card.
const card = { ...square(2, 1, 0), normal: [0, 0, 1], positions: [-1, 1, 0, 1, 1, 0, -1, -1, 0, 1, -1, 0] };
const billboards = /^(fire|puff|billow|flare(_shape_\w+)?|preset_(campfire|torch|smoke|sparks|explosion|muzzle_flash|impact|fireball|slash))(_lit)?$/;
// A cube whose six faces share no vertices.
const box = { positions: [], uvs: [], uvs1: [], indices: [] };
for (let face = 0; face < 6; face++) {
  const { positions, uvs, indices } = square(1, 1, 0.5), side = face < 3 ? 1 : -1;
  box.positions.push(...positions.map((_, i) => ((axis) => positions[i - (i % 3) + axis] * (axis ? side : 1))((i + face) % 3)));
  box.uvs.push(...uvs);
  box.uvs1.push(...uvs);
  box.indices.push(...indices.map((index) => index + 4 * face));
}
export const meshes = { floor: square(12, 1, stage.floor), shown: square(2, 24, 0), card, box, point: square(0, 1, 0) };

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

const clashes = ['hint_range', 'source_color', 'render_mode', 'filter_linear', 'repeat_enable', 'instance_index', 'SCREEN_UV', 'gamma_space',
  'view_from_world', 'lit_color', 'v_uv', 'RE_Direct', 'pc_fragColor', 'webgl_x'].map((word) => word.match(/(.+?)_(.+)/).slice(1));

/** The shown square as a model, which is how a scene gets a second uv set. */
function squareAsGltf() {
  const { positions, uvs, uvs1, indices, normal } = meshes.shown, count = uvs.length / 2;
  const arrays = [positions, Array(count).fill(normal).flat(), uvs, uvs1].map((values) => Float32Array.from(values)).concat(Uint32Array.from(indices));
  return JSON.stringify({
    asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2, TEXCOORD_1: 3 }, indices: 4 }] }],
    buffers: arrays.map(({ buffer, byteLength }) => ({ byteLength, uri: `data:application/octet-stream;base64,${Buffer.from(buffer).toString('base64')}` })),
    bufferViews: arrays.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    accessors: ['VEC3', 'VEC3', 'VEC2', 'VEC2'].map((type, bufferView) => ({ bufferView, type, count, componentType: 5126 }))
      .concat({ bufferView: 4, type: 'SCALAR', count: indices.length, componentType: 5125 }),
  });
}

// A user's own files. All but paint.png have hard edges, which show any difference in filtering.
function writeAssets(folder) {
  const at = (name) => path.join(folder, name), wave = (turns) => 0.5 + 0.39 * Math.sin(2 * Math.PI * turns);
  const speckle = (x, y, k) => (Math.imul(Math.imul(x + 1, 73856093) ^ Math.imul(y + 1, 19349663) ^ k, 0x2c1b3c6d) >>> 24) / 255;
  const tile = (x, y) => [speckle(x >> 2, y >> 2, 1 << 20), ((x >> 3) + (y >> 3)) & 1, speckle(x, y, 0)];
  paint(at('paint.png'), 32, 32, (x, y) => [wave(x / 32), wave(y / 32), wave((x + 2 * y) / 32), 1]);
  paint(at('tiles.png'), 100, 60, (x, y) => [...tile(x, y), 1]);
  // Godot and raylib average sRGB values, which darkens a pattern by the square of its contrast. These have that of a photograph.
  const muted = (x, y) => tile(x, y).map((value) => 0.3 + 0.4 * value);
  paint(at('muted.png'), 100, 60, (x, y) => [...muted(x, y), 1]);
  paint(at('sheet.png'), 500, 512, (x, y) => [...muted(x >> 1, y >> 1), 1]);
  // For particles, which are so small that a finer picture would test the engine's mipmaps and not their motion.
  paint(at('corners.png'), 2, 2, (x, y) => [0.6 + 0.3 * x, 0.6 + 0.3 * y, 0.9 - 0.3 * x, 1]);
  paint(at('patch.png'), 10, 6, (x, y) => [...tile(4 * x, 4 * y), 1]);
  paint(at('gaps.png'), 20, 20, (x, y) => [...tile(4 * x, 4 * y), Math.min(Math.max(3 * wave(x / 10) * wave(y / 10) - 0.5, 0), 1)]);
  paint(at('big.png'), 256, 256, (x, y) => [...muted(x >> 1, y >> 1), 1]);
  paint(at('lumps.png'), 16, 16, (x, y) => [wave(x / 16), wave(y / 16), wave((x + y) / 16), speckle(x, y, 0) / 8]);
  paint(at('few.png'), 8, 8, (x, y) => [...tile(4 * x, 4 * y), 1]);
  paint(at('holes.png'), 128, 128, (x, y) => [...tile(x, y), Math.min(Math.max(3 * wave(x / 32) * wave(y / 32) - 0.3, 0), 1)]);
  paint(at('leaves.png'), 128, 128, (x, y) => [...muted(x, y), Math.min(Math.max(3 * wave(x / 32) * wave(y / 32) - 0.3, 0), 1)]);
  paint(at('deep.png'), 16, 16, (x, y) => [...tile(4 * x, 4 * y).map((value) => 0.1 + 0.8 * value), 1], 16);
  paint(at('ramp.png'), 5, 1, (x) => [[0, 1, 1, 0, 1][x], [0, 0, 1, 0.5, 1][x], [0.3, 0, 0, 1, 1][x], 1]);
  fs.writeFileSync(at('square.gltf'), squareAsGltf());
  fs.writeFileSync(at('grain.glsl'), `// A user's own screen effect.
uniform sampler2D map; // builtin:noise: Grain.
void screen(vec2 uv, inout vec3 color) {
    color = 0.5 * (color + limn_scene_color(uv * 0.5).rgb) + (1.0 - uv.y) * limn_phase(0.1) * texture(map, uv).r;
}`);
  const words = ['ALBEDO', 'VIEW', 'TIME', 'PI', 'v_uv', 'hint_range', 'filter_linear', 'stencil_mode', 'textureGrad', 'saturate', 'instance',
    'uvec2', 'mat2x3', 'sinh', 'isnan', 'not', 'any', 'all', 'equal', 'fma', 'ldexp', 'faceforward', 'lessThan', 'outerProduct', 'whiteComplement', 'webgl_x'];
  fs.writeFileSync(at('words.glsl'), `// A user's effect, whose names mean something else to an engine.
void surface(vec2 uv, inout vec3 albedo) {
    ${words.map((word, i) => `float ${word} = ${words[i - 1] ?? 'uv.x'} + 0.01;`).join(' ')}
    albedo *= ${words.at(-1)};
}`);
  for (const [effect, parameter] of clashes)
    fs.writeFileSync(at(`${effect}.glsl`), `// A user's effect, whose uniform would have a name that an engine or a template has.
uniform float ${parameter}_ = 0.97; // 0..1: Darkens.
void surface(inout vec3 albedo) { albedo *= ${parameter}_; }`);
  fs.writeFileSync(at('shell.glsl'), `// A user's effect with a hull. It mirrors the square, so that its back shows round it.
uniform float width = 0.3; // 0..1: How far it reaches.
void vertex(float is_hull, inout vec3 world_position, inout float reach) {
    if (is_hull > 0.5) {
        world_position = world_position * vec3(-1.0 - width, 1.0, 1.0 + width) - vec3(0.0, 0.5 * width, 0.0);
        reach = 4.0;
    }
}
void surface(float is_hull, inout vec3 albedo) { albedo *= is_hull > 0.5 ? vec3(1.0, 0.1, 2.0 * width) : vec3(1.0); }`);
  fs.writeFileSync(at('state.glsl'), `// A user's effect, which shows each particle's seed and age.
void surface(float object_seed, float age, inout vec3 albedo) { albedo = vec3(object_seed, age, 0.5); }`);
  fs.writeFileSync(at('data.glsl'), `// A user's effect, whose map holds data in all four channels.
uniform sampler2D map; // Four numbers.
void surface(vec2 uv, inout vec3 albedo) { albedo = texture(map, uv).rgb * 0.5 + texture(map, uv).a + 0.2; }`);
  fs.writeFileSync(at('shades.glsl'), `// A user's own surface effect.
uniform sampler2D colors;                 // color clamp: From dark to light.
uniform vec3 tint = vec3(0.02, 0.3, 1.5); // color: Is added along u.
void surface(vec2 uv, inout vec3 albedo) {
    albedo = texture(colors, vec2(albedo.r * 2.0 - 0.3, 0.5)).rgb * 0.7 + tint * (0.3 * uv.x);
}`);
}

// Each way that a texture can be stored, read and blended.
const beyond = { uv_scale: 3, uv_offset: [-1, -1] };
const textured = {
  plain: { albedo: 'paint.png' },
  texture_odd_size: { albedo: 'patch.png' },
  texture_16_bit: { albedo: 'deep.png', uv_scale: 2 },
  texture_clamp: { albedo: { file: 'patch.png', wrap: 'clamp' }, ...beyond },
  texture_mirror: { albedo: { file: 'patch.png', wrap: 'mirror' }, ...beyond },
  texture_two_wraps: { albedo: { file: 'patch.png', wrap: ['repeat', 'clamp'] }, ...beyond },
  texture_nearest: { albedo: { file: 'few.png', filter: 'nearest' } },
  texture_pixel_art: { albedo: { file: 'big.png', filter: 'nearest' }, uv_scale: 0.1 },
  texture_bilinear: { albedo: { file: 'patch.png', filter: 'bilinear' }, uv_scale: 2 },
  texture_cells: { albedo: 'holes.png', effects: [{ sprite: { grid: [4, 4] } }] },
  texture_odd_cells: { albedo: 'tiles.png', effects: [{ sprite: { grid: [3, 7] } }] },
  texture_ramp: { albedo: 'paint.png', effects: [{ shades: { colors: 'ramp.png' } }] },
  texture_data: { effects: [{ data: { map: 'lumps.png' } }] },
  blend_cutout: { albedo: 'gaps.png', blend: 'cutout', uv_scale: 2 },
  blend_alpha: { albedo: 'gaps.png', blend: 'alpha', uv_scale: 2 },
  blend_bright: { albedo: 'gaps.png', emission: [2, 0.5, 0], blend: 'alpha' },
  blend_add_bright: { albedo: 'gaps.png', alpha: 0.2, emission: [4, 1, 0], blend: 'add' },
  blend_add: { albedo: 'gaps.png', blend: 'add' },
};
// These effects' own maps have more texels than the square has pixels, and they sharpen what a mipmap holds. `blur` reads one on purpose.
const FINE_MAPS = /"(bleed|blot|blur|caustics|fire|layer|stripes)"/;
// These are seen from afar, through the engine's own mipmaps.
const minified = {
  far_odd_size: { albedo: 'muted.png', uv_scale: 5 },
  far_compressed: { albedo: 'big.png' },
  far_mirror: { albedo: { file: 'muted.png', wrap: 'mirror' }, ...beyond },
  far_two_wraps: { albedo: { file: 'muted.png', wrap: ['repeat', 'clamp'] }, ...beyond },
  far_nearest: { albedo: { file: 'muted.png', filter: 'nearest' }, uv_scale: 3 },
  far_bilinear: { albedo: { file: 'muted.png', filter: 'bilinear' }, uv_scale: 2 },
  far_cells: { albedo: 'sheet.png', effects: [{ sprite: { grid: [3, 5] } }] },
  far_cutout: { albedo: 'leaves.png', blend: 'cutout', uv_scale: 2 },
  far_alpha: { albedo: 'leaves.png', blend: 'alpha', uv_scale: 2 },
};

// Emitters, whose every particle must be where limn puts it.
const thrown = { rate: 30, life: 1.1, velocity: [0, 1.2, 0], spread: 50, wind: 0, size: [0.12, 0.2], color: ['#ffd040', '#ff3020', '#2040ff'] };
const falling = { ...thrown, velocity: [0, 2, 0], spread: 40, gravity: [0, -7, 0], life: 1.6 };
const bursting = { ...thrown, rate: undefined, burst: 40 }, streaming = { ...thrown, start: 0.1 };
const emitters = {
  plain: { particles: thrown },
  air: { particles: { ...thrown, shape: 'ring', radius: 0.5, drag: 1.5, turbulence: 0.2, wind: 0.3, outward: 0.4, angle: 90, spin: 120, seed: 7 } },
  placed: { particles: { ...thrown, shape: 'box', area: [1, 0.2, 0.5], stretch: 0.1 }, position: [0.3, -0.2, 0], rotation: [0, 30, 40], scale: 0.8, billboard: 'upright' },
  burst_bounce: { particles: { ...falling, rate: undefined, burst: 40, start: 0.25, ground: { height: -0.2, bounce: 0.6 } } },
  burst_stream: { particles: { ...falling, burst: 10, rate: 50, start: -1.2, duration: 2.35, life: 0.8, ground: { height: -0.3, follows: true } }, position: [0, 0.2, 0] },
  late: { particles: { ...thrown, start: 0.2, life: 0.5 } },
  seeded: { particles: thrown, effects: ['state'] },
  solid: { shape: 'box', particles: { ...thrown, stretch: 0.2 }, billboard: false },
  sorted: { particles: thrown, blend: 'alpha', engines: /forward|mobile/ }, // which blend light, as limn does
  trail: { particles: { ...falling, rate: 8, life: 1, velocity: [0, 3, 0], gravity: [0, -5, 0], trail: 0.4 } },
  trail_bounce: { particles: { ...falling, rate: undefined, burst: 8, start: 0.3, trail: 0.4, ground: { bounce: 0.7 } } },
  // A `game` restarts or stops one at a time, or moves it along x at a speed. `inLimn` has the same result.
  restarted: { particles: bursting, game: { restart: 0.5 }, inLimn: { particles: { ...bursting, start: 0.5 } } },
  stopped: { particles: streaming, game: { stop: 0.9 }, inLimn: { particles: { ...streaming, duration: 0.8 } } },
  moved: { particles: { ...thrown, life: 0.8, life_variation: 0, trail: 0.2 }, game: { speed: 1 }, inLimn: { path: { points: [[0, 0, 0], [4, 0, 0]], duration: 4 } } },
};

function emitterCase(name, { billboard = true, blend = 'opaque', effects, engines = /godot4|three/, game, inLimn, ...object }) {
  const material = { albedo: 'corners.png', alpha: 0.8, unlit: true, billboard, blend, effects };
  const sceneOf = (changes) => ({ ...scene({}), materials: {}, objects: [{ ...object, ...changes, material }] });
  return { name: `emitter_${name}`, whole: `emitter_${name}`, isEmitter: true, engines, game, scene: sceneOf(inLimn), exported: sceneOf() };
}

export const builtIn = (limn) => JSON.parse(execFileSync(limn, ['effects', '--json'])).map(({ name, stages, params }) => ({
  name,
  params: params.map((each) => each.name),
  choices: params.flatMap((each) => (each.choices ?? []).filter((choice) => choice !== each.default).map((choice) => [each.name, choice])),
  layer: { [name]: settings[name] ?? {} },
  onSurface: stages.some((each) => ['vertex', 'warp', 'lookup', 'surface', 'light', 'shade'].includes(each)),
  onScreen: stages.includes('screen'),
}));

/** Lit materials with each pair of effects, by name. */
export function listPairs(limn) {
  const effects = builtIn(limn).filter((each) => each.onSurface);
  return effects.flatMap((first, i) => effects.slice(i + 1).map((second) => (
    { name: `pair_${first.name}_${second.name}`, material: { albedo: 'paint.png', unlit: false, effects: [first.layer, second.layer] } })));
}

/**
 * Each effect unlit, lit and with each choice, each kind of texture, stacks, screen effects and presets. `exact` cases
 * must match limn. A case is drawn at each of its `times`; one that `jumps` is spoilt on purpose.
 */
export function listCases(limn, folder) {
  writeAssets(folder);
  const cases = [], effects = builtIn(limn);
  const unlit = (name, material, more) => cases.push({ name, scene: scene({ ...material, unlit: true }, more?.post && [more.post]), exact: true, ...more });
  const lit = (name, material, more) => cases.push({ name, scene: scene(material), ...more });
  const withEffects = (name, layers) => {
    unlit(name, { albedo: 'paint.png', effects: layers }, { times });
    lit(`${name}_lit`, { albedo: 'paint.png', unlit: false, effects: layers });
  };
  for (const [name, material] of Object.entries(textured)) unlit(name, material);
  for (const [name, material] of Object.entries(minified)) unlit(name, material, { minified: true });
  lit('bumps_lit', { albedo: 'paint.png', normal: 'builtin:noise_normal', roughness: 0.5 });
  unlit('clock_spoilt', { albedo: 'paint.png', effects: [{ slide: { speed: [0.10012, 0] } }] }, { times, jumps: true });
  // Only a sharp picture behind glass shows whether it is filtered as light.
  unlit('refract_sharp', { effects: ['refract'] });
  cases.at(-1).scene.materials.floor = { albedo: 'few.png', unlit: true, uv_scale: 8 };
  unlit('flow_second_uv', { albedo: { file: 'paint.png', filter: 'bilinear' }, effects: [{ flow: { map: { file: 'paint.png', uv: 1 }, speed: 0.1 } }] });
  cases.at(-1).scene.objects[0] = { model: 'square.gltf', material: 'shown' };
  for (const add of [unlit, lit]) add(add === lit ? 'hull_lit' : 'hull', { albedo: 'paint.png', effects: [{ shell: { width: 0.2 } }] }, { engines: /^(?!agk)/ });
  const shells = [0.2, 0.5].map((width) => ({ shell: { width } }));
  unlit('hull_two', { albedo: 'paint.png', effects: shells }, { engines: /^(?!agk)/ });
  lit('hull_two_blended', { unlit: true, albedo: 'paint.png', alpha: 0.95, effects: shells }, { engines: /^(?!agk)/, mean: 3 });
  unlit('hull_box', { albedo: [0, 1, 0], effects: [{ contour: { width: 6, color: [1, 0, 0] } }, { drop_shadow: { offset: [20, -10] } }] }, { engines: /three/ });
  lit('hull_toon', { albedo: 'paint.png', effects: ['toon', 'contour'] }, { engines: /^(?!agk)/ });
  unlit('words', { albedo: 'paint.png', effects: ['words'] });
  withEffects('clashes', clashes.map(([effect]) => effect));
  unlit('grain', { albedo: 'paint.png' }, { post: 'grain' });
  for (const { name, layer, onSurface, onScreen } of effects)
    if (onSurface) withEffects(name, [layer]);
    else if (onScreen) unlit(name, { albedo: 'paint.png', emission: [0.6, 0.3, 0] }, { post: name, times });
  for (const { name, choices } of effects.filter((each) => each.onSurface))
    for (const [key, choice] of choices)
      unlit(`${name}_${key}_${choice}`, { albedo: 'paint.png', effects: [{ [name]: { ...settings[name], [key]: choice } }] });
  const stackable = effects.filter((each) => each.onSurface && !billboards.test(each.name)).map((each) => each.layer);
  for (let i = 0; i < stackable.length; i += 3) withEffects(`stack_${i / 3}`, stackable.slice(i, i + 3));
  const presets = new URL('../../presets/', import.meta.url);
  for (const preset of fs.readdirSync(presets).map((file) => path.parse(file).name)) {
    lit(`preset_${preset}`, { preset }, { times });
    const text = fs.readFileSync(new URL(`${preset}.yaml`, presets), 'utf8');
    if (/^objects:/m.test(text))
      cases.push({ name: `whole_${preset}`, whole: preset, engines: /godot4|three/, hasParticles: text.includes('particles:'), scene: { ...scene({}), objects: [{ preset }] } });
  }
  for (const [name, emitter] of Object.entries(emitters)) cases.push(emitterCase(name, emitter));
  cases.push(...listLights(folder, scene({})));
  for (const each of cases) {
    each.minified ??= FINE_MAPS.test(JSON.stringify(each.scene.materials.shown?.effects ?? []));
    each.times ??= times.slice(0, 1);
    each.meshes = { floor: 'floor', shown: billboards.test(each.name) ? 'card' : 'shown' };
    if (each.name === 'hull_box') [each.meshes.shown, each.scene.objects[0]] = ['box', { shape: 'box', size: 1, material: 'shown' }];
    if (each.meshes.shown === 'card') each.scene.objects[0] = { shape: 'quad', size: [2, 2], material: 'shown' };
  }
  return cases;
}
