// What is drawn for --2d: one sprite in the middle of a backdrop, with two pixels for each texel.
import fs from 'node:fs';
import path from 'node:path';
import { builtIn, stage, times } from './cases.mjs';
import { paint } from './pictures.mjs';

export const ZOOM = 2;
const PICTURES = { 'hero.png': [32, 48], 'soft.png': [32, 48], 'small.png': [20, 14], 'atlas.png': [128, 96], 'large.png': [1024, 768], 'backdrop.png': [80, 80] };
const FRAME = [32, 48, 32, 48]; // the hero's in the atlas, which is also the sixth of its 4x2 frames

/** A figure that touches each edge of its frame, and is unlike its mirror image. */
function hero(x, y) {
  const isBody = Math.hypot((x - 13) / 11, (y - 30) / 18.5) < 1 || Math.hypot(x - 16, y - 7) < 8 || (y > 20 && y < 25);
  const isHole = x > 9 && x < 13 && y > 32 && y < 37;
  return [0.3 + 0.2 * (x >> 3), 0.9 - 0.2 * (y >> 4), 0.2 + 0.6 * (((x >> 2) + (y >> 2)) & 1), isBody && !isHole ? 1 : 0];
}

const atlas = (x, y) => (x >> 5 === 1 && y >= 48 ? hero(x - 32, y - 48) : [1, 0, 0, 1]);

function writeAssets(folder) {
  const texels = {
    'hero.png': hero,
    'soft.png': (x, y) => [0.3 + x / 50, 0.9 - y / 70, 0.5, Math.min(Math.max(3 - 3 * Math.hypot((x - 15.5) / 16, (y - 23.5) / 24), 0), 1)],
    'small.png': (x, y) => hero(x + 6, y + 14),
    'atlas.png': atlas,
    'large.png': (x, y) => atlas(x >> 3, y >> 3),
    'backdrop.png': (x, y) => [0.15 + x / 200, 0.45 + 0.25 * Math.sin(y / 4 + x / 9), 0.6 - y / 200, 1],
  };
  for (const [file, size] of Object.entries(PICTURES)) paint(path.join(folder, file), ...size, texels[file]);
  fs.writeFileSync(path.join(folder, 'halo.glsl'), `// A user's effect, which draws outside a sprite on every side, and fills its margin's corners.
uniform float width = 5.0;    // 0..64: Texels.
uniform float progress = 0.0; // 0..1: Turns the sprite white.
void vertex(inout vec2 margin) { margin += width; }
void surface(vec2 uv, vec2 sprite_size, inout vec3 albedo, inout float alpha) {
    vec2 outside = abs(uv - 0.5) - 0.5;
    float near = max(limn_albedo(uv + sign(0.5 - uv) * width / sprite_size).a, step(0.0, min(outside.x, outside.y)));
    albedo = mix(mix(vec3(0.0, 0.0, 1.0), albedo, alpha), vec3(1.0), progress);
    alpha = max(alpha, near);
}`);
  fs.writeFileSync(path.join(folder, 'nudge.glsl'), `// A user's effect, which moves a sprite and paints it by where it is.
void vertex(float pixel_size, inout vec3 world_position, inout float reach) { world_position.xy += vec2(0.25, -6.0 * pixel_size); reach = 0.3; }
void surface(vec3 world_position, vec3 tangent, inout vec3 albedo) { albedo *= 0.5 + 0.2 * world_position + 0.2 * tangent; }`);
}

