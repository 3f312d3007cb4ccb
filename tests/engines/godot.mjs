import { spawnSync } from 'node:child_process';
import crypto from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { withPage } from './browser.mjs';
import { meshes, stage } from './cases.mjs';

const filesIn = (root, folder = '') => fs.readdirSync(path.join(root, folder), { withFileTypes: true })
  .flatMap((entry) => (entry.isDirectory() ? filesIn(root, path.join(folder, entry.name)) : [path.join(folder, entry.name)]));

/** Makes the exports' folder a project, and stops its shaders' clock. */
function makeProject(root, cases, script, settings) {
  for (const file of filesIn(root).filter((name) => name.endsWith('shader')).map((name) => path.join(root, name)))
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('= TIME;', `= ${stage.time};`));
  fs.copyFileSync(new URL(script, import.meta.url), path.join(root, 'main.gd'));
  fs.writeFileSync(path.join(root, 'cases.json'), JSON.stringify({ stage, meshes, cases: cases.map(({ name, post, whole, meshes }) => ({ name, post, whole, meshes })) }));
  fs.writeFileSync(path.join(root, 'project.godot'), settings);
}

function collect(root, log) {
  const rest = log.replace(/^PIXELS (\w+) (\S+)$/gm, (_, name, pixels) => (fs.writeFileSync(path.join(root, name, 'pixels'), pixels, 'base64'), ''));
  fs.writeFileSync(path.join(root, 'log.txt'), rest);
  return rest;
}

function runNative(root, ...command) {
  const result = spawnSync('xvfb-run', ['-a', ...command, '--audio-driver', 'Dummy', '--path', root],
    { encoding: 'utf8', maxBuffer: 1 << 30, timeout: 1200000 });
  return collect(root, result.stdout + result.stderr);
}

export function drawWithGodot3(root, cases) {
  makeProject(root, cases, 'godot3.gd', `config_version=4\n[display]\nwindow/size/width=${stage.size}\nwindow/size/height=${stage.size}\n`);
  return runNative(root, 'godot3-runner', '--video-driver', 'GLES3', '-s', 'main.gd');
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

export async function drawWithGodot4(root, cases, work) {
  fs.writeFileSync(path.join(root, 'main.tscn'), '[gd_scene format=3]\n[ext_resource type="Script" path="res://main.gd" id="1"]\n[node name="Main" type="Node"]\nscript = ExtResource("1")\n');
  makeProject(root, cases, 'godot4.gd', 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n[rendering]\nrenderer/rendering_method="gl_compatibility"\n');
  if (process.env.GODOT4) return runNative(root, process.env.GODOT4);
  fs.writeFileSync(path.join(root, 'main.pck'), pack(root));
  fs.writeFileSync(path.join(root, 'index.html'), `<canvas id="canvas" width="64" height="64"></canvas><script src="engine/index.js"></script><script>
    new Engine({ executable: 'engine/index', mainPack: 'main.pck', canvasResizePolicy: 0, args: ['--audio-driver', 'Dummy'] }).startGame();</script>`);
  return collect(root, await withPage(work, { 'http://localhost/engine/': process.env.GODOT4_WEB, 'http://localhost/': root }, async (page) => {
    const ended = page.waitForEvent('console', { predicate: (message) => /^FINISHED|SCRIPT ERROR/.test(message.text()), timeout: 1200000 });
    await page.goto('http://localhost/index.html');
    await ended;
  }));
}
