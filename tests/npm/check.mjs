// Makes each project as a user would, builds it, and runs its game and every export of project/checks/*.js in Chromium.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { withPage } from '../engines/browser.mjs';
import { compare, readPicture, savePairs, withoutBackground } from '../engines/pictures.mjs';

const PROJECTS = { oldest: ['three@0.168.0', 'vite@6'], newest: ['three@0.188.0', '@types/three@0.188', 'vite@8'] };
const SIZE = 128, BACKGROUND = 48;
const here = import.meta.dirname, gallery = path.join(here, '../../docs/gallery/effects');
const { values: { k = '' }, positionals: [limn, work, tarball, ...named] } = parseArgs({ options: { k: { type: 'string', short: 'k' } }, allowPositionals: true });
const pattern = new RegExp(k);
const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

// What project/main.js draws, for limn's own renderer, and the mean difference that is allowed where either shows something.
const robot = (effects) => `camera: {position: [0, 0.95, 3], look_at: [0, 0.95, 0]}
sun: {direction: [-0.4, -0.6, -1], shadows: false}
ambient: 0.2
objects: [{model: public/robot.glb}]
effects: ${effects}`;
const sprite = (effects) => `camera: {position: [0, 0, 5], look_at: [0, 0, 0], ortho: 2.6666667}
objects: [{shape: quad, size: [1.3333333, 2], material: {albedo: {file: public/hero.png, filter: nearest}, 2d: true, unlit: true, effects: ${effects}}}]`;
const PICTURES = {
  sprite: [sprite('[{contour: {color: "#ffd040"}}, {flash: {progress: 0.1, strength: 0.4}}]'), 1.5],
  sprite_removed: [sprite('[]'), 1.5],
  gltf: [robot('[rim, {dissolve: {kind: direction, progress: 0.4}}]'), 6],
  gltf_removed: [robot('[]'), 6],
};

let failures = 0;
function report(name, fault) {
  failures += Boolean(fault);
  console.log(fault ? `FAILED ${name}: ${fault}` : `ok     ${name}`);
}

function createProject(name) {
  const root = path.join(work, name);
  fs.mkdirSync(root, { recursive: true });
  // Other packages are kept from the last run.
  for (const entry of fs.readdirSync(root).filter((each) => each !== 'node_modules')) fs.rmSync(path.join(root, entry), { recursive: true });
  for (const entry of ['limn', '.vite', '.package-lock.json']) fs.rmSync(path.join(root, 'node_modules', entry), { recursive: true, force: true });
  fs.cpSync(path.join(here, 'project'), root, { recursive: true });
  for (const file of ['robot.glb', 'hero.png']) fs.cpSync(path.join(gallery, file), path.join(root, 'public', file));
  fs.writeFileSync(path.join(root, 'package.json'), '{ "type": "module" }');
  run(root, 'npm', 'install', '--silent', '--prefer-offline', path.resolve(tarball), ...(PROJECTS[name] ?? [`three@${name}`, 'vite@8']));
  run(root, limn, 'export', 'exported.yaml', '--to', 'three', '-o', 'exported');
  run(root, limn, 'export', 'exported.yaml', '--to', 'three', '--2d', '--material', 'burn', '-o', 'exported/flat');
  const [, example] = fs.readFileSync(path.join(here, '../../docs/three.md'), 'utf8').match(/```js\n([^]*?)```/);
  fs.writeFileSync(path.join(root, 'manual.html'), `<!doctype html><body style="margin: 0"><script type="module">${example}</script>`);
  run(root, 'npx', 'vite', 'build', '--target', 'es2022');
  return root;
}

async function checkPictures(page, root, name) {
  const shown = await page.evaluate(() => window.pictures), pairs = [];
  for (const [picture, [scene, most]] of Object.entries(PICTURES)) {
    fs.writeFileSync(path.join(root, 'scene.yaml'), `size: [${SIZE}, ${SIZE}]\nsamples: 1\nbackground: "#303030"\n${scene}`);
    run(root, limn, 'render', 'scene.yaml', '-o', 'limn.png');
    pairs.push([readPicture(path.join(root, 'limn.png')), Buffer.from(shown[picture])]);
    const { mean } = compare(...withoutBackground(pairs.at(-1), BACKGROUND), 3);
    report(`${name} picture ${picture}, ${mean.toFixed(1)} levels from limn's`, !(mean <= most) && `the most is ${most}`);
  }
  savePairs(path.join(root, 'picture%d.png'), pairs, SIZE);
}

async function checkDevServer(page, root, name) {
  const vite = await import(pathToFileURL(path.join(root, 'node_modules/vite/dist/node/index.js')));
  const server = await (await vite.createServer({ root, logLevel: 'error', server: { host: '127.0.0.1' }, optimizeDeps: { esbuildOptions: { target: 'es2022' } } })).listen();
  try {
    const [address] = server.resolvedUrls.local;
    await page.route(`${address}**`, (route) => route.continue());
    await page.goto(address);
    await page.waitForFunction(() => window.pictures);
    report(`${name} dev server`, await page.evaluate(() => window.pictures.then(() => '', String)));
    await page.setViewportSize({ width: 320, height: 240 });
    await page.goto(`${address}manual.html`);
    const frames = new Set();
    for (let i = 0; i < 100 && frames.size < 4; i++) frames.add((await page.screenshot({ path: path.join(root, 'manual.png') })).toString('base64'));
    report(`${name} the manual's first example`, frames.size < 4 && 'nothing moves');
  } finally {
    await server.close();
  }
}

for (const name of named.length ? named : Object.keys(PROJECTS)) {
  const root = createProject(name);
  if (name === 'newest' && pattern.test('types')) {
    const options = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'esnext', '--moduleResolution', 'bundler', '--skipLibCheck'];
    let fault = '';
    try {
      run(root, path.join(work, 'node_modules/.bin/tsc'), ...options, 'typed.ts');
      fs.cpSync(new URL('../../examples/three', import.meta.url), path.join(root, 'demo'), { recursive: true });
      run(root, path.join(work, 'node_modules/.bin/tsc'), ...options, '--allowJs', '--checkJs', 'demo/main.js');
    } catch (error) {
      fault = error.stdout;
    }
    report(`${name} types`, fault);
  }
  await withPage(work, { 'http://localhost/': path.join(root, 'dist') }, async (page) => {
    let complaints = [];
    page.on('console', (message) => /THREE\.WebGLProgram|GL_INVALID|INVALID_OPERATION/.test(message.text()) && complaints.push(message.text().slice(0, 1500)));
    await page.goto('http://localhost/index.html');
    await page.evaluate(() => window.pictures.then(() => {}));
    if (pattern.test('picture')) await checkPictures(page, root, name);
    for (const check of (await page.evaluate(() => window.listChecks())).filter((each) => pattern.test(each))) {
      const fault = await page.evaluate((each) => window.runCheck(each).then(() => '', String), check);
      report(`${name} ${check}`, complaints[0] ?? fault);
      complaints = [];
    }
    if (pattern.test('dev server')) await checkDevServer(page, root, name);
  });
}
process.exit(failures ? 1 : 0);