// The ways that a game shows a sprite. `node` and `origin` are Godot's; `origin` is the node's place in the frame, from 0 to 1.
// `aside` is in texels to the right, and `late` is what the node gets only after it has been drawn.
const GODOT = /godot/, GODOT4 = /godot4/;
const inAtlas = { file: 'atlas.png', region: FRAME };
const large = { file: 'large.png', region: FRAME.map((texels) => 8 * texels), scale: 1 / 8, from: 'small.png', layers: [{ halo: { width: 40 } }] };
const placements = {
  plain: {},
  soft: { file: 'soft.png', smooth: true },
  other_texture: { file: 'small.png' },
  region: inAtlas,
  flips: { ...inAtlas, flips: [true, true] },
  turned: { ...inAtlas, flips: [true, false], degrees: 90 },
  moved: { effect: 'nudge', flips: [true, false], degrees: 90 },
  modulate: { tint: [1, 0, 1, 0.6], engines: /^(?!agk|glsl)/ },
  tint: { tint: [1, 0, 1, 1], engines: /glsl/ }, // which blends light, so its tint is opaque
  own_progress: { progress: 0.5, engines: /godot4|three/ },
  frames: { ...inAtlas, node: 'frames', engines: GODOT },
  atlas_texture: { ...inAtlas, node: 'atlas', flips: [true, false], engines: GODOT },
  animated: { ...inAtlas, node: 'animated', engines: GODOT },
  texture_rect: { ...inAtlas, node: 'rect', origin: [0, 0], engines: GODOT },
  texture_rect_flips: { node: 'rect', origin: [0, 0], flips: [true, true], engines: GODOT },
  foot: { origin: [0.5, 1], flips: [true, false], engines: GODOT },
  corner: { ...inAtlas, origin: [0, 0], flips: [true, false], engines: GODOT },
  off_origin: { ...inAtlas, origin: [-0.5, 1.5], engines: GODOT },
  off_origin_flips: { ...inAtlas, origin: [-0.5, 1.5], flips: [true, true], engines: GODOT },
  larger_flips: { ...inAtlas, from: 'small.png', origin: [0.25, 0.25], flips: [true, true], engines: GODOT },
  larger_whole_flips: { from: 'small.png', origin: [0.125, 0.125], flips: [true, true], engines: GODOT },
  larger_upside_down: { ...inAtlas, from: 'small.png', origin: [0.5, 1], flips: [false, true], engines: GODOT },
  large_flips: { ...large, flips: [true, true], engines: GODOT },
  large_off_origin: { ...large, origin: [-0.1, 1.1], flips: [true, true], engines: GODOT },
  large_corner: { ...large, node: 'animated', origin: [0, 0], flips: [true, true], engines: GODOT },
  stretched: { ...inAtlas, node: 'rect', stretch: 200, origin: [0, 0], flips: [true, false], engines: GODOT },
  beside_another: { ...inAtlas, origin: [-0.5, 1.5], other: true, engines: /godot3/ }, // which has the material too, and is centred
  late_material: { ...large, late: 'material', origin: [0.1, 0.1], flips: [true, true], engines: GODOT },
  late_flips: { ...large, late: 'flips', origin: [0, 1], flips: [true, true], engines: GODOT },
  parents_material: { ...large, late: 'parent', origin: [0, 1], flips: [true, true], engines: GODOT },
  past_the_edge: { aside: 57, engines: GODOT }, // only its margin is on the screen
  far_off: { effect: 'sway', file: 'small.png', metres: [-200, 50], engines: GODOT4 }, // whatever its frame's height
  light: { light: true, engines: GODOT }, // in the dark, with a white light on the left half
  hdr: { floats: true, engines: /forward|mobile/ },
  plane: { ...inAtlas, node: 'plane', flips: [false, true], engines: /three/ },
};

// The mean difference that is allowed where engines are known to differ. They bend a sprite at each pixel and limn at its
// corners; and env_mix and flow show the colours of clear texels, which each importer fills in as it likes.
const LOOSE = { waves: 20, env_mix: 10, flow: 1 };

