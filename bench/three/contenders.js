// What is timed. Each contender draws one whole frame of the valley.
import * as pmndrs from 'postprocessing';
import * as THREE from 'three';
import { Water } from 'three/addons/objects/Water.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { createPass } from '../exports/graded_screen.js';
import { createPreset } from '../exports/lake_scene.js';
import { createValley } from './valley.js';

const [WIDTH, HEIGHT] = [1280, 720];
const renderer = new THREE.WebGLRenderer(), gl = renderer.getContext(), { scene, camera, sun } = createValley();
renderer.setSize(WIDTH, HEIGHT);
// The shadows are drawn once: no contender draws them again, so they would only add noise.
Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false, needsUpdate: true });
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

const contests = {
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

/** @type {(() => void)[]} */
let draws = [];

export function describe() {
  drawScene();
  const device = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER), { calls, triangles } = renderer.info.render;
  return `three.js r${THREE.REVISION}, ${WIDTH}x${HEIGHT}, ${scene.children.length - 2} objects, ${device}\n${calls} draws of ${triangles} triangles, with the shadow map`;
}

/** @param {keyof typeof contests} contest */
export function prepare(contest) {
  const contenders = contests[contest]();
  draws = Object.values(contenders);
  return Object.keys(contenders);
}

/**
 * Milliseconds a frame, each up to its last pixel.
 * @param {number} index
 * @param {number} frames
 */
export function time(index, frames) {
  const start = performance.now();
  for (let i = 0; i < frames; i++) {
    draws[index]();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
  return (performance.now() - start) / frames;
}

/** @param {number} index */
export function picture(index) {
  time(index, 3);
  return renderer.domElement.toDataURL().split(',')[1];
}
