// What the checks share: a small pond, renderers, and measures of pictures.
import * as THREE from 'three';

export const SIZE = 96;
const renderers = new Map();

/** The same calls, on exported modules. */
async function fromExports() {
  const { Weather } = await import('/exports/lake_scene.js');
  return {
    Weather,
    preset: async (name, options) => (await import(`/exports/${name}_scene.js`)).createPreset(options),
    screenPass: async (effects, scene, camera) => (await import(`/exports/${effects.file}_screen.js`)).createPass(scene, camera),
  };
}

export async function runChecks(source, pattern = '') {
  const limn = source === 'export' ? await fromExports() : await import('/package/index.js');
  let failed = 0;
  for (const [name, check] of Object.entries(await import('./checks.js'))) {
    if (!new RegExp(pattern).test(name)) continue;
    try {
      console.log(`ok    ${source} ${name} ${(await check(limn)) ?? ''}`);
    } catch (error) {
      console.log(`FAIL  ${source} ${name}: ${error.stack.split('\n').slice(0, 3).join(' ')}`);
      failed++;
    }
  }
  return { failed };
}

export function expect(holds, message) {
  if (!holds) throw new Error(message);
}

export async function expectRefusal(act, words) {
  const error = await (async () => act())().then(() => null, (thrown) => thrown);
  expect(error?.message.includes(words), `expected an error with "${words}", and got ${error}`);
}

export function rendererWith(options = {}) {
  const key = JSON.stringify(options);
  if (!renderers.has(key)) renderers.set(key, new THREE.WebGLRenderer(options));
  const renderer = Object.assign(renderers.get(key), { toneMapping: THREE.NoToneMapping });
  renderer.setRenderTarget(null);
  renderer.setScissorTest(false);
  renderer.setSize(SIZE, SIZE);
  return renderer;
}

/** A sloping bed, a post that stands in it, a sun, and a clock that the check moves. */
export function createPond(limn, wind) {
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color(0x88aadd) });
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 200), weather = new limn.Weather({ time: 10, wind });
  camera.position.set(0, 2, 5);
  camera.lookAt(0, 0, 0);
  const bed = new THREE.Mesh(new THREE.PlaneGeometry(30, 16).rotateX(0.2 - Math.PI / 2).translate(0, -0.6, 0), new THREE.MeshLambertMaterial({ color: 0xc0a070 }));
  const post = new THREE.Mesh(new THREE.BoxGeometry(0.8, 4, 0.8).translate(0.8, 0, -1), new THREE.MeshLambertMaterial({ color: 0xd04020 }));
  const sun = new THREE.DirectionalLight(0xffffff, 2.5);
  sun.position.set(3, 5, 4);
  scene.add(bed, post, sun, new THREE.AmbientLight(0xffffff, 0.6), weather);
  return { scene, camera, weather, sun, bed, post };
}

export function pixelsOf(renderer, x = 0) {
  const gl = renderer.getContext(), pixels = new Uint8Array(4 * SIZE * SIZE);
  gl.readPixels(x, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  expect(gl.getError() === gl.NO_ERROR, 'WebGL reported an error');
  return pixels;
}

export function draw(renderer, { scene, camera }) {
  renderer.render(scene, camera);
  return pixelsOf(renderer);
}

/** The mean difference in levels. */
export const difference = (a, b) => a.reduce((sum, value, i) => sum + (i % 4 < 3 ? Math.abs(value - b[i]) : 0), 0) / (0.75 * a.length);

/** The mean of one channel over the lowest quarter of the picture. */
export const nearMean = (pixels, channel) => pixels.subarray(0, pixels.length / 4).reduce((sum, value, i) => sum + (i % 4 === channel ? value : 0), 0) / (pixels.length / 16);

/** Counts the renders, and the copies of colour and depth, that `act` makes. */
export function count(renderer, act) {
  const gl = renderer.getContext(), counts = { renders: 0, colors: 0, depths: 0 }, { render } = renderer, { blitFramebuffer, copyTexSubImage2D } = gl;
  renderer.render = (...all) => (counts.renders++, render.apply(renderer, all));
  gl.copyTexSubImage2D = (...all) => (counts.colors++, copyTexSubImage2D.apply(gl, all));
  gl.blitFramebuffer = (...all) => {
    counts.colors += Boolean(all[8] & gl.COLOR_BUFFER_BIT);
    counts.depths += Boolean(all[8] & gl.DEPTH_BUFFER_BIT);
    blitFramebuffer.apply(gl, all);
  };
  act();
  Object.assign(gl, { blitFramebuffer, copyTexSubImage2D });
  renderer.render = render;
  return counts;
}
