// Plays examples/three with scripted keys, a tenth of a second a frame, and leaves pictures of it in WORK.
//   node tests/scenery/play.mjs WORK [WIDTH]
import fs from 'node:fs';
import path from 'node:path';
import { withPage } from '../engines/browser.mjs';

const work = path.resolve(process.argv[2]), width = Number(process.argv[3] ?? 320), root = path.join(import.meta.dirname, '../..');
const imports = { three: '/node_modules/three/build/three.module.js', 'three/addons/': '/node_modules/three/examples/jsm/', limn: '/package/index.js' };
const demo = fs.readFileSync(path.join(root, 'examples/three/index.html'), 'utf8');
fs.writeFileSync(path.join(work, 'demo.html'), demo.replace('<script', `<script type="importmap">${JSON.stringify({ imports })}</script><script`).replace('./main.js', '/demo/main.js'));
const folders = { 'http://localhost/demo/': path.join(root, 'examples/three'), 'http://localhost/package/': path.join(root, 'build/npm/package'), 'http://localhost/': work };

// A picture's name, the keys held, and for how many frames.
const script = [['start', [], 1], ['wade', ['KeyW', 'KeyR'], 7], ['throw', ['KeyF'], 5], ['blast', [], 8], ['turn', ['KeyS', 'KeyE'], 5], ['dissolve', ['Space'], 5]];

const log = await withPage(work, folders, async (page) => {
  await page.setViewportSize({ width, height: (width * 9) / 16 });
  await page.addInitScript(() => (globalThis.requestAnimationFrame = (next) => ((globalThis.nextFrame = next), 1)));
  await page.goto('http://localhost/demo.html');
  await Promise.race([page.waitForFunction('globalThis.nextFrame', null, { polling: 200, timeout: 120000 }), page.waitForEvent('pageerror', { timeout: 0 }).then((error) => Promise.reject(error))]);
  for (const [name, keys, frames] of script) {
    for (const key of keys) await page.keyboard.down(key);
    const picture = await page.evaluate((count) => {
      for (let i = 0; i < count; i++) globalThis.nextFrame((globalThis.clock = (globalThis.clock ?? 0) + 100));
      return document.querySelector('canvas').toDataURL().split(',')[1];
    }, frames);
    for (const key of keys) await page.keyboard.up(key);
    fs.writeFileSync(path.join(work, `demo_${name}.png`), picture, 'base64');
  }
});
process.stdout.write(log);
process.exitCode = /error/i.test(log) ? 1 : 0;
