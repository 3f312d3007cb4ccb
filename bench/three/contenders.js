// What is timed. Each contender draws one whole frame of the valley.
import * as pmndrs from 'postprocessing';
import * as THREE from 'three';
import { Water } from 'three/addons/objects/Water.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { createPass } from '../exports/graded_screen.js';
import { createPreset } from '../exports/lake_scene.js';
import { createValley } from './valley.js';

const [WIDTH, HEIGHT] = location.hash.slice(1).split('x').map(Number);
const renderer = new THREE.WebGLRenderer(), gl = renderer.getContext();
let { scene, camera, sun } = createValley();
renderer.setSize(WIDTH, HEIGHT);
// The shadows are drawn once: no contender draws them again, so they would only add noise.
Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false });
const drawScene = () => renderer.render(scene, camera);

/** @param {THREE.Object3D} water */
const drawWith = (water) => () => {
  scene.add(water);
  drawScene();
  scene.remove(water);
};

/** @param {{ textureWidth?: number, textureHeight?: number }} mirror */
function createWater(mirror) {
  const size = 256, turn = (2 * Math.PI) / size, pixels = new Uint8Array(4 * size * size);
  for (let i = 0; i < size * size; i++) {
    const [x, y] = [(i % size) * turn, Math.floor(i / size) * turn];
    pixels.set([128 + 30 * Math.sin(9 * x + 3 * Math.sin(4 * y)), 128 + 30 * Math.sin(7 * y + 2 * Math.sin(5 * x)), 245, 255], 4 * i);
  }
  const waterNormals = Object.assign(new THREE.DataTexture(pixels, size, size), {
    wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, magFilter: THREE.LinearFilter, minFilter: THREE.LinearMipmapLinearFilter, generateMipmaps: true, needsUpdate: true,
  });
  const water = new Water(new THREE.PlaneGeometry(60, 60), { ...mirror, waterNormals, sunDirection: sun.position.clone().normalize(), waterColor: 0x001e0f, distortionScale: 0.5 });
  water.material.uniforms.size.value = 10;
  return Object.assign(water.rotateX(-Math.PI / 2), { receiveShadow: true });
}

const contenders = {
  water: () => ({
    'no water': drawScene,
    'limn lake': drawWith(createPreset()),
    'Water, its 512x512 mirror': drawWith(createWater({})),
    'Water, a full-size mirror': drawWith(createWater({ textureWidth: WIDTH, textureHeight: HEIGHT })),
  }),
  screen() {
    const ours = new EffectComposer(renderer), theirs = new pmndrs.EffectComposer(renderer, { frameBufferType: THREE.HalfFloatType });
    renderer.autoClear = true; // which theirs has switched off
    ours.addPass(new RenderPass(scene, camera));
    ours.addPass(createPass(scene, camera));
    theirs.addPass(new pmndrs.RenderPass(scene, camera));
    theirs.addPass(new pmndrs.EffectPass(camera, new pmndrs.BloomEffect({ luminanceThreshold: 0.9 }), new pmndrs.HueSaturationEffect({ hue: 0.14, saturation: 0.15 }),
      new pmndrs.ColorDepthEffect({ bits: 15 }), new pmndrs.VignetteEffect()));
    const drawTheirs = () => {
      renderer.autoClear = false;
      theirs.render();
      renderer.autoClear = true;
    };
    return { 'no effects': drawScene, 'limn effects': () => ours.render(), 'pmndrs postprocessing': drawTheirs };
  },
};

// `near` is where the preset is shown from, and the water fills 60% of the picture. From the `bank` it fills 35%.
const near = { eye: [0, 1.9, 13], target: [0, 0, 3] }, bank = { eye: [0, 5, 21], target: [0, 3.4, 0] };
const contests = {
  near: { kind: contenders.water, view: near, detail: 4 },
  bank: { kind: contenders.water, view: bank, detail: 4 },
  detailed: { kind: contenders.water, view: near, detail: 9 },
  screen: { kind: contenders.screen, view: near, detail: 4 },
};

/** @type {(() => void)[]} */
let draws = [];

export function describe() {
  const device = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return `three.js r${THREE.REVISION}, ${WIDTH}x${HEIGHT}, ${device}`;
}

/** @param {keyof typeof contests} contest */
export function prepare(contest) {
  const { kind, view, detail } = contests[contest];
  ({ scene, camera, sun } = createValley(detail));
  camera.position.fromArray(view.eye);
  camera.lookAt(new THREE.Vector3(...view.target));
  renderer.shadowMap.needsUpdate = true;
  drawScene();
  drawScene();
  const { calls, triangles } = renderer.info.render, named = kind();
  draws = Object.values(named);
  return { names: Object.keys(named), title: `${contest}: ${scene.children.length - 2} objects; ${calls} draws of ${triangles} triangles` };
}

/**
 * Milliseconds a frame: up to its last pixel, and in the page's script.
 * @param {number} index
 * @param {number} frames
 */
export function time(index, frames) {
  let wall = 0, script = 0;
  for (let i = 0; i < frames; i++) {
    const start = performance.now();
    draws[index]();
    script += performance.now() - start;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    wall += performance.now() - start;
  }
  return { wall: wall / frames, script: script / frames };
}

/** @param {number} index */
export function picture(index) {
  time(index, 2);
  return renderer.domElement.toDataURL().split(',')[1];
}
