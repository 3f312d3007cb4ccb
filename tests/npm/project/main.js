// A game that stacks effects on a sprite and on a loaded glTF, and takes them off again.
import * as THREE from 'three';
import { stack } from 'limn';
import { createScene, draw, loadHero, loadRobot } from './kit.js';

async function play() {
  const pictures = {}, gltf = await loadRobot(), scene = createScene(gltf.scene), camera = new THREE.PerspectiveCamera(45, 1, 0.1, 50);
  camera.position.set(0, 0.95, 3);
  new THREE.AnimationMixer(gltf.scene).clipAction(gltf.animations[0]).play().getMixer().update(0);
  const burning = await stack(gltf, ['rim', { dissolve: { kind: 'direction' } }]);
  burning.dissolve.progress = 0.4;
  pictures.gltf = [...draw(scene, camera)];
  burning.remove();
  pictures.gltf_removed = [...draw(scene, camera)];

  const hero = new THREE.Sprite(new THREE.SpriteMaterial({ map: await loadHero() })), flat = new THREE.OrthographicCamera(-4 / 3, 4 / 3, 4 / 3, -4 / 3, -1, 1);
  hero.scale.set(4 / 3, 2, 1);
  const hit = await stack(hero, [{ contour: { color: 0xffd040 } }, { flash: { progress: 0.1, strength: 0.4 } }]);
  pictures.sprite = [...draw(createScene(hero), flat)];
  hit.remove();
  pictures.sprite_removed = [...draw(createScene(hero), flat)];
  return pictures;
}

window.pictures = play();

const files = import.meta.glob('./checks/*.js');
const loadChecks = async () => Object.assign({}, ...(await Promise.all(Object.values(files).map((load) => load()))));
window.listChecks = async () => Object.keys(await loadChecks());
window.runCheck = async (name) => (await loadChecks())[name]();
