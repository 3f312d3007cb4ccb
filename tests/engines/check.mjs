// Usage: node check.mjs LIMN WORK [ENGINE...] [-k PATTERN | --quick]. See ./run.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { agk } from './agk.mjs';
import { listCases, listPairs, stage, times } from './cases.mjs';
import { glsl, raylib } from './glsl.mjs';
import { godot3, godot4 } from './godot.mjs';
import { checkGames } from './godot_games.mjs';
import { compare, compareAsSeen, readAll, readPicture, savePairs, withoutBackground } from './pictures.mjs';
import { listSprites, overBackdrop } from './sprites.mjs';
import { three } from './three.mjs';
import { compileForUnity } from './unity.mjs';

// A driver is given a folder of exports, and returns what its engine printed. It compiles the
// materials pairs/NAME, and leaves each case's picture at its Nth time in NAME/pixelsN.
const drivers = {
  glsl, raylib, godot3, three,
  godot4_forward: godot4('forward_plus'), godot4_mobile: godot4('mobile'), godot4_compatibility: godot4('gl_compatibility'),
  agk_opengl: agk('Basic', 'OpenGL'), agk_vulkan: agk('Advanced', 'Vulkan'),
};
// The engines that the environment supplies.
const SUPPLIED = {
  godot4: ['GODOT4', 'Godot 4 was not found: put it on PATH, or name it in'],
  agk: ['LIMN_AGK', 'name the folder of AGKCompiler64 and LinuxPlayer64 in'],
  unity: ['LIMN_URP', 'name a folder of URP\'s packages in'],
};
const targetOf = (engine) => engine.split('_')[0];
const LEVELS = 3, SHARE = 0.99, LIT_MEAN = 2;
const SRGB_BLEND_MEAN = 6, LIT_BLENDS = /^((env_mix|shield|stack_\d+)_lit|preset_smoke)$/;
const FAR_MEAN = 2, FAR_MOST = 8; // in CIE94 units
const PARTICLE_LEVELS = 8, PARTICLE_SHARE = 0.98, FEWEST_PIXELS = 200;
const QUICK = /^(texture_(two_wraps|data)|flow_second_uv|far_alpha|light_sun|words|clashes|blend_alpha|clock_spoilt|bumps_lit|bloom|smear|stripes|preset_river|glow_flicker_(pulse|welder)|emitter_(air|trail_bounce)|stack_[27]|hull|2d_(place_(turned|modulate|light)|water|stack|screen_outline)|pair_(puff|sway)_water)$/;
const SPRITE_SHARE = 0.99, SPRITE_MEAN = 0.5;
const GODOT3_BIAS = 0.65; // levels, by which it draws even a plain sprite differently
const FAR_SPRITES = /^2d_(water|ripples|bleed|blot|caustics|fire|layer|stripes)/, FAR_SPRITE_MEAN = 1; // their maps are finer than the sprite
const AGK_MEAN = 2, AGK_LIT_MEAN = 12, AGK_SHARP_MEAN = 15, SHARP_OR_BLENDED = /^(texture|far|blend|sprite_alpha)_|^refract_sharp$/, BLENDING_EFFECTS = /"(env_mix|flare|shield)"/;
const ENGINE_ERROR = /SHADER ERROR|SCRIPT ERROR|^ERROR: (?!.*(locale|script cache))|Shader Error/;

const [limn, work, ...words] = process.argv.slice(2);
const option = (name, count) => (words.includes(name) ? words.splice(words.indexOf(name), count).at(-1) : '');
const pattern = option('--quick', 1) ? QUICK : new RegExp(option('-k', 2));
const known = [...Object.keys(drivers), 'unity'];
const engines = known.filter((name) => !words.length || words.includes(name) || words.includes(targetOf(name)));
const unknown = words.find((word) => !engines.some((name) => word === name || word === targetOf(name)));
if (unknown) throw new Error(`'${unknown}' is not one of ${known.join(', ')}`);
const fresh = (folder) => (fs.rmSync(folder, { recursive: true, force: true }), fs.mkdirSync(folder), folder);
const scenes = fresh(path.join(work, 'scenes'));

