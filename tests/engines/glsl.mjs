// Drives viewer.c: from the JSON for plain GLSL, and from the header's calls for raylib.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { meshes, stage } from './cases.mjs';
import { readPicture } from './pictures.mjs';
import { ZOOM } from './sprites.mjs';

const GL = { RGBA8: 0x8058, SRGB8_ALPHA8: 0x8c43, RGBA16F: 0x881a, depth: 0x81a6, repeat: 0x2901, clamp: 0x812f, mirror: 0x8370,
  nearest: 0x2600, linear: 0x2601, zero: 0, one: 1, src_alpha: 0x302, one_minus_src_alpha: 0x303 };
const UNIT = { sprite: 19, color: 20, depth: 21, limn_scene_texture: 22, limn_depth_texture: 23, passes: 24, none: 63 };
const list = (values) => `${values.length} ${values.join(' ')}`;
const corners = (mesh) => mesh.indices.flatMap((i) => [...mesh.positions.slice(3 * i, 3 * i + 3), ...mesh.uvs.slice(2 * i, 2 * i + 2), ...mesh.uvs1.slice(2 * i, 2 * i + 2)]);
const wholeScreen = [[-1, -1, 0, 0, 0], [3, -1, 0, 2, 0], [-1, 3, 0, 0, 2]].flatMap((corner) => [...corner, 0, 0]);

function matrices() {
  const unit = (v) => v.map((x) => x / Math.hypot(...v)), back = unit(stage.eye), right = unit([back[2], 0, -back[0]]);
  const up = [0, 1, 2].map((i) => back[(i + 1) % 3] * right[(i + 2) % 3] - back[(i + 2) % 3] * right[(i + 1) % 3]);
  const focal = 1 / Math.tan((stage.fov * Math.PI) / 360), [near, far] = [0.1, 50];
  return {
    matModel: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
    matView: [...[0, 1, 2].flatMap((i) => [right[i], up[i], back[i], 0]), 0, 0, -Math.hypot(...stage.eye), 1],
    matProjection: [focal, 0, 0, 0, 0, focal, 0, 0, 0, 0, (far + near) / (near - far), -1, 0, 0, (2 * far * near) / (near - far), 0],
  };
}

function describeTexture(folder, file) {
  const header = fs.readFileSync(path.join(folder, file));
  if (file.endsWith('.dds')) return { file, format: 'RGBA16F', size: [16, 12].map((at) => header.readInt32LE(at)) };
  return { file, format: 'RGBA8', size: [16, 20].map((at) => header.readInt32BE(at)) };
}

/** A file that the viewer can read: it skips a DDS header, and takes the texels that follow. */
function texelsOf(file) {
  if (file.endsWith('.dds')) return file;
  if (!fs.existsSync(`${file}.raw`)) fs.writeFileSync(`${file}.raw`, Buffer.concat([Buffer.alloc(128), readPicture(file)]));
  return `${file}.raw`;
}

