// Draws exports in AppGameKit's own player. LIMN_AGK names a folder that holds its script compiler and its player.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { meshes, stage, times } from './cases.mjs';

const LONGEST_MS = 3600000, BATCH = 40;
const COMPLAINT = /error|fail|invalid|cannot|shader|fault\b/i;
const numbers = (values) => values.map((value) => value.toFixed(6)).join(', ');
/** AppGameKit is left-handed. @param {number[]} v */
const turned = ([x, y, z]) => [x, y, -z];

/**
 * A mesh as a memblock holds it. Like the engine's own shapes, it has no tangents.
 * @param {typeof meshes.shown} mesh
 */
function memblock(mesh) {
  const ints = (values) => Buffer.from(Uint32Array.from(values).buffer), count = mesh.uvs.length / 2;
  const attributes = Buffer.concat(Object.entries({ position: 3, normal: 3, uv: 2, uv1: 2 })
    .map(([name, size]) => Buffer.from([0, size, 0, 12, ...Buffer.from(name.padEnd(12, '\0'))])));
  const vertices = Buffer.from(Float32Array.from(Array.from({ length: count }, (_, i) => [
    ...turned(mesh.positions.slice(3 * i, 3 * i + 3)), ...turned(mesh.normal), ...mesh.uvs.slice(2 * i, 2 * i + 2), ...mesh.uvs1.slice(2 * i, 2 * i + 2),
  ]).flat()).buffer);
  const start = 24 + attributes.length;
  return Buffer.concat([ints([count, mesh.indices.length, 4, vertices.length / count, start, start + vertices.length]), attributes, vertices, ints(mesh.indices)]);
}

/**
 * Copies a piece's files, and returns the lines that include its script. Its functions are renamed, since the
 * cases share their names; and its clock is stopped, since a script cannot set the engine's.
 * @param {string} project @param {string} from @param {string} piece @param {string} name
 */
function install(project, from, piece, name) {
  const media = path.join(project, 'media', name), read = (file) => fs.readFileSync(path.join(from, file), 'utf8');
  const script = read(`${piece}.agc`);
  fs.mkdirSync(media);
  for (const [, file] of script.matchAll(/folder\$ \+ "(.+?)"/g))
    if (file.endsWith('.png')) fs.copyFileSync(path.join(from, file), path.join(media, file));
    else fs.writeFileSync(path.join(media, file), read(file).replace('mod(agk_time,', `mod(${times[0]},`));
  fs.writeFileSync(path.join(project, `${name}.agc`), script.replace(new RegExp(`(?<!")\\b${piece}_(apply|set|see|load|draw|effect|add_image)\\b`, 'g'), `${name}_$1`));
  return { name, include: `#include "${name}.agc"`, sees: script.includes('_see(') };
}

/** The statements that draw one case, or one pair, and print its pixels. */
function draw(project, root, each, index) {
  const piece = (own) => install(project, path.join(root, each.folder), own, `case${index}_${own}`);
  const shown = piece(each.shown), floor = each.meshes.floor && piece('floor'), post = each.post && piece(each.post);
  const place = (variable, { name }, mesh) => [
    `${variable} = CreateObjectFromMeshMemblock(CreateMemblockFromFile("${mesh}.mesh"))`, `SetObjectScreenCulling(${variable}, 0)`, `${name}_apply(${variable}, "${name}/")`];
  return [
    ...[shown, floor, post].filter(Boolean).map(({ include }) => include),
    ...(floor ? place('ground', floor, 'floor') : []),
    ...(shown.sees ? ['draw_to(picture, depth)'] : []),
    ...place('shown', shown, each.meshes.shown),
    ...(shown.sees ? [`${shown.name}_see(shown, picture, depth)`] : []),
    ...(post ? [`effect${index} as ${post.name}_effect`, `${post.name}_load(effect${index}, "${post.name}/", picture, depth)`,
      'draw_to(picture, depth)', `${post.name}_draw(effect${index}, 0)`] : ['draw_to(0, 0)']),
    `save("raw:${path.join(project, `${index}.pixels`)}")`,
  ];
}

