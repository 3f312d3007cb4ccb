// Asks each shipped composer for every effect and preset, and compares its answers with build/limn-composer's.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { machine } from 'node:os';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

const folder = 'build/composer/a folder, é ж 水';
mkdirSync(folder, { recursive: true });

function program(...command) {
  const files = [`${folder}/request ü.json`, `${folder}/answer 湖.json`];
  return (request) => {
    writeFileSync(files[0], JSON.stringify(request));
    rmSync(files[1], { force: true });
    const { status, stderr, error } = spawnSync(command[0], [...command.slice(1), ...files],
      { env: { ...process.env, LC_ALL: 'C.UTF-8' }, stdio: command[0] === 'wine' ? 'ignore' : 'pipe' });
    assert(status === 0 || status === 1, `${command.join(' ')}: ${status} ${error ?? stderr}`);
    return JSON.parse(readFileSync(files[1], 'utf8'));
  };
}

async function webAssembly() {
  const size = ['composer.js', 'limn-composer.js', 'limn-composer.wasm']
    .reduce((sum, name) => sum + gzipSync(readFileSync(`build/composer/wasm/${name}`)).length, 0);
  console.log(`wasm: ${size} bytes, gzipped`);
  assert(size < 400000);
  writeFileSync('build/composer/package.json', '{"type": "module"}');
  return (await import(pathToFileURL('build/composer/wasm/composer.js'))).loadComposer();
}

// Maths libraries differ in their last bits, so numbers and texels may too. Meshes are only measured.
const NUMBER = /-?\d+\.?\d*(?:e[-+]?\d+)?/g;
function compareText(text, wanted, what) {
  const plain = (all) => all.replace(/[\w+/]{200,}=*/g, (run) => '.'.repeat(run.length)).replace(/PackedByteArray\(.*?\)/gs, '');
  const [a, b] = [plain(text), plain(wanted)];
  assert.equal(a.replace(NUMBER, '0'), b.replace(NUMBER, '0'), what);
  const numbers = b.match(NUMBER) ?? [];
  a.match(NUMBER)?.forEach((n, i) => assert(n === numbers[i] || Math.abs(n - numbers[i]) <= 1e-3 * (1 + Math.abs(n)), `${what}: ${n}, ${numbers[i]}`));
}

function compare(answer, wanted, what) {
  answer.files?.forEach((file, i) => {
    if (!file.pixels) return;
    const [a, b] = [file, wanted.files[i]].map(({ pixels }) => Buffer.from(pixels, 'base64'));
    assert(a.filter((byte, at) => byte !== b[at]).length < a.length / 1000, `${what}: ${file.name}`);
  });
  const text = (all) => JSON.stringify(all, (key, value) => (key === 'pixels' ? value.length : value), 1).replaceAll('\\n', '\n');
  compareText(text(answer), text(wanted), what);
}

const reference = program('build/limn-composer');
const sources = { dim: { file: 'é/水.glsl', text: '// Dims 水.\nvoid surface(inout vec3 albedo) { albedo *= 0.5; }' }, bad: { text: 'void (' } };

function requests({ effects, presets }) {
  return [
    { material: { effects: ['dim'] }, sources },
    { material: { effects: ['bad'] }, sources },
    ...effects.filter(({ surface }) => surface).flatMap(({ name }) => [false, true].map((flat) => ({ material: { effects: [name] }, '2d': flat }))),
    ...effects.filter(({ screen }) => screen).map(({ name }) => ({ post: [name] })),
    ...presets.map(({ name }) => ({ preset: name })),
  ];
}

const composers = {
  wasm: async () => [await webAssembly(), { engine: 'three', options: { flags: 'as_data' } }],
  linux: () => [program(`build/composer/native/limn-composer-linux-${machine().replace('aarch64', 'arm64')}`), { engine: 'godot4' }],
  windows: () => [program('wine', 'build/composer/native/limn-composer-windows-x86_64.exe'), { engine: 'godot4' }],
};

for (const name of process.argv.slice(2)) {
  const [ask, engine] = await composers[name]();
  const list = ask({ list: true, sources });
  assert.deepEqual(list, reference({ list: true, sources }));
  const known = [], all = requests(reference({ list: true }));
  let exported = 0;
  for (const request of all) {
    const whole = { ...engine, ...request, known }, wanted = reference(whole);
    compare(ask(whole), wanted, `${name}: ${JSON.stringify(request)}`);
    known.push(...(wanted.files ?? []).filter(({ pixels }) => pixels).map(({ id }) => id));
    exported += wanted.error ? 0 : 1;
  }
  assert(exported > 0.9 * all.length);
  console.log(`${name}: ${all.length} answers agree, with ${known.length} textures`);
}
