// A wizard by a lake. He walks, dissolves, throws fireballs and changes the wind, and a boat rides the waves.
import { heightAt, preset, screenPass, stack, Weather } from 'limn';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { createBoat, createGrass, createLand, createPines, createRocks, createSky, createWizard, groundAt } from './art.js';

const WINDS = [{ name: 'calm', speed: 1, waves: 0.06 }, { name: 'breeze', speed: 4, waves: 0.11 }, { name: 'gale', speed: 12, waves: 0.5 }];
const PACE = 3, FLIGHT = 0.9, RANGE = 8; // metres a second, seconds and metres
const { clamp, damp } = THREE.MathUtils;
/** @type {(x: number, z: number) => number[]} */
const onGround = (x, z) => [x, groundAt(x, z), z];

// The game as it would be without limn.
const renderer = new THREE.WebGLRenderer();
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.NeutralToneMapping;
document.body.append(renderer.domElement);
const scene = Object.assign(new THREE.Scene(), { background: createSky() }), camera = new THREE.PerspectiveCamera(45, 1, 0.2, 200);
const sun = Object.assign(new THREE.DirectionalLight(0xffe0b8, 3.4), { castShadow: true });
sun.position.set(-20, 15, 14);
sun.shadow.mapSize.setScalar(2048);
sun.shadow.normalBias = 0.04;
Object.assign(sun.shadow.camera, { left: -22, right: 22, bottom: -14, top: 14 });
const wizard = createWizard(), grass = createGrass(), { boat, sail } = createBoat();
const lake = new THREE.Mesh(new THREE.PlaneGeometry(40, 32, 100, 80).rotateX(-Math.PI / 2).translate(0, 0, -9), new THREE.MeshStandardMaterial());
wizard.position.set(0, 0, 4.2);
wizard.rotation.y = 0.5;
boat.position.set(3.5, 0, -4);
scene.add(sun, new THREE.HemisphereLight(0xb0c4f0, 0x706040, 1.8), createLand(), createRocks(), createPines(), wizard, grass, lake, boat);
const composer = new EffectComposer(renderer, new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, samples: 4 }));
composer.addPass(new RenderPass(scene, camera));

// What limn adds to it.
const weather = new Weather({ time: 0, player: wizard, fog: { color: 0xe0c4b0, start: 15, end: 110 } });
const spell = await stack(wizard, [{ dissolve: { progress: 0, height: 1.9, scale: 1.5, color: '#40b8ff' } }]);
const water = await stack(lake, [
  { waves: { height: 0.11, wavelength: 6, steepness: 0.5 } },
  { ripples: { steady_wind: false } },
  { water: { chop: 0.7, foam: 0.4, shore: 0.12, color: [0.008, 0.085, 0.11] } },
]);
await stack(grass, ['sway']);
const fireball = await preset('fireball'), blast = await preset('explosion'), tree = await preset('tree');
scene.add(weather, fireball, blast, await preset('campfire', { position: onGround(-2.8, 4.6) }));
for (const [x, z] of [[-11, 0.5], [10.5, 3], [-15, -3], [16.5, -5], [-17, -13], [15, -18]]) {
  const copy = tree.clone();
  copy.position.fromArray(onGround(x, z));
  copy.rotation.y = x;
  scene.add(copy);
}
boat.add(await preset('lantern', { position: [0, 0.2, 0.9] }));
composer.addPass(await screenPass([{ bloom: { threshold: 1.1 } }, { vignette: { amount: 0.45 } }], scene, camera));

const held = new Set(), from = new THREE.Vector3(), to = new THREE.Vector3(), focus = wizard.position.clone();
let heading = 0.4, force = 1, hidden = false, flown = Infinity;

function setWind() {
  weather.wind = { direction: [Math.cos(heading), 0, Math.sin(heading)], speed: WINDS[force].speed };
  document.getElementById('wind')?.replaceChildren(WINDS[force].name);
  document.getElementById('vane')?.style.setProperty('rotate', `${heading}rad`);
}

