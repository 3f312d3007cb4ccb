import { spawnSync } from 'node:child_process';
import crypto from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { withPage } from './browser.mjs';
import { meshes, stage, times } from './cases.mjs';

const LONGEST_MS = 3600000, LARGEST_REPLY = 1 << 25; // bytes that the browser is handed at once
const filesIn = (root, folder = '') => fs.readdirSync(path.join(root, folder), { withFileTypes: true })
  .flatMap((entry) => (entry.isDirectory() ? filesIn(root, path.join(folder, entry.name)) : [path.join(folder, entry.name)]));

// Each frame is then a second long, times Engine.time_scale: so the drivers can set Godot's own clock.
const WORDS = ['--audio-driver', 'Dummy', '--fixed-fps', '1'];

/** Makes the exports' folder a project. */
function makeProject({ root, cases, pairs }, script, settings) {
  fs.copyFileSync(new URL(script, import.meta.url), path.join(root, 'main.gd'));
  const brief = cases.map(({ name, post, whole, meshes, times }) => ({ name, post, whole, meshes, times }));
  fs.writeFileSync(path.join(root, 'cases.json'), JSON.stringify({ stage, meshes, times, pairs, cases: brief }));
  fs.writeFileSync(path.join(root, 'project.godot'), settings);
}

const collect = (root, log) => log.replace(/^PIXELS (\w+) (\d) (\S+)\n/gm,
  (_, name, frame, pixels) => (fs.writeFileSync(path.join(root, name, `pixels${frame}`), pixels, 'base64'), ''));

function runNative(root, ...command) {
  const result = spawnSync('xvfb-run', ['-a', ...command, ...WORDS, '--path', root], { encoding: 'utf8', maxBuffer: 1 << 30, timeout: LONGEST_MS });
  return collect(root, result.stdout + result.stderr);
}

export function godot3(job) {
  makeProject(job, 'godot3.gd', `config_version=4\n[display]\nwindow/size/width=${stage.size}\nwindow/size/height=${stage.size}\n`);
  return runNative(job.root, 'godot3-runner', '--video-driver', 'GLES3', '-s', 'main.gd');
}

/** Godot's pack file, version 2. */
function pack(root) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const files = filesIn(root).map((name) => ({ name: Buffer.from(`res://${name}`.padEnd(Math.ceil((name.length + 6) / 4) * 4, '\0')), bytes: fs.readFileSync(path.join(root, name)) }));
  let offset = files.reduce((sum, { name }) => sum + name.length + 40, 100);
  const entries = files.flatMap(({ name, bytes }) => [words(name.length), name, words((offset += bytes.length) - bytes.length, 0, bytes.length, 0),
    crypto.createHash('md5').update(bytes).digest(), words(0)]);
  return Buffer.concat([Buffer.from('GDPC'), words(2, 4, 0, 0, 0, 0, 0), Buffer.alloc(64), words(files.length), ...entries, ...files.map(({ bytes }) => bytes)]);
}

export async function godot4(job) {
  const { root, work } = job;
  fs.writeFileSync(path.join(root, 'main.tscn'), '[gd_scene format=3]\n[ext_resource type="Script" path="res://main.gd" id="1"]\n[node name="Main" type="Node"]\nscript = ExtResource("1")\n');
  makeProject(job, 'godot4.gd', 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n[rendering]\nrenderer/rendering_method="gl_compatibility"\n');
  if (process.env.GODOT4) return runNative(root, process.env.GODOT4);
  const packed = pack(root), parts = Array.from({ length: Math.ceil(packed.length / LARGEST_REPLY) }, (_, i) => `pack${i}`);
  parts.forEach((name, i) => fs.writeFileSync(path.join(root, name), packed.subarray(i * LARGEST_REPLY, (i + 1) * LARGEST_REPLY)));
  fs.writeFileSync(path.join(root, 'index.html'), `<canvas id="canvas" width="64" height="64"></canvas>
    <script src="engine/index.js"></script>
    <script type="module">
      const engine = new Engine({ executable: 'engine/index', canvasResizePolicy: 0 }), joined = new Uint8Array(${packed.length});
      for (const [i, name] of ${JSON.stringify(parts)}.entries())
        joined.set(new Uint8Array(await (await fetch(name)).arrayBuffer()), i * ${LARGEST_REPLY});
      await engine.init('engine/index');
      await engine.preloadFile(joined.buffer, 'main.pck');
      await engine.start({ args: ${JSON.stringify(['--main-pack', 'main.pck', ...WORDS])} });
    </script>`);
  return collect(root, await withPage(work, { 'http://localhost/engine/': process.env.GODOT4_WEB, 'http://localhost/': root }, async (page) => {
    const ended = page.waitForEvent('console', { predicate: (message) => /^FINISHED|SCRIPT ERROR/.test(message.text()), timeout: LONGEST_MS });
    await page.goto('http://localhost/index.html');
    await ended;
  }));
}
