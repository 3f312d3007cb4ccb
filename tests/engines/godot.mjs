import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { meshes, stage, times } from './cases.mjs';
import { ZOOM } from './sprites.mjs';

const LONGEST_MS = 4 * 3600000;
const AT_A_TIME = 80; // since Godot 4 on Mesa's Vulkan keeps about 50 MB for each

// Each frame is then a second long, times Engine.time_scale: so the drivers can set Godot's own clock.
const WORDS = ['--audio-driver', 'Dummy', '--fixed-fps', '1'];

/** Makes the exports' folder a project. */
function makeProject({ root, cases, pairs, is2d }, version, settings) {
  fs.copyFileSync(new URL(`${version}${is2d ? '_sprites' : ''}.gd`, import.meta.url), path.join(root, 'main.gd'));
  const brief = cases.map(({ name, post, whole, game, meshes, times, floats, sprite, light }) => ({ name, post, whole, game, meshes, times, floats, sprite, light }));
  fs.writeFileSync(path.join(root, 'cases.json'), JSON.stringify({ stage, meshes, times, zoom: ZOOM, pairs, cases: brief }));
  fs.writeFileSync(path.join(root, 'project.godot'), settings);
}

const collect = (root, log) => log.replace(/^PIXELS (\w+) (\d) (\S+)\n/gm,
  (_, name, frame, pixels) => (fs.writeFileSync(path.join(root, name, `pixels${frame}`), pixels, 'base64'), ''));

function run(root, ...command) {
  const result = spawnSync('xvfb-run', ['-a', ...command, ...WORDS, '--path', root], { encoding: 'utf8', maxBuffer: 1 << 30, timeout: LONGEST_MS });
  return collect(root, result.stdout + result.stderr);
}

// Godot 3 has no option that only imports, but it does so before it packs a game.
const PACKING_3 = '[preset.0]\nname="pack"\nplatform="Linux/X11"\nrunnable=true\nexport_filter="resources"\nexport_files=PoolStringArray()\n' +
  'include_filter=""\nexclude_filter=""\n[preset.0.options]\nbinary_format/64_bits=true\n';

export function godot3(job) {
  makeProject(job, 'godot3', `config_version=4\n[display]\nwindow/size/width=${stage.size}\nwindow/size/height=${stage.size}\n`);
  fs.writeFileSync(path.join(job.root, 'export_presets.cfg'), PACKING_3);
  spawnSync('godot3-server', ['--path', job.root, '--export-pack', 'pack', 'unused.pck'], { stdio: 'ignore', timeout: LONGEST_MS });
  return run(job.root, 'godot3-runner', '--video-driver', 'GLES3', '-s', 'main.gd');
}

/** A driver for one of Godot 4's renderers. The exports go through its importer first, as in a user's project. */
export const godot4 = (renderer) => (job) => {
  const { root } = job, program = process.env.GODOT4;
  fs.writeFileSync(path.join(root, 'main.tscn'), '[gd_scene format=3]\n[ext_resource type="Script" path="res://main.gd" id="1"]\n[node name="Main" type="Node"]\nscript = ExtResource("1")\n');
  // Mobile keeps light from 0 to 2 in ten bits, so its darkest levels are 0, 6, 13 and 18 whatever a shader gives. Surfaces
  // that must match limn get its buffer of floats, apart from those that test blending.
  const needsFloats = (each) => renderer === 'mobile' && each.exact && !each.post && !each.name.startsWith('blend_');
  const cases = job.cases.map((each) => ({ ...each, floats: needsFloats(each) }));
  const settings = `config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n[rendering]\nrenderer/rendering_method="${renderer}"\n`;
  let log = '';
  for (let first = 0; first < Math.max(cases.length, job.pairs.length); first += AT_A_TIME) {
    makeProject({ ...job, cases: cases.slice(first, first + AT_A_TIME), pairs: job.pairs.slice(first, first + AT_A_TIME) }, 'godot4', settings);
    log += (first ? '' : run(root, program, '--headless', '--import')) + run(root, program);
  }
  // Without Vulkan, Godot falls back on the Compatibility renderer.
  return log.includes(`RENDERER ${renderer}\n`) ? log : `${log}\nERROR: Godot did not run its ${renderer} renderer\n`;
};
