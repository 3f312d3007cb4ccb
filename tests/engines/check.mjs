// Usage: node check.mjs LIMN WORK [ENGINE...] [-k PATTERN]. See ./run.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { listCases, stage } from './cases.mjs';
import { drawWithGodot3, drawWithGodot4 } from './godot.mjs';
import { drawWithGlsl, drawWithRaylib } from './glsl.mjs';
import { drawWithThree } from './three.mjs';

// Each leaves NAME/pixels in its folder: RGBA, top row first. It returns what the engine printed.
const drivers = { glsl: drawWithGlsl, raylib: drawWithRaylib, godot3: drawWithGodot3, three: drawWithThree, godot4: drawWithGodot4 };
// These filter and blend sRGB values as they are stored, so they cannot match limn's linear light.
const isGamma = (engine, each) => engine === 'raylib' || engine === 'godot4' || (engine === 'godot3' && each.post);
// These show the last bit of a texture: smear's has 16, and the others threshold the engine's own mipmaps.
const fine = { smear: 0.95, fire: 0.95, stripes: 0.9 };
const LEVELS = 3, SHARE = 0.99, GAMMA_MEAN = 8, LIT_MEAN = 12;

const [limn, work, ...words] = process.argv.slice(2);
const pattern = new RegExp(words.includes('-k') ? words.splice(words.indexOf('-k'), 2)[1] : '');
const hasGodot4 = process.env.GODOT4 || process.env.GODOT4_WEB;
const engines = words.length ? words : Object.keys(drivers).filter((name) => name !== 'godot4' || hasGodot4);
const raw = ['-f', 'rawvideo', '-pix_fmt', 'rgba'];
const fresh = (folder) => (fs.rmSync(folder, { recursive: true, force: true }), fs.mkdirSync(folder), folder);

function compare(a, b) {
  let close = 0, sum = 0;
  for (let i = 0; i < a.length; i += 4) {
    const levels = [0, 1, 2].map((k) => Math.abs(a[i + k] - b[i + k]));
    close += Math.max(...levels) <= LEVELS;
    sum += levels[0] + levels[1] + levels[2];
  }
  return { share: close / (a.length / 4), mean: sum / (a.length * 0.75) };
}

function judge(engine, folder, each) {
  const file = path.join(folder, each.name, 'pixels');
  if (!fs.existsSync(file)) return [false, 'nothing was drawn'];
  const pixels = fs.readFileSync(file), { share, mean } = compare(each.reference, pixels);
  const row = stage.size * 4, pair = [];
  for (let y = 0; y < stage.size; y++) pair.push(...[each.reference, pixels].map((bytes) => bytes.subarray(y * row, y * row + row)));
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'rawvideo', '-pix_fmt', 'rgb0', '-s', `${2 * stage.size}x${stage.size}`, '-i', '-',
    path.join(folder, `${each.name}.png`)], { input: Buffer.concat(pair) });
  const ok = !each.exact ? mean <= LIT_MEAN : share >= (fine[each.name] ?? SHARE) || (isGamma(engine, each) && mean <= GAMMA_MEAN);
  return [ok, `${(100 * share).toFixed(1)}% within ${LEVELS} levels, mean ${mean.toFixed(2)}`];
}

const scenes = fresh(path.join(work, 'scenes'));
const cases = listCases(limn, scenes).filter((each) => pattern.test(each.name));
for (const each of cases) {
  each.file = path.join(scenes, `${each.name}.json`);
  fs.writeFileSync(each.file, JSON.stringify(each.scene));
  execFileSync(limn, ['render', each.file, '--time', `${stage.time}`, '-o', `${each.file}.png`]);
  each.reference = execFileSync('ffmpeg', ['-v', 'error', '-i', `${each.file}.png`, ...raw, '-']);
}

const totals = { passed: 0, failed: 0, skipped: 0 };
function report(outcome, engine, name, detail) {
  totals[outcome]++;
  console.log(`${outcome.padEnd(8)}${engine.padEnd(8)}${name.padEnd(24)}${detail}`);
}

for (const engine of engines) {
  const folder = fresh(path.join(work, engine));
  const exported = cases.filter((each) => {
    if (each.whole && engine !== 'godot4') return false;
    const result = spawnSync(limn, ['export', each.whole ? `preset:${each.whole}` : each.file, '--to', engine, '-o', path.join(folder, each.name)], { encoding: 'utf8' });
    if (result.status !== 0) report(result.stderr.includes('cannot take') ? 'skipped' : 'failed', engine, each.name, result.stderr.trim());
    return result.status === 0;
  });
  const errors = (await drivers[engine](folder, exported, work)).split('\n').filter((line) => /SHADER ERROR|SCRIPT ERROR|^ERROR: (?!.*(locale|script cache))|Shader Error/.test(line));
  if (errors.length) report('failed', engine, '(compiling)', errors.slice(0, 20).join('\n'));
  for (const each of exported) {
    const [ok, detail] = judge(engine, folder, each);
    report(ok ? 'passed' : 'failed', engine, each.name, detail);
  }
}
console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
process.exit(totals.failed ? 1 : 0);
