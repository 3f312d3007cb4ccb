// A stack leaves what a game's material already does as it was.
import * as THREE from 'three';
import { addEffect, stack } from 'limn';
import { createScene, differing, draw, expect, expectChange, expectSame, loadHero, loadRobot, paint, pixel, SIZE } from '../kit.js';

const whole = { dissolve: { progress: 0 } }, still = { distort: { amplitude: 0 } };
const wave = (t) => 0.5 + 0.5 * Math.sin(2 * Math.PI * t);
const stripes = () => paint((u, v) => [wave(2 * u), wave(3 * v), 0.6, wave(u + v)], THREE.SRGBColorSpace);
const greys = () => paint((u, v) => [wave(2 * v), wave(2 * u), wave(u + v)]);
const bumps = () => paint((u, v) => [0.25 + 0.5 * wave(4 * u), 0.25 + 0.5 * wave(3 * v), 0.9]);
const ball = (material) => new THREE.Mesh(new THREE.SphereGeometry(1.2, 48, 24), material);

function moved(map) {
  map.repeat.set(2, 1);
  map.offset.set(0.2, 0.1);
  return map;
}

const lit = () => ({ color: 0xffc0a0, map: moved(stripes()), normalMap: bumps(), emissive: 0x203040, emissiveMap: greys(), aoMap: greys() });
const KINDS = {
  standard: () => new THREE.MeshStandardMaterial({ ...lit(), roughness: 0.7, roughnessMap: greys(), metalness: 0.6, metalnessMap: greys() }),
  physical: () => new THREE.MeshPhysicalMaterial({ ...lit(), roughness: 0.4, clearcoat: 1, sheen: 1, sheenColor: 0x4080ff, specularIntensity: 0.5 }),
  glass: () => new THREE.MeshPhysicalMaterial({ color: 0x80ffc0, transmission: 0.7, roughness: 0.2 }),
  phong: () => new THREE.MeshPhongMaterial({ ...lit(), specular: 0x808080 }),
  lambert: () => new THREE.MeshLambertMaterial({ color: 0x80c0ff, map: stripes(), flatShading: true }),
  toon: () => new THREE.MeshToonMaterial({ color: 0x80ff80, bumpMap: greys() }),
  matcap: () => new THREE.MeshMatcapMaterial({ map: stripes() }),
  basic: () => new THREE.MeshBasicMaterial({ color: 0xffff80, map: moved(stripes()) }),
  cutout: () => new THREE.MeshStandardMaterial({ map: stripes(), alphaTest: 0.5, side: THREE.DoubleSide }),
  blended: () => new THREE.MeshStandardMaterial({ map: stripes(), alphaMap: greys(), transparent: true, opacity: 0.8 }),
};

export async function each_kind_keeps_its_look() {
  const empty = draw(createScene());
  for (const [kind, create] of Object.entries(KINDS)) {
    const mesh = ball(create()), scene = createScene(mesh), plain = draw(scene);
    const fx = await stack(mesh, [whole]);
    expectSame(draw(scene), plain, kind, 4);
    fx.dissolve.progress = 1;
    expectSame(draw(scene), empty, `${kind}, dissolved`);
    await stack(mesh, [still]); // which has the stack read the maps for itself
    expectSame(draw(scene), plain, `${kind} with a still warp`, 4);
  }
}

export async function warps_move_the_games_own_map() {
  const map = stripes(), mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), new THREE.MeshBasicMaterial({ map })), scene = createScene(mesh);
  const fx = Object.assign(await stack(mesh, { slide: { speed: [0.125, 0.125] } }), { time: 1 }), slid = draw(scene);
  fx.remove();
  map.offset.set(-0.125, 0.125); // rightward and downward
  expectSame(slid, draw(scene), 'slide');
  const plain = draw(scene);
  await stack(mesh, { pixelate: { size: 8 } });
  const blocks = draw(scene);
  expectChange(blocks, plain, 'pixelate');
  expect(pixel(blocks, 66, 66).every((value, i) => Math.abs(value - pixel(blocks, 84, 84)[i]) < 3), `a block is a quarter of the map across: ${pixel(blocks, 66, 66)}, ${pixel(blocks, 84, 84)}`);
  await addEffect('mirrored', 'void surface(vec2 uv, inout vec3 albedo) { albedo = limn_albedo(vec2(1.0 - uv.x, uv.y)).rgb; }');
  await stack(mesh, 'mirrored');
  expect(pixel(draw(scene), 40, 50).every((value, i) => Math.abs(value - pixel(plain, SIZE - 41, 50)[i]) < 3), 'limn_albedo reads the map');
}