const totals = { passed: 0, failed: 0, skipped: 0 };
function report(ok, engine, name, detail) {
  const outcome = ok === null ? 'skipped' : ok ? 'passed' : 'failed';
  totals[outcome]++;
  console.log(`${outcome.padEnd(8)}${engine.padEnd(22)}${name.padEnd(30)}${detail}`);
}

function writeScene(name, scene) {
  const file = path.join(scenes, `${name}.json`);
  fs.writeFileSync(file, JSON.stringify(scene));
  return file;
}

/** Returns limn's complaint, or nothing if it exported. */
function exportTo(engine, input, folder) {
  const result = spawnSync(limn, ['export', ...input, '--to', targetOf(engine), '-o', folder], { encoding: 'utf8' });
  return result.status === 0 ? '' : result.stderr.trim().split('\n').at(-1) || 'limn crashed';
}

/** Undoes the rounding of rates, to show that the engine's clock does wrap and that a jump is seen. */
function spoilClock(folder) {
  for (const file of fs.readdirSync(folder).filter((name) => /(vert|frag|shader|js)$/.test(name)).map((name) => path.join(folder, name)))
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('floor(abs(rate) * 3600.0 + 0.5)', 'abs(rate) * 3600.0'));
}

function exportCase(engine, root, each) {
  if (each.engines && !each.engines.test(engine)) return false;
  const preset = () => [`preset:${each.whole}`, '--set', `wind=${JSON.stringify(each.scene.wind)}`];
  const input = each.exported ? [writeScene(each.name, each.exported), ...(each.sprite ? ['--2d'] : [])] : each.whole ? preset() : [each.file];
  const complaint = exportTo(engine, input, path.join(root, each.name));
  if (complaint) report(complaint.includes('cannot take') ? null : false, engine, each.name, complaint);
  else if (each.jumps) spoilClock(path.join(root, each.name));
  return !complaint;
}

/** Exports the pairs together. If that fails, it halves them until the one to blame is found. */
function exportPairs(engine, root, pairs) {
  if (!pairs.length) return [];
  const materials = Object.fromEntries(pairs.map(({ name, material }) => [name, material]));
  const complaint = exportTo(engine, [writeScene('pairs', { materials })], path.join(root, 'pairs'));
  if (!complaint) return Object.keys(materials);
  if (pairs.length > 1) return [pairs.slice(0, pairs.length >> 1), pairs.slice(pairs.length >> 1)].flatMap((half) => exportPairs(engine, root, half));
  report(/cannot take|the limit is/.test(complaint) ? null : false, engine, pairs[0].name, complaint);
  return [];
}

/** limn's own pictures, of each [scene file, time]. */
function render(jobs) {
  const folder = fresh(path.join(work, 'references'));
  jobs.forEach(([file, time], i) => execFileSync(limn, ['render', file, '--time', `${time}`, '-o', path.join(folder, `${i}.png`)]));
  return jobs.length ? readAll(path.join(folder, '%d.png'), jobs.length, stage.size) : [];
}

/** Only pixels that show a particle count, so an empty picture fails. */
function hasSameParticles(reference, pixels) {
  const [a, b] = withoutBackground([reference, pixels], stage.background), { share, mean } = compare(a, b, PARTICLE_LEVELS);
  return [a.length / 4 >= FEWEST_PIXELS && share >= PARTICLE_SHARE, `${(100 * share).toFixed(1)}% of ${a.length / 4} pixels within ${PARTICLE_LEVELS} levels, mean ${mean.toFixed(2)}`];
}