const setUp = (renderer) => `#renderer "${renderer}"
SetErrorMode(1)
SetVirtualResolution(${stage.size}, ${stage.size})
SetSyncRate(0, 0)
SetScissor(0, 0, 0, 0)
SetClearColor(${stage.background}, ${stage.background}, ${stage.background})
SetAmbientColor(0, 0, 0)
SetSunColor(255, 255, 255)
SetSunDirection(${numbers(turned(stage.sun))})
SetCameraFOV(1, ${stage.fov})
SetCameraRange(1, 0.1, 100)
SetCameraPosition(1, ${numbers(turned(stage.eye))})
SetCameraLookAt(1, 0, 0, 0, 0)
picture = CreateRenderImage(${stage.size}, ${stage.size}, 0, 0)
depth = CreateRenderImage(${stage.size}, ${stage.size}, 1, 0)
Sync()`;

const FUNCTIONS = `end

function draw_to(picture, depth)
    Update(0)
    if picture = 0 then SetRenderToScreen() else SetRenderToImage(picture, depth)
    ClearScreen()
    Render()
endfunction

function save(file$)
    CreateFileFromMemblock(file$, CreateMemblockFromImage(GetImage(0, 0, ${stage.size}, ${stage.size})))
    Swap()
    DeleteAllObjects()
endfunction
`;

/** Compiles and plays one project. It draws nothing if it gets another renderer. */
function play(root, jobs, renderer, expected) {
  const project = path.join(root, 'project'), run = (...command) => spawnSync(command[0], command.slice(1), {
    cwd: project, encoding: 'utf8', timeout: LONGEST_MS, env: { ...process.env, HOME: project, ALSOFT_DRIVERS: 'null' } });
  fs.rmSync(project, { recursive: true, force: true });
  fs.mkdirSync(path.join(project, 'media'), { recursive: true });
  for (const name of new Set(jobs.flatMap((each) => Object.values(each.meshes))))
    fs.writeFileSync(path.join(project, 'media', `${name}.mesh`), memblock(meshes[name]));
  fs.writeFileSync(path.join(project, 'setup.agc'), `width=${stage.size}\nheight=${stage.size}\nfullscreen=0\n`);
  fs.writeFileSync(path.join(project, 'main.agc'), [setUp(renderer), `if GetRendererName() <> "${expected}" then end`,
    ...jobs.flatMap((each, i) => draw(project, root, each, i)), FUNCTIONS].join('\n'));
  const compiled = run(path.join(process.env.LIMN_AGK, 'AGKCompiler64'), `"${project}"`);
  // With no program to run, the player would wait for one on the network.
  if (!fs.existsSync(path.join(project, 'media', 'bytecode.byc'))) return `ERROR: ${compiled.stdout}${compiled.stderr}\n`;
  fs.copyFileSync(path.join(process.env.LIMN_AGK, 'LinuxPlayer64'), path.join(project, 'player'));
  const played = run('xvfb-run', '-a', './player');
  const log = (played.stdout + played.stderr).split('\n').filter(Boolean).map((line) => `${COMPLAINT.test(line) ? 'ERROR: ' : ''}${line}\n`);
  for (const [i, each] of jobs.entries()) {
    const file = path.join(project, `${i}.pixels`);
    if (!fs.existsSync(file)) continue;
    if (each.name) fs.writeFileSync(path.join(root, each.name, 'pixels0'), fs.readFileSync(file).subarray(12));
    else log.push(`COMPILED ${each.shown}\n`);
  }
  return log.join('');
}

/** A driver for one renderer: its name in a script's `#renderer`, and the name that it gives itself. */
export const agk = (renderer, expected) => ({ root, cases, pairs }) => {
  const jobs = [...cases.map((each) => ({ ...each, folder: each.name, shown: 'shown' })),
    ...pairs.map((shown) => ({ folder: 'pairs', shown, meshes: { shown: 'point' } }))];
  let log = '';
  for (let i = 0; i < jobs.length; i += BATCH) log += play(root, jobs.slice(i, i + BATCH), renderer, expected);
  return log;
};
