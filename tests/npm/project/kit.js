// What the checks draw with. Pictures are RGBA bytes, top row first.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export const SIZE = 128;

export function createRenderer(options) {
  const made = new THREE.WebGLRenderer(options);
  made.setSize(SIZE, SIZE);
  made.shadowMap.enabled = true;
  return made;
}

export const renderer = createRenderer();
export const front = new THREE.PerspectiveCamera(45, 1, 0.1, 50).translateZ(3.5);

export function createScene(...objects) {
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI), scene = new THREE.Scene();
  sun.position.set(0.4, 0.6, 1);
  scene.background = new THREE.Color(0x303030);
  return scene.add(sun, new THREE.AmbientLight(0xffffff, 0.2 * Math.PI), ...objects);
}

export function draw(scene, camera = front, using = renderer) {
  using.render(scene, camera);
  const gl = using.getContext(), upward = new Uint8Array(4 * SIZE * SIZE), row = 4 * SIZE;
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, upward);
  return upward.map((_, i) => upward[(SIZE - 1 - Math.floor(i / row)) * row + (i % row)]);
}

export const loadRobot = () => new GLTFLoader().loadAsync('/robot.glb');

export async function loadHero() {
  return Object.assign(await new THREE.TextureLoader().loadAsync('/hero.png'), { colorSpace: THREE.SRGBColorSpace, magFilter: THREE.NearestFilter });
}

/** A texture of what `texel(u, v)` gives: three or four numbers from 0 to 1. */
export function paint(texel, colorSpace = THREE.NoColorSpace) {
  const texels = Array.from({ length: 32 * 32 }, (_, i) => [...texel((i % 32) / 32, (i >> 5) / 32), 1].slice(0, 4));
  const texture = new THREE.DataTexture(Uint8Array.from(texels.flat(), (value) => Math.round(255 * value)), 32, 32);
  return Object.assign(texture, { colorSpace, magFilter: THREE.LinearFilter, wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, needsUpdate: true });
}

export const pixel = (picture, x, y) => [...picture.subarray(4 * (y * SIZE + x), 4 * (y * SIZE + x) + 3)];

/** How many pixels differ by more than `levels`, among the columns that `within` allows. */
export function differing(a, b, levels = 3, within = () => true) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4) count += within((i / 4) % SIZE) && [0, 1, 2].some((k) => Math.abs(a[i + k] - b[i + k]) > levels);
  return count;
}

export function expect(holds, what) {
  if (!holds) throw new Error(what);
}

export function expectSame(a, b, what, most = 0) {
  expect(differing(a, b) <= most, `${what}: ${differing(a, b)} pixels differ`);
}

export function expectChange(a, b, what, least = 100) {
  expect(differing(a, b) >= least, `${what}: only ${differing(a, b)} pixels differ`);
}

export async function expectRefusal(act, cause) {
  const error = await (async () => act())().then(() => 'nothing', String);
  expect(cause.test(error), `expected ${cause}, but it threw ${error}`);
}