function sceneOf({ file, region, flips, degrees, scale, smooth, aside = 0, metres = [0, 0] }, effects, post, hasBackdrop) {
  const [width, height] = region?.slice(2) ?? PICTURES[file], side = (2 * stage.size) / ZOOM / (height * scale);
  const shown = { albedo: { file, filter: smooth ? 'trilinear' : 'nearest' }, region, '2d': true, unlit: true, double_sided: true, effects };
  const backdrop = { shape: 'quad', size: [side, side], position: [...metres, -1], material: { albedo: { file: 'backdrop.png', filter: 'nearest' }, unlit: true, blend: post.length ? 'alpha' : 'opaque' } };
  return {
    size: [stage.size, stage.size], samples: 1, anisotropy: 1, background: hasBackdrop ? '#000000' : 'transparent', ambient: 1, caustics: false,
    camera: { position: [...metres, 5], look_at: [...metres, 0], ortho: side }, wind: { direction: [1, 0, 0.3], speed: 3 }, materials: { shown }, post,
    objects: [
      { shape: 'quad', size: [(2 * width) / height, 2], position: [metres[0] + (2 * aside) / height, metres[1], 0], scale: [...flips.map((flip) => (flip ? -1 : 1)), 1], rotation: [0, 0, -degrees], material: 'shown' },
      ...(hasBackdrop ? [backdrop] : []),
    ],
  };
}

/** Each is exported from the hero, or the picture `from`, whatever it is then drawn on. */
function spriteCase(name, { effect, layers = [effect ?? 'halo'], post, posts = [], engines = /^(?!agk)/, ...placement }) {
  const sprite = { file: 'hero.png', flips: [false, false], degrees: 0, scale: 1, origin: [0.5, 0.5], tint: [1, 1, 1, 1], ...placement };
  const drawn = sprite.progress ? [{ halo: { progress: sprite.progress } }] : layers;
  return {
    name: `2d_${name}`, post, engines, mean: LOOSE[name], times: times.slice(0, 1),
    sprite: { ...sprite, size: PICTURES[sprite.file], frame: sprite.region ?? [0, 0, ...PICTURES[sprite.file]] },
    scene: sceneOf(sprite, drawn, posts, true), alone: sceneOf(sprite, drawn, [], false),
    exported: sceneOf({ ...sprite, file: sprite.from ?? 'hero.png', region: undefined }, layers, posts, false),
  };
}

/** Each way to place a sprite, each surface effect on one, and each screen effect over it. */
export function listSprites(limn, folder) {
  writeAssets(folder);
  const effects = builtIn(limn), halfWay = ({ name, layer, params }) => ({ [name]: { ...layer[name], ...(params.includes('progress') && { progress: 0.4 }) } });
  return [
    ...Object.entries(placements).map(([name, placement]) => spriteCase(`place_${name}`, placement)),
    ...effects.filter((each) => each.onSurface).map((each) => spriteCase(each.name, { layers: [halfWay(each)] })),
    ...effects.filter((each) => each.onScreen && each.name !== 'water').map((each) => spriteCase(`screen_${each.name}`, { layers: [], post: each.name, posts: [halfWay(each)] })),
    spriteCase('haze', { layers: [{ heat: { haze: true, strength: 4 } }] }),
    spriteCase('by_itself', { layers: ['dissolve', 'shake'] }),
    spriteCase('stack', { ...inAtlas, layers: ['sway', 'halo', 'fire'] }),
  ];
}

/** The picture that a 2D engine makes of limn's sprite alone: it tints, lights and blends sRGB values. */
export function overBackdrop({ tint, light }, alone, backdrop) {
  return alone.map((value, i) => {
    const cover = (alone[i | 3] / 255) * tint[3], isDark = light && (i >> 2) % stage.size >= stage.size / 2;
    const x = Math.floor(((i >> 2) % stage.size) / ZOOM), y = Math.floor((i >> 2) / stage.size / ZOOM);
    return Math.round((isDark ? 0 : value * tint[i & 3]) * cover + backdrop[4 * (y * (stage.size / ZOOM) + x) + (i & 3)] * (1 - cover));
  });
}