/** The same description as the JSON gives, read from raylib's header and note. */
function readHeader(folder, name) {
  const header = fs.readFileSync(path.join(folder, `${name}.h`), 'utf8'), note = fs.readFileSync(path.join(folder, `${name.replace(/_hull(_\d)?$/, '')}.md`), 'utf8');
  const found = (pattern, make) => [...header.matchAll(pattern)].map(make);
  return {
    vertex: { 330: `${name}.vert` }, fragment: { 330: `${name}.frag` }, 
    hull: header.match(/#include "(\w+_hull\w*)\.h"/)?.[1],
    passes: found(/limn_add_pass\(&effect, folder, "(\w+)", "(\w*)", (.+)\)/g, (m) => {
      const [rows, width, height, divisor] = m[3].split(',').map((number) => Number(number) || undefined);
      return { fragment: { 330: `${m[1]}.frag` }, sampler: m[2], size: m[2] && { rows, width, height, divisor } };
    }),
    blend: note.includes('BLEND_ADDITIVE') ? ['src_alpha', 'one'] : /rlDisableDepthMask|limn_draw_sprite/.test(note) ? ['src_alpha', 'one_minus_src_alpha'] : null,
    uniforms: [
      ...found(/limn_set\w*\(&?\w+, "(\w+)", (\d), ([-\d., ]+)\)/g, (m) => ({ name: m[1], type: 'vec', value: m[3].split(',').slice(0, m[2]).map(Number) })),
      ...found(/limn_set\w*_int\(&?\w+, "(\w+)", (-?\d+)\)/g, (m) => ({ name: m[1], type: 'int', value: m[2] })),
      ...found(/"(\w+)", limn_load_texture\(folder, "(.+)", RL_TEXTURE_WRAP_([A-Z]+)\w*, RL_TEXTURE_WRAP_([A-Z]+)\w*, RL_TEXTURE_FILTER_(\w+)/g,
        (m) => ({ name: m[1], type: 'sampler2D', ...describeTexture(folder, m[2]), wrap: [m[3].toLowerCase(), m[4].toLowerCase()], filter: m[5].toLowerCase() })),
      ...found(/(?:limn_bind\(pass|limn_set_map\(material, \d+), "(limn_\w+)"|limn_add_pass\(&effect, folder, "\w+", "(\w+)"/g, (m) => ({ name: m[1] ?? m[2], type: 'sampler2D' })),
      ...(header.includes('LimnEffect') ? [{ name: 'limn_scene_texture', type: 'sampler2D' }] : []),
    ],
  };
}

function use(out, folder, piece, fragment, time, units = UNIT) {
  const vertex = path.join(folder, piece.vertex[330]);
  out.push(`program ${fs.existsSync(vertex) ? vertex : new URL('screen.vert', import.meta.url).pathname} ${path.join(folder, fragment[330])}`);
  for (const [name, values] of Object.entries(matrices())) out.push(`uniform ${name} mat4 ${list(values)}`);
  const fed = { limn_time: time % 3600, limn_has_scene_texture: 1 };
  let unit = 0;
  for (const each of piece.uniforms) {
    const sampling = each.file && [...each.wrap.map((wrap) => GL[wrap]), each.filter === 'nearest' ? GL.nearest : GL.linear];
    if (each.file) out.push(['texture', unit, GL[each.format], ...each.size, ...sampling, texelsOf(path.join(folder, each.file))].join(' '));
    const value = each.file ? unit++ : fed[each.name] ?? each.value ?? units[each.name] ?? UNIT.none;
    out.push(`uniform ${each.name} ${each.type} ${list([value].flat().map(Number))}`);
  }
}

/** Draws the sprite's quad, in pixels from the picture's middle with y down; or with no `piece` the backdrop's. */
function drawSprite(out, folder, piece, sprite, time, isLinear) {
  const side = stage.size / ZOOM, backdrop = { file: 'backdrop.png', size: [side, side], frame: [0, 0, side, side], flips: [false, false], degrees: 0, tint: [1, 1, 1, 1] };
  const { file, size, frame, flips, degrees, tint } = piece ? sprite : backdrop, turn = (degrees * Math.PI) / 180;
  const [width, height] = flips.map((flip, i) => frame[2 + i] * (flip ? -ZOOM : ZOOM));
  const sides = [width * Math.cos(turn), width * Math.sin(turn), -height * Math.sin(turn), height * Math.cos(turn)];
  const corners = [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]].flatMap(([u, v]) => [
    ...[0, 1].map((i) => (u - 0.5) * sides[i] + (v - 0.5) * sides[2 + i]), piece ? 0 : 0.5, ...[u, v].map((at, i) => (frame[i] + at * frame[2 + i]) / size[i]), 0, 0]);
  const plain = (kind) => new URL(`sprite.${kind}`, import.meta.url).pathname;
  if (piece) use(out, folder, piece, piece.fragment, time);
  else out.push(`program ${plain('vert')} ${plain('frag')}`);
  const texels = texelsOf(path.join(folder, '..', file));
  out.push(['texture', UNIT.sprite, isLinear ? GL.SRGB8_ALPHA8 : GL.RGBA8, ...size, GL.clamp, GL.clamp, piece ? GL.linear : GL.nearest, texels].join(' '),
    `uniform texture0 sampler2D 1 ${UNIT.sprite}`, `uniform limn_region vec4 ${list(frame)}`, `uniform limn_sides vec4 ${list(sides)}`,
    `uniform mvp mat4 ${list([2 / stage.size, 0, 0, 0, 0, -2 / stage.size, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])}`, `color ${list(tint)}`,
    `draw ${(piece.blend ?? ['one', 'zero']).map((factor) => GL[factor]).join(' ')} ${list([0, 0, 1])} ${list(corners)}`, `color ${list([1, 1, 1, 1])}`);
}

function commands(folder, each, frame, read, isLinear) {
  const out = [], { size } = stage, time = each.times[frame], format = isLinear ? GL.SRGB8_ALPHA8 : GL.RGBA8;
  const grey = isLinear ? ((stage.background / 255 + 0.055) / 1.055) ** 2.4 : stage.background / 255;
  const target = (color, depth, kind, [width, height] = [size, size]) => {
    out.push(`texture ${color} ${kind} ${width} ${height} ${GL.clamp} ${GL.clamp} ${GL.linear} -`);
    if (depth !== UNIT.none) out.push(`texture ${depth} ${GL.depth} ${width} ${height} ${GL.clamp} ${GL.clamp} ${GL.nearest} -`);
    out.push(`target ${color} ${depth} ${width} ${height} ${grey}`);
  };
  const draw = (name, file = name) => {
    if (each.sprite) return drawSprite(out, folder, name === 'shown' && read(folder, name), each.sprite, time, isLinear);
    const piece = read(folder, file);
    if (piece.hull) draw(name, path.parse(piece.hull).name);
    out.push(`cull ${Number(file !== name)}`);
    use(out, folder, piece, piece.fragment, time);
    out.push(`draw ${(piece.blend ?? ['one', 'zero']).map((factor) => GL[factor]).join(' ')} ${list(meshes[each.meshes[name]].normal)} ${list(corners(meshes[each.meshes[name]]))}`);
  };
  target(UNIT.limn_scene_texture, UNIT.limn_depth_texture, each.post ? GL.RGBA16F : format);
  draw('floor');
  if (!each.post) target(UNIT.color, UNIT.depth, format), draw('floor');
  draw('shown');
  const effect = each.post && read(folder, each.post), units = { ...UNIT };
  effect?.passes?.forEach(({ size: wanted, sampler, fragment }, index) => {
    const side = wanted && (wanted.rows ?? Math.ceil(size / wanted.divisor));
    if (wanted) target(UNIT.passes + index, UNIT.none, GL.RGBA16F, [wanted.width ?? side, wanted.height ?? side]);
    else target(UNIT.color, UNIT.none, format);
    use(out, folder, effect, fragment, time, units);
    out.push(`draw 1 0 ${list([0, 0, 1])} ${list(wholeScreen)}`);
    units[sampler] = UNIT.passes + index;
  });
  return [...out, `save ${size} ${path.join(folder, `pixels${frame}`)}`].join('\n');
}

const run = (program, words, options) => spawnSync(program, words, { encoding: 'utf8', maxBuffer: 1 << 30, ...options }).stdout;

/** GLSL 330 is linked or drawn by the viewer, and 300 es is compiled by glslang. */
const driver = (read, isLinear) => ({ root, work, cases, pairs }) => {
  const view = (lines) => run(path.join(work, 'viewer'), [], { input: lines.join('\n') });
  const stems = pairs.map((name) => path.join(root, 'pairs', name));
  const folders = [...cases.map(({ name }) => name), ...(pairs.length ? ['pairs'] : [])].map((name) => path.join(root, name));
  const forEs = folders.flatMap((folder) => fs.readdirSync(folder).filter((name) => /\.es\.(vert|frag)$/.test(name)).map((name) => path.relative(root, path.join(folder, name))));
  return view(stems.map((stem) => `program ${stem}.vert ${stem}.frag`)).replaceAll('LINKED', 'COMPILED') +
    view(cases.flatMap((each) => each.times.map((_, frame) => commands(path.join(root, each.name), each, frame, read, isLinear)))) +
    run('glslangValidator', forEs, { cwd: root });
};

export const glsl = driver((folder, name) => JSON.parse(fs.readFileSync(path.join(folder, `${name}.json`))), true);
export const raylib = driver(readHeader, false);