export async function the_material_can_still_be_changed() {
  const material = new THREE.MeshStandardMaterial(), mesh = ball(material), twin = ball(material);
  const fx = await stack(mesh, [whole]), scene = createScene(mesh);
  const changes = [() => material.color.set(0xff4000), () => mesh.material.emissive.set(0x004000), () => (mesh.material.roughness = 0.2),
    () => Object.assign(material, { map: stripes(), needsUpdate: true }), () => Object.assign(mesh.material, { transparent: true, opacity: 0.5, needsUpdate: true })];
  for (const change of changes) {
    const before = draw(scene);
    change();
    expectChange(draw(scene), before, change, 20);
    expectSame(draw(scene), draw(createScene(twin)), change, 4);
  }
  fx.remove();
  expect(mesh.material === material && material.roughness === 0.2 && material.opacity === 0.5, 'the changes outlast the stack');
}

export async function the_games_own_shader_hook_runs() {
  const material = new THREE.MeshStandardMaterial(), mesh = ball(material), scene = createScene(mesh);
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace('#include <begin_vertex>', 'vec3 transformed = position * vec3(1.0, 0.5, 1.0);');
    shader.fragmentShader = shader.fragmentShader.replace('#include <map_fragment>', 'diffuseColor.g = 0.0;');
  };
  const plain = draw(scene);
  await stack(mesh, [whole]);
  expectSame(draw(scene), plain, 'onBeforeCompile', 4);
}

async function expectFollowed(object, pose, what) {
  const scene = createScene(object), rest = draw(scene);
  pose();
  const posed = draw(scene), empty = draw(createScene());
  expectChange(posed, rest, what);
  await stack(object, [whole]);
  expectSame(draw(scene), posed, what, 4);
  await stack(object, { contour: { color: 'red', width: 2 } });
  const lined = draw(scene), isOn = (picture, i) => picture[4 * i] !== empty[0] || picture[4 * i + 1] !== empty[0];
  const added = Array.from({ length: SIZE * SIZE }, (_, i) => i).filter((i) => isOn(lined, i) && !isOn(posed, i));
  const isNear = (i) => [-3, -2, -1, 0, 1, 2, 3].some((x, _, all) => all.some((y) => isOn(posed, i + x + y * SIZE)));
  expect(added.length > 100 && added.every(isNear), `${what}: its outline has ${added.length} pixels, ${added.filter(isNear).length} of them near it`);
}

export async function skins_are_followed() {
  const gltf = await loadRobot(), mixer = new THREE.AnimationMixer(gltf.scene);
  gltf.scene.position.y = -0.9;
  await expectFollowed(gltf.scene, () => mixer.clipAction(gltf.animations[0]).play() && mixer.update(0.3), 'a skin');
}

export async function morphs_are_followed() {
  const geometry = new THREE.SphereGeometry(0.8), squashed = geometry.clone().scale(1.5, 0.4, 1);
  geometry.morphAttributes = { position: [squashed.attributes.position], normal: [squashed.attributes.normal] };
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial());
  await expectFollowed(mesh, () => (mesh.morphTargetInfluences[0] = 1), 'a morph');
}

function placeThree(mesh) {
  [0xff0000, 0x00ff00, 0x0000ff].forEach((color, i) => {
    mesh.setMatrixAt(i, new THREE.Matrix4().makeRotationY(i).setPosition(0.9 * i - 0.9, 0.5 * i - 0.5, 0));
    mesh.setColorAt(i, new THREE.Color(color));
  });
}

export async function instances_are_followed() {
  const box = new THREE.BoxGeometry(0.5, 0.5, 0.5), mesh = new THREE.InstancedMesh(box, new THREE.MeshStandardMaterial(), 3);
  mesh.setColorAt(0, new THREE.Color());
  await expectFollowed(mesh, () => (placeThree(mesh), (mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true)), 'instances');
  const batch = new THREE.BatchedMesh(3, 100, 100, new THREE.MeshStandardMaterial()), id = batch.addGeometry(box);
  for (let i = 0; i < 3; i++) batch.addInstance(id);
  placeThree(batch);
  const scene = createScene(batch), plain = draw(scene);
  await stack(batch, [whole]);
  expectSame(draw(scene), plain, 'a batch', 4);
}

export async function lines_points_and_groups_take_effects() {
  const box = new THREE.BoxGeometry(), sides = [0xff0000, 0x00ff00, 0x0000ff].map((color) => new THREE.MeshLambertMaterial({ color }));
  const mesh = new THREE.Mesh(box, [...sides, ...sides]), edges = new THREE.EdgesGeometry(new THREE.BoxGeometry(1.5, 1.5, 1.5));
  const dashes = new THREE.LineSegments(edges, new THREE.LineDashedMaterial({ dashSize: 0.1, gapSize: 0.1 })).computeLineDistances();
  const group = new THREE.Group().add(mesh, dashes, new THREE.Line(box), new THREE.Points(edges, new THREE.PointsMaterial({ size: 0.3, map: await loadHero() })));
  group.rotation.set(0.5, 0.6, 0);
  const scene = createScene(group), plain = draw(scene), fx = await stack(group, [whole, still]);
  expectSame(draw(scene), plain, 'whole', 4);
  fx.dissolve.progress = 1;
  expectSame(draw(scene), draw(createScene()), 'dissolved');
  fx.remove();
  expect(mesh.material.every((material, i) => material === sides[i % 3]), 'each side has its material again');
}