/** Only pixels near the sprite count. An engine blends either light, as limn does, or sRGB values. */
function hasSameSprite({ reference, blended, backdrop, post, sprite, mean: most = SPRITE_MEAN, bias = 0 }, pixels) {
  const isDrawn = (i) => post || [blended, pixels].some((each) => [0, 1, 2].some((k) => Math.abs(each[(i & ~3) + k] - backdrop[(i & ~3) + k]) > LEVELS));
  const near = (bytes) => bytes.filter((_, i) => isDrawn(i)), isTinted = sprite.light || sprite.tint.some((value) => value < 1);
  const [{ share, mean }] = (post ? [reference] : isTinted ? [blended] : [reference, blended])
    .map((each) => compare(near(each), near(pixels), LEVELS)).sort((a, b) => b.share - a.share);
  return [share >= SPRITE_SHARE || mean <= most + bias, `${(100 * share).toFixed(1)}% of ${near(pixels).length / 4} pixels within ${LEVELS} levels, mean ${mean.toFixed(2)}`];
}

/** An engine makes its own mipmaps, and may compress a texture, so from afar only the look must match. */
function looksAlike(reference, pixels) {
  const { mean, most } = compareAsSeen(reference, pixels);
  return [mean <= FAR_MEAN && most <= FAR_MOST, `as seen, a mean of ${mean.toFixed(2)}, and 99% within ${most.toFixed(1)}`];
}

function isClose(each, reference, pixels) {
  if (each.sprite) return hasSameSprite(FAR_SPRITES.test(each.name) ? { ...each, mean: each.mean ?? FAR_SPRITE_MEAN } : each, pixels);
  if (each.isEmitter) return hasSameParticles(reference, pixels);
  if (each.exact && each.minified) return looksAlike(reference, pixels);
  const { share, mean } = compare(...(each.light ? withoutBackground([reference, pixels], stage.background) : [reference, pixels]), LEVELS);
  return [each.exact ? share >= SHARE : mean <= (each.mean ?? LIT_MEAN), `${(100 * share).toFixed(1)}% within ${LEVELS} levels, mean ${mean.toFixed(2)}`];
}

/** The frame across the hour may change about as much as the one before. A flip-book may turn a
 * page there, if limn, whose clock never wraps, turns the same one. */
function isSmooth(each, frames) {
  const [before, across] = [0, 1].map((i) => compare(frames[i], frames[i + 1], LEVELS).mean);
  const detail = `a frame changes ${before.toFixed(2)} levels, and ${across.toFixed(2)} across the hour`;
  if (across <= 2 * before + 0.05) return [true, detail];
  const asLimn = render(times.slice(-2).map((time) => [each.file, time])).every((own, i) => isClose(each, own, frames[i + 1])[0]);
  return [asLimn, detail + (asLimn ? ', as in limn' : '')];
}

function judge(engine, each, [still, ...frames]) {
  const [matches, difference] = isClose(each, each.reference, still);
  report(matches, engine, each.name, difference);
  if (!frames.length) return;
  const [smooth, change] = isSmooth(each, frames);
  report(smooth === !each.jumps, engine, `${each.name} clock`, change);
}

/** Returns the errors that the engine printed, and how many pairs it got through. */
async function runEngine(engine, job) {
  const log = await drivers[engine]({ work, cases: [], pairs: [], ...job });
  fs.writeFileSync(path.join(job.root, 'log.txt'), log);
  return { errors: log.split('\n').filter((line) => ENGINE_ERROR.test(line)).slice(0, 20), compiled: log.match(/^COMPILED /gm)?.length ?? 0 };
}

async function checkPairs(engine, allPairs) {
  const root = fresh(path.join(work, `${engine}_pairs`)), pairs = exportPairs(engine, root, allPairs);
  // Mesa then compiles and links GLSL as usual, but makes no machine code and draws nothing. Its Vulkan cannot.
  if (!/forward|mobile|agk/.test(engine)) process.env.GALLIUM_NOOP = '1';
  const { errors, compiled } = await runEngine(engine, { root, pairs });
  delete process.env.GALLIUM_NOOP;
  report(!errors.length && compiled === pairs.length, engine, 'pairs', [`${compiled} of ${pairs.length} were compiled`, ...errors].join('\n'));
}

