// What `limn export` writes, with no package; and the renderers and meshes that games really have.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { stack } from 'limn';
import * as burn from '../exported/burn.js';
import * as flatBurn from '../exported/flat/burn.js';
import * as lacquer from '../exported/lacquer.js';
import * as plain from '../exported/plain.js';
import * as pond from '../exported/pond.js';
import { createRenderer, createScene, differing, draw, expect, expectChange, expectRefusal, expectSame, front, loadHero, loadRobot, pixel } from '../kit.js';

const ball = (material) => new THREE.Mesh(new THREE.SphereGeometry(), material);

export async function an_export_stacks_as_the_package_does() {
  const { scene: robot } = await loadRobot(), sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map: await loadHero() }));
  for (const [object, module] of [[robot.translateY(-0.9), burn], [sprite, flatBurn]]) {
    const scene = createScene(object), whole = draw(scene);
    await stack(object, { dissolve: { progress: 0.6 } }, { seed: 0.5 }).then((fx) => (object.userData.shown = draw(scene)) && fx.remove());
    const fx = module.stack(object, { seed: 0.5 });
    fx.dissolve.progress = 0.6;
    expectChange(draw(scene), whole, 'dissolving');
    expectSame(draw(scene), object.userData.shown, object.type, 60);
    fx.remove();
    expectSame(draw(scene), whole, 'removed');
  }
}

export function an_exported_material_heeds_its_own_properties() {
  const [mesh, twin] = [ball(), ball()].map((each) => plain.applyMaterial(each)), scene = createScene(mesh), { material } = mesh, { uniforms } = twin.material;
  material.color.set(0x2080ff);
  material.roughness = 0.5;
  uniforms.material_albedo.value.set(...material.color, 1);
  uniforms.material_roughness.value *= 0.5;
  const painted = draw(scene);
  expectSame(painted, draw(createScene(twin)), 'color and roughness');
  material.metalness = 0.5;
  expectChange(draw(scene), painted, 'metalness');
  material.emissive.set(0x603010);
  const glow = pixel(draw(new THREE.Scene().add(mesh)), 64, 64);
  expect(String(glow) === '96,48,16', `in the dark, emissive shows as ${glow}`);
}

export function an_exported_highlight_is_lit() {
  const mesh = lacquer.applyMaterial(ball()), scene = createScene(mesh), shiny = draw(scene);
  expect(pixel(shiny, 70, 55)[0] > 150, `its lit side is ${pixel(shiny, 70, 55)}`);
  mesh.material.uniforms.material_specular.value = 0;
  expectChange(draw(scene), shiny, 'specular', 20);
}

function loadWithoutNormals() {
  const { array } = new THREE.IcosahedronGeometry().attributes.position, uri = `data:application/octet-stream;base64,${btoa(String.fromCharCode(...new Uint8Array(array.buffer)))}`;
  return new GLTFLoader().parseAsync(JSON.stringify({
    asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }], meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.8 } }], buffers: [{ uri, byteLength: array.byteLength }],
    accessors: [{ bufferView: 0, componentType: 5126, count: array.length / 3, type: 'VEC3', min: [-1, -1, -1], max: [1, 1, 1] }],
    bufferViews: [{ buffer: 0, byteLength: array.byteLength }],
  }), '');
}

export async function a_gltf_without_normals_is_lit() {
  const gltf = await loadWithoutNormals(), scene = createScene(gltf.scene), usual = draw(scene);
  const fx = await stack(gltf, { dissolve: { progress: 0 } });
  expectSame(draw(scene), usual, 'stacked', 4);
  await stack(gltf, { contour: { color: 'red', width: 2 } });
  expectChange(draw(scene), usual, 'its outline');
  fx.remove();
  plain.applyMaterial(gltf.scene.children[0], plain.createMaterial({ flipV: false }));
  expect(differing(draw(scene), usual, 10) < 50, `exported: ${differing(draw(scene), usual, 10)} pixels differ`);
}

export function water_shows_with_each_kind_of_depth() {
  const water = pond.applyMaterial(new THREE.Mesh(new THREE.PlaneGeometry(8, 8, 8, 8).rotateX(-Math.PI / 2)));
  const bed = new THREE.Mesh(new THREE.PlaneGeometry(9, 9).rotateX(-1.4).translate(0, -1, 0), new THREE.MeshLambertMaterial({ color: 0xc0a070 }));
  water.material.time = 1;
  const kinds = [{}, { logarithmicDepthBuffer: true }, ...(parseInt(THREE.REVISION) >= 180 ? [{ reversedDepthBuffer: true }] : [])];
  const [usual, ...others] = kinds.map((options) => {
    const renderer = createRenderer(options), camera = new THREE.PerspectiveCamera(45, 1, 0.1, 50);
    expect(!options.reversedDepthBuffer || renderer.capabilities.reversedDepthBuffer, 'this browser cannot reverse depth');
    camera.position.set(0, 3, 5);
    camera.lookAt(0, 0, 0);
    const dry = draw(createScene(bed), camera, renderer), wet = draw(createScene(bed, water), camera, renderer);
    expectChange(wet, dry, `water with ${Object.keys(options)}`, 5000);
    renderer.dispose();
    return wet;
  });
  others.forEach((each, i) => expectSame(each, usual, Object.keys(kinds[i + 1]), 160));
}

export async function webgpu_is_refused() {
  const { WebGPURenderer, Mesh: WebGPUMesh, MeshStandardNodeMaterial } = await import('three/webgpu');
  await expectRefusal(() => stack(ball(new MeshStandardNodeMaterial()), 'rim'), /WebGPURenderer.*WebGLRenderer/);
  const renderer = new WebGPURenderer({ forceWebGL: true }), stacked = ball(new THREE.MeshStandardMaterial()), shared = ball(new THREE.MeshStandardMaterial());
  await renderer.init();
  await stack(stacked, 'rim');
  await stack(shared.material, 'rim');
  // Before r172 that renderer has classes of its own, and itself refuses a material of the others.
  const byMaterialAlone = WebGPUMesh === THREE.Mesh ? [shared, ball(plain.createMaterial())] : [];
  for (const mesh of [stacked, plain.applyMaterial(ball()), ...byMaterialAlone]) {
    const { error } = console;
    // Some versions log what a material throws.
    await expectRefusal(() => {
      const logged = [];
      console.error = (...words) => logged.push(...words);
      renderer.render(new THREE.Scene().add(mesh), front);
      throw new Error(logged.join());
    }, /WebGPURenderer.*WebGLRenderer/).finally(() => (console.error = error));
  }
}
