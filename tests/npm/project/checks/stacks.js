// Changing, replacing and removing stacks, and mistakes in them.
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { addEffect, listEffects, preset, stack } from 'limn';
import { createScene, differing, draw, expect, expectChange, expectRefusal, expectSame, front, loadHero, loadRobot, paint, pixel, renderer } from '../kit.js';

const plane = (material = new THREE.MeshBasicMaterial()) => new THREE.Mesh(new THREE.PlaneGeometry(1.2, 1.2), material);
const middle = (scene) => String(pixel(draw(scene), 64, 64));
const TINT = `// Paints a surface.
uniform vec3 color_ = vec3(1.0, 0.0, 0.0); // color: The paint.
uniform float gain = 1.0;                  // 0..2: Its brightness.
const bool swap = false;                   // Swaps red and blue.
uniform sampler2D mask;                    // Where it goes.
void surface(vec2 uv, inout vec3 albedo) { albedo = (swap ? color_.bgr : color_) * gain * texture(mask, uv).rgb; }`;

export async function one_object_changes_alone() {
  const material = new THREE.MeshStandardMaterial(), [left, right, bystander] = [-0.7, 0.7, 0].map((x) => plane(material).translateX(x));
  bystander.translateY(1.3);
  const scene = createScene(left, right, bystander), plain = draw(scene);
  const first = await stack(left, { dissolve: { progress: 0 } });
  draw(scene);
  const programs = renderer.info.programs.length;
  await stack(right, { dissolve: { progress: 0 } });
  first.dissolve.progress = 1;
  const shown = draw(scene);
  expect(differing(shown, plain, 3, (x) => x < 64) > 2000 && !differing(shown, plain, 3, (x) => x >= 64), 'only the left one has gone');
  expect(renderer.info.programs.length === programs, 'a like stack compiles nothing');
}

export async function a_clone_takes_a_stack_of_its_own() {
  const { scene: robot } = await loadRobot(), scene = createScene(robot.translateX(-0.7).translateY(-0.9)), alone = draw(scene);
  const first = await stack(robot, ['contour', { dissolve: { progress: 0 } }]), lined = draw(scene), copy = clone(robot).translateX(1.4);
  const second = await stack(copy, { dissolve: { progress: 1 } });
  expectSame(draw(scene.add(copy)), lined, 'the copy has gone, and its outline too');
  first.remove();
  expectSame(draw(scene), alone, 'the first is plain');
  second.remove();
  expectChange(draw(scene), alone, 'the copy is back');
}

export async function clones_follow_their_original() {
  const { scene: robot } = await loadRobot(), scene = createScene(robot.translateX(-0.7).translateY(-0.9));
  const fx = await stack(robot, ['contour', { dissolve: { progress: 1 } }]), [drawn, undrawn] = [1.4, 0.7].map((x) => clone(robot).translateX(x));
  const empty = draw(scene.add(drawn));
  fx.dissolve.kind = 'radial';
  expectSame(draw(scene), empty, 'another shader reaches a clone');
  fx.remove();
  draw(scene.add(undrawn));
  await Promise.resolve();
  const all = draw(scene);
  scene.remove(drawn, undrawn).add(...[1.4, 0.7].map((x) => clone(robot).translateX(x)));
  expectSame(all, draw(scene), 'each clone is plain');
}

export async function a_preset_under_a_stack_keeps_its_own_effects() {
  const mesh = plane(), torch = Object.assign(await preset('torch', { position: [0, -0.5, 0.5] }), { time: 1 });
  const scene = createScene(mesh.add(torch)), before = draw(scene);
  await stack(mesh, { dissolve: { progress: 0 } });
  expectSame(draw(scene), before, 'the torch burns on');
}

export async function values_change_live() {
  await addEffect('tint', TINT);
  const mesh = plane(), scene = createScene(mesh), fx = await stack(mesh, 'tint');
  expect(middle(scene) === '255,0,0' && fx.tint.gain === 1, 'defaults');
  for (const color of [0x4080c0, '#4080c0', 'rgb(64,128,192)', new THREE.Color(0x4080c0), new THREE.Color(0x4080c0).toArray()]) {
    fx.tint.color = 'black';
    fx.tint.color = color;
    expect(middle(scene) === '64,128,192', `the colour ${color} shows as ${middle(scene)}`);
  }
  fx.tint.color.set(0x102030);
  fx.tint.swap = true;
  expect(middle(scene) === '48,32,16', `an option keeps the live colour: ${middle(scene)}`);
  fx.tint.enabled = false;
  expect(middle(scene) === '255,255,255', 'switched off');
  Object.assign(fx.tint, { color: 'white', enabled: true, mask: Object.assign(paint((u, v) => [0, v < 0.5 ? 1 : 0, 0]), { flipY: true }) });
  expect(String([pixel(draw(scene), 64, 50), pixel(draw(scene), 64, 80)]) === '0,255,0,0,0,0', "a texture's first row is at the top");
  const twice = await stack(mesh, ['tint', { tint: { color: 'blue' } }]);
  twice.tint_2.gain = 0;
  expect(middle(scene) === '0,0,0' && twice.tint.gain === 1, 'the second of two like effects');
  fx.tint.swap = false;
  fx.remove();
  expect(middle(scene) === '0,0,0', 'a stack that was replaced touches nothing');
}