/** A post whose shadow falls on a wall, and which the camera sees only from the side of the picture's middle. */
function createShadowScene(light) {
  const post = new THREE.Mesh(new THREE.BoxGeometry(0.4, 2, 0.4, 1, 8).translate(0, 1, 0), new THREE.MeshStandardMaterial());
  const wall = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(8, 8), new THREE.MeshLambertMaterial()), { receiveShadow: true });
  post.position.set(0, -1, 5); // behind the camera
  light.position.set(0, 0, 15);
  post.castShadow = light.castShadow = true;
  light.shadow.mapSize.setScalar(256);
  return { post, scene: new THREE.Scene().add(post, wall, light) };
}

export async function shadows_follow_the_effects() {
  for (const light of [new THREE.DirectionalLight(0xffffff, 2), new THREE.PointLight(0xffffff, 2, 0, 0)]) {
    const { post, scene } = createShadowScene(light), plain = draw(scene);
    post.visible = false;
    const bare = draw(scene);
    post.visible = true;
    expectChange(plain, bare, 'the shadow');
    const fx = await stack(post, [whole]);
    expectSame(draw(scene), plain, `${light.type}, whole`);
    fx.dissolve.progress = 1;
    expectSame(draw(scene), bare, `${light.type}, dissolved`);
    const swaying = await stack(post, 'sway');
    swaying.uniforms.limn_wind_speed.value = 12;
    expectChange(draw(scene), plain, `${light.type}, swaying`, 50);
    swaying.remove();
    expectSame(draw(scene), plain, `${light.type}, removed`);
  }
}

export async function a_stack_on_a_material_reaches_all_its_meshes() {
  const { post, scene } = createShadowScene(new THREE.DirectionalLight(0xffffff, 2)), { material } = post;
  const short = new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.6, 0.1), material), tall = new THREE.Mesh(new THREE.BoxGeometry(0.5, 2, 0.1), material);
  const bare = draw(scene.remove(post)), plain = draw(scene.add(post, short.translateX(-1), tall.translateX(1)));
  const fx = await stack(material, { dissolve: { kind: 'direction', ragged: 0, edge: 0, progress: 0.5 } });
  draw(scene);
  const half = draw(scene), shown = (picture, within) => differing(picture, bare, 3, within);
  for (const within of [(x) => x < 40, (x) => x > 40 && x < 88, (x) => x > 88])
    expect(Math.abs(shown(half, within) / shown(plain, within) - 0.5) < 0.1, `${within}: ${shown(half, within)} of ${shown(plain, within)} pixels are left`);
  expect(post.material === material, 'the meshes keep their material');
  fx.remove();
  expectSame(draw(scene), plain, 'removed');
}

export async function a_models_parts_dissolve_as_one() {
  const part = (y) => new THREE.Mesh(new THREE.PlaneGeometry().translate(0, y, 0), new THREE.MeshBasicMaterial());
  const [legs, head] = [part(-0.5), part(0.5)], model = new THREE.Group().add(legs, head);
  await stack(model, { dissolve: { kind: 'direction', ragged: 0, edge: 0, progress: 0.5 } });
  const half = draw(createScene(model));
  expectSame(half, draw(createScene(part(0.5))), 'the lower part has gone, and the upper is whole', 50);
}

export async function an_outline_casts_no_shadow() {
  const { post, scene } = createShadowScene(new THREE.DirectionalLight(0xffffff, 2)), bare = draw(scene.remove(post));
  await stack(post, ['contour', { dissolve: { progress: 1 } }]);
  post.traverse((each) => (each.castShadow = true));
  expectSame(draw(scene.add(post)), bare, 'dissolved');
}

export async function an_effect_can_ask_whether_it_is_in_shadow() {
  const { scene } = createShadowScene(new THREE.DirectionalLight(0xffffff, 2)), wall = scene.children.find((each) => each.receiveShadow);
  await addEffect('moss', 'void surface(float sun_shadow, inout vec3 emission) { emission.g = 1.0 - sun_shadow; }');
  await stack(wall, 'moss');
  const shown = draw(scene), [shaded, sunny] = [pixel(shown, 64, 64), pixel(shown, 10, 64)];
  expect(String(shaded) === '0,255,0' && sunny[0] === sunny[1], `${shaded} in the shadow, and ${sunny} beside it`);
}

export async function toon_keeps_a_fill_light_in_the_suns_shadow() {
  const { scene } = createShadowScene(new THREE.DirectionalLight(0xff0000, 2)), wall = scene.children.find((each) => each.receiveShadow);
  scene.add(new THREE.DirectionalLight(0x0000ff, 2).translateZ(15));
  await stack(wall, 'toon');
  const [red, , blue] = pixel(draw(scene), 64, 64);
  expect(red < 10 && blue > 100, `its shadow has ${red} of the sun and ${blue} of the fill`);
}
