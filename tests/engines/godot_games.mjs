// What only a whole Godot 4 game shows: what its pack holds, and how it draws copies of a mesh.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const TEN_PRESETS = ['lake', 'ocean', 'river', 'campfire', 'torch', 'lava', 'portal', 'explosion', 'tree', 'grass'];
const LARGEST_PACK = 12e6, LONGEST_MS = 600000;

/** Makes `root` a project whose one scene has this script and these children, and exports each input into it. */
function makeGame({ limn, root }, inputs, script, children = []) {
  for (const input of inputs) execFileSync(limn, ['export', input, '--to', 'godot4', '-o', 'limn'], { cwd: root, stdio: 'ignore' });
  const files = children.map((name) => `[ext_resource type="PackedScene" path="limn/${name}.tscn" id="${name}"]\n`);
  const nodes = children.map((name) => `[node name="${name}" parent="." instance=ExtResource("${name}")]\n`);
  fs.writeFileSync(path.join(root, 'main.tscn'), ['[gd_scene format=3]\n[ext_resource type="Script" path="main.gd" id="1"]\n', ...files,
    '[node name="Main" type="Node3D"]\nscript = ExtResource("1")\n', ...nodes].join(''));
  fs.writeFileSync(path.join(root, 'main.gd'), `extends Node3D\nfunc _ready() -> void:\n${script}\n\tOS.kill(OS.get_process_id())\n`);
  fs.writeFileSync(path.join(root, 'project.godot'), 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n');
}

function godot(cwd, ...words) {
  const result = spawnSync('xvfb-run', ['-a', process.env.GODOT4, '--audio-driver', 'Dummy', ...words], { cwd, encoding: 'utf8', timeout: LONGEST_MS });
  return result.stdout + result.stderr;
}

/** "Export selected scenes" must take all that the scenes need, and little more. */
function checkPack(game) {
  fs.writeFileSync(path.join(game.root, 'look.yaml'), 'post: [bloom, watercolor]');
  makeGame(game, [...TEN_PRESETS.map((name) => `preset:${name}`), 'look.yaml'], '\tprint("PLAYS ", $bloom.PASSES.size())', [...TEN_PRESETS, 'bloom', 'watercolor']);
  fs.writeFileSync(path.join(game.root, 'export_presets.cfg'), '[preset.0]\nname="pack"\nplatform="Linux"\nrunnable=true\nexport_filter="scenes"\n' +
    'export_files=PackedStringArray("res://main.tscn")\ninclude_filter=""\nexclude_filter=""\n[preset.0.options]\nbinary_format/architecture="x86_64"\n');
  const packed = path.join(game.root, '.packed');
  fs.mkdirSync(packed);
  godot(game.root, '--headless', '--export-pack', 'pack', '.packed/game.pck');
  const log = godot(packed, '--headless', '--main-pack', 'game.pck', '--quit-after', '3'), { size } = fs.statSync(path.join(packed, 'game.pck'));
  const errors = log.split('\n').filter((line) => /ERROR: (?!.*locale)/.test(line)).slice(0, 5);
  return [/^PLAYS [1-9]/m.test(log) && !errors.length && size <= LARGEST_PACK, [`ten presets and two screen effects make ${(size / 1e6).toFixed(1)} MB`, ...errors].join('\n')];
}

/** Each of two copies shows its seed, which must stay when the other is hidden. */
function checkSeeds(game) {
  fs.writeFileSync(path.join(game.root, 'seeded.glsl'), '// Shows the seed.\nvoid surface(float object_seed, inout vec3 albedo) { albedo = vec3(object_seed, 1.0, 0.0); }');
  fs.writeFileSync(path.join(game.root, 'copies.yaml'), 'materials: {copy: {unlit: true, effects: [seeded]}}');
  makeGame(game, ['copies.yaml'], `\tvar camera := Camera3D.new()
\tvar quad := QuadMesh.new()
\tquad.material = load("res://limn/copy.tres")
\tfor x: int in [-1, 1]:
\t\tvar copy := MeshInstance3D.new()
\t\tcopy.mesh = quad
\t\tcopy.position = Vector3(x, 0, -3)
\t\tadd_child(copy)
\tadd_child(camera)
\tfor shown: int in [3, 1, 2]:
\t\tfor i: int in 2:
\t\t\tget_child(i).visible = shown >> i & 1
\t\tfor _frame: int in 3:
\t\t\tawait RenderingServer.frame_post_draw
\t\tvar image := get_viewport().get_texture().get_image()
\t\tfor i: int in 2:
\t\t\tif get_child(i).visible:
\t\t\t\tprint("SEED ", image.get_pixelv(camera.unproject_position(get_child(i).position)).to_html(false))`);
  const log = godot(game.root, '--rendering-method', 'forward_plus', '--resolution', '64x64');
  const colors = [...log.matchAll(/^SEED (..f...)$/gm)].map((match) => match[1]);
  return [colors.length === 4 && colors[0] === colors[2] && colors[1] === colors[3], `together ${colors.slice(0, 2)}, and alone ${colors.slice(2)}`];
}

export function checkGames({ engine, limn, pattern, folder }, report) {
  if (engine !== 'godot4_forward') return;
  for (const [name, check] of Object.entries({ game_pack: checkPack, game_seeds: checkSeeds })) {
    if (!pattern.test(name)) continue;
    const [ok, detail] = check({ limn, root: folder(name) });
    report(ok, engine, name, detail);
  }
}