function throwFireball() {
  if (flown < 1) return;
  flown = 0;
  wizard.localToWorld(from.set(0.46, 1.6, 0.3));
  wizard.localToWorld(to.set(0, 0, RANGE));
  to.y = Math.max(groundAt(to.x, to.z), 0);
  fireball.rotation.y = wizard.rotation.y - Math.PI / 2;
  fireball.play(from);
}

/** @type {Record<string, () => unknown>} */
const actions = {
  Space: () => (hidden = !hidden),
  KeyF: throwFireball,
  KeyQ: () => (heading -= Math.PI / 4),
  KeyE: () => (heading += Math.PI / 4),
  KeyR: () => (force = (force + 1) % WINDS.length),
};

/** @param {number} step */
function walk(step) {
  /** @type {(...codes: string[]) => number} */
  const pressed = (...codes) => Number(codes.some((code) => held.has(code)));
  const way = new THREE.Vector3(pressed('KeyD', 'ArrowRight') - pressed('KeyA', 'ArrowLeft'), 0, pressed('KeyS', 'ArrowDown') - pressed('KeyW', 'ArrowUp'));
  const { position, rotation } = wizard, next = position.clone().addScaledVector(way.normalize(), PACE * step);
  const canStand = groundAt(next.x, next.z) > -0.45 && Math.abs(next.x) < 11 && next.z < 8;
  if (canStand) position.copy(next);
  const turn = Math.atan2(way.x, way.z) - rotation.y, stride = way.length() * Math.sin(12 * weather.seconds);
  rotation.y += way.length() * Math.atan2(Math.sin(turn), Math.cos(turn)) * Math.min(12 * step, 1);
  rotation.z = 0.05 * stride;
  position.y = groundAt(position.x, position.z) + 0.05 * Math.abs(stride);
}

/** @param {number} step */
function fly(step) {
  if (flown >= 1) return;
  flown += step / FLIGHT;
  fireball.position.lerpVectors(from, to, flown).y += 4 * flown * (1 - flown);
  if (flown < 1) return;
  blast.play(to);
  weather.gust(to, { radius: 7, strength: 3, duration: 2.5 });
}

/** @param {number} step */
function float(step) {
  // It drifts downwind on its mooring, and tips with the water under its bow, stern and sides.
  const { position, rotation } = boat, { air } = weather;
  position.x = damp(position.x, 3 + 0.2 * air.x, 0.5, step);
  position.z = damp(position.z, -4.5 + 0.15 * air.z, 0.5, step);
  const turn = (rotation.y = 1.1 + 0.2 * Math.sin(0.3 * weather.seconds));
  const [bow, stern, left, right] = [[0, 1], [0, -1], [0.5, 0], [-0.5, 0]].map(([x, z]) =>
    heightAt(lake, new THREE.Vector3(x, 0, z).applyAxisAngle(boat.up, turn).add(position)));
  position.y = (bow + stern + left + right) / 4;
  rotation.set(Math.atan2(stern - bow, 2), turn, Math.atan2(left - right, 1), 'YXZ');
  sail.rotation.y = Math.atan2(-air.z, air.x) - turn;
}

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  composer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

addEventListener('resize', resize);
addEventListener('blur', () => held.clear());
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('keydown', ({ code, repeat }) => {
  held.add(code);
  if (!repeat) actions[code]?.();
  setWind();
});
resize();
setWind();

let last = 0;
renderer.setAnimationLoop((milliseconds) => {
  const step = clamp((milliseconds - last) / 1000, 0, 0.1);
  last = milliseconds;
  weather.time = weather.seconds + step;
  walk(step);
  fly(step);
  float(step);
  spell.dissolve.progress = clamp(spell.dissolve.progress + (hidden ? step : -step), 0, 1);
  water.waves.height = damp(water.waves.height, WINDS[force].waves, 1, step);
  focus.lerp(wizard.position, Math.min(3 * step, 1));
  camera.position.set(focus.x, 3, focus.z + 6.5);
  camera.lookAt(focus.x, 1, focus.z - 4);
  composer.render();
});