/** Some engines blend sRGB values. AppGameKit also filters them, and has no clock that a test can set. */
function fitTo(engine, each) {
  if (/compatibility|three/.test(engine) && !each.exact && (each.hasParticles || LIT_BLENDS.test(each.name))) return { ...each, mean: each.mean ?? SRGB_BLEND_MEAN };
  if (engine === 'godot3' && each.sprite) return { ...each, bias: GODOT3_BIAS };
  if (targetOf(engine) !== 'agk') return each;
  const unlitMean = SHARP_OR_BLENDED.test(each.name) || BLENDING_EFFECTS.test(JSON.stringify(each.scene)) ? AGK_SHARP_MEAN : AGK_MEAN;
  return { ...each, times: times.slice(0, 1), exact: false, mean: each.exact ? unlitMean : AGK_LIT_MEAN };
}

async function checkCases(engine, allCases, is2d) {
  const root = fresh(path.join(work, is2d ? `${engine}_2d` : engine)), cases = allCases.map((each) => fitTo(engine, each)).filter((each) => exportCase(engine, root, each));
  if (!cases.length) return;
  for (const file of is2d ? new Set(['backdrop.png', ...cases.map(({ sprite }) => sprite.file)]) : []) fs.copyFileSync(path.join(scenes, file), path.join(root, file));
  if (cases.some(({ light }) => light?.sky)) fs.copyFileSync(path.join(scenes, 'sky.png'), path.join(root, 'sky.png'));
  const { errors } = await runEngine(engine, { root, cases, is2d });
  if (errors.length) report(false, engine, '(compiling)', errors.join('\n'));
  const drawn = [];
  for (const each of cases) {
    const files = each.times.map((_, i) => path.join(root, each.name, `pixels${i}`));
    const frames = files.every((file) => fs.existsSync(file)) && files.map((file) => fs.readFileSync(file));
    if (frames) judge(engine, each, frames), drawn.push({ name: each.name, pair: [each.reference, frames[0]] });
    else report(false, engine, each.name, 'nothing was drawn');
  }
  if (drawn.length) savePairs(path.join(root, '%d.png'), drawn.map(({ pair }) => pair), stage.size);
  drawn.forEach(({ name }, i) => fs.renameSync(path.join(root, `${i}.png`), path.join(root, `${name}.png`)));
}

function addReferences(all, sprites) {
  render(all.map(({ file }) => [file, times[0]])).forEach((pixels, i) => (all[i].reference = pixels));
  const texels = readPicture(path.join(scenes, 'backdrop.png'));
  render(sprites.map(({ name, alone }) => [writeScene(`${name}_alone`, alone), times[0]])).forEach((alone, i) => Object.assign(sprites[i], {
    blended: overBackdrop(sprites[i].sprite, alone, texels), backdrop: overBackdrop(sprites[i].sprite, Buffer.alloc(alone.length), texels),
  }));
}

const wanted = (each) => pattern.test(each.name);
const cases = listCases(limn, scenes).filter(wanted), pairs = listPairs(limn).filter(wanted);
const sprites = listSprites(limn, scenes).filter(wanted), all = [...cases, ...sprites];
for (const each of all) each.file = writeScene(each.name, each.scene);
if (engines.some((engine) => engine in drivers)) addReferences(all, sprites);
for (const engine of engines) {
  const [variable, advice] = SUPPLIED[targetOf(engine)] ?? [];
  if (variable && !process.env[variable]) {
    report(words.length ? false : null, engine, '(all)', `${advice} ${variable}`);
    continue;
  }
  if (engine === 'unity') {
    const root = fresh(path.join(work, engine));
    compileForUnity({ root, cases: all.filter((each) => exportCase(engine, root, each)), pairs: exportPairs(engine, root, pairs) }, report);
    continue;
  }
  if (cases.length) await checkCases(engine, cases);
  if (sprites.length) await checkCases(engine, sprites, true);
  if (pairs.length) await checkPairs(engine, pairs);
  checkGames({ engine, limn, pattern, folder: (name) => fresh(path.join(work, `${engine}_${name}`)) }, report);
}
console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
process.exit(totals.failed ? 1 : 0);