export async function a_palette_is_made_from_a_texture() {
  const mesh = plane(new THREE.MeshBasicMaterial({ color: 0xc03020 })), colors = paint((u) => (u < 0.5 ? [1, 0, 0] : [0, 0, 1]), THREE.SRGBColorSpace);
  await stack(mesh, { palette: { colors } });
  expect(middle(createScene(mesh)) === '255,0,0', middle(createScene(mesh)));
}

const describe = (object) => Object.entries(Object.getOwnPropertyDescriptors(object)).filter(([key]) => !/^(version|_listeners)$/.test(key));

export async function removing_leaves_everything_as_it_was() {
  const mesh = new THREE.Mesh(new THREE.SphereGeometry(), new THREE.MeshStandardMaterial()), sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map: await loadHero() }));
  const scene = createScene(mesh, sprite.translateZ(1.5)), plain = draw(scene), parts = [mesh, mesh.material, mesh.geometry.attributes, mesh.children, sprite, sprite.material];
  const before = parts.map(describe);
  for (const target of [scene, [mesh.material, sprite.material]])
    for (const effects of [['contour', 'sway', 'shield'], ['refract']]) {
      const fx = await stack(target, effects);
      draw(scene);
      expectChange(draw(scene), plain, effects);
      fx.remove();
      fx.remove();
      expectSame(draw(scene), plain, effects);
      parts.map(describe).forEach((now, i) => {
        const changed = now.filter(([key, { value }], j) => key !== before[i][j]?.[0] || value !== before[i][j][1].value).map(([key]) => key);
        expect(!changed.length && now.length === before[i].length, `after ${effects}, part ${i} differs in ${changed}`);
      });
    }
}

export async function mistakes_are_thrown_and_change_nothing() {
  await addEffect('tint', TINT);
  const mesh = plane(), scene = createScene(mesh), fx = await stack(mesh, { tint: { gain: 0.5 } }), good = draw(scene), { material } = mesh;
  const mistakes = [
    [() => stack(mesh, 'disolve'), /disolve.*dissolve/],
    [() => stack(mesh, { dissolve: { egde: 1 } }), /egde.*edge/],
    [() => stack(mesh, { dissolve: { edge: 5 } }), /edge/],
    [() => stack(mesh, { dissolve: { edge: NaN } }), /edge.*NaN/],
    [() => stack(mesh, { dissolve: { color: 'redd' } }), /color|redd/],
    [() => stack(mesh, { dissolve: { pattern: 'noise.png' } }), /pattern.*Texture/],
    [() => stack(mesh, { dissolve: 0.5 }), /dissolve.*object/],
    [() => stack(mesh, 'bloom'), /bloom/],
    [() => stack(mesh), /undefined/],
    [() => stack(undefined, 'rim'), /Material.*undefined/],
    [() => stack(new THREE.Group(), 'rim'), /no material/],
    [() => stack([mesh, plane(new THREE.ShaderMaterial({ name: 'lava' }))], 'rim'), /ShaderMaterial 'lava'/],
    [() => stack(new THREE.Sprite(), 'rim'), /no map/],
    [() => addEffect('tint', 'void surface(inout vec3 albedo) {\n  albedo = gian;\n}'), /tint\.glsl:2.*gian/],
    [() => (fx.tint.gian = 1), /gian.*gain/],
    [() => (fx.tint.gain = 'much'), /gain.*number.*much/],
    [() => (fx.tint.color = [1, 2]), /color.*colour/],
    [() => (fx.tint.swap = 'maybe'), /swap|maybe/],
  ];
  for (const [act, cause] of mistakes) {
    await expectRefusal(act, cause);
    expect(mesh.material === material, `${act} kept the material`);
    expectSame(draw(scene), good, act);
  }
  await addEffect('tint', `\ufeff${TINT.replaceAll('\n', '\r\n')}`);
  await stack(mesh, { tint: { gain: 0.5 } });
  expectSame(draw(scene), good, 'a file with a BOM and CRLF');
}

export async function every_effect_compiles() {
  const names = (await listEffects()).filter(({ surface }) => surface).map(({ name }) => name), map = await loadHero();
  const kinds = [THREE.MeshStandardMaterial, THREE.MeshBasicMaterial, THREE.MeshPhongMaterial, THREE.SpriteMaterial];
  for (const name of names)
    for (const Kind of kinds) {
      const object = Kind === THREE.SpriteMaterial ? new THREE.Sprite(new Kind({ map })) : plane(new Kind({ map }));
      const fx = await stack(object, name), scene = createScene(object, new THREE.PointLight());
      if (Kind === THREE.MeshStandardMaterial) scene.add(plane(object.customDepthMaterial));
      for (const material of renderer.compile(scene, front)) {
        const program = renderer.properties.get(material).currentProgram;
        program.getUniforms();
        expect(program.diagnostics?.runnable ?? true, `${name} on ${object.material.type}`);
        material.dispose();
      }
      fx.remove();
    }
}
