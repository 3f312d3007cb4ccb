import fs from 'node:fs';
import path from 'node:path';
import { withPage } from './browser.mjs';
import { meshes, stage } from './cases.mjs';
import { drawSprites } from './three_sprites.mjs';

// Runs in the page, and draws to a plain canvas. Returns the pixels at each time.
async function draw({ name, post, whole, game, times, meshes, stage, light = { sun: 1 } }) {
  const THREE = await import('three');
  const renderer = (window.renderer ??= new THREE.WebGLRenderer());
  renderer.setSize(stage.size, stage.size);
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = light.tonemap ? THREE.NeutralToneMapping : THREE.NoToneMapping;
  const scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera(stage.fov, 1, 0.1, 50);
  scene.background = new THREE.Color(stage.background * 0x010101);
  camera.position.set(...stage.eye);
  camera.lookAt(0, 0, 0);
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI * light.sun);
  sun.position.set(...stage.sun).negate();
  sun.castShadow = true; // so that the depth materials compile too
  sun.shadow.intensity = light.shadows ? 1 : 0;
  if (light.shadows) Object.assign(sun.shadow, { normalBias: 0.02 }).mapSize.set(1024, 1024);
  if (light.ambient) scene.add(new THREE.AmbientLight(light.ambient, Math.PI));
  if (light.sky) {
    scene.environment = await new THREE.TextureLoader().loadAsync(`/${light.sky}`);
    Object.assign(scene.environment, { mapping: THREE.EquirectangularReflectionMapping, colorSpace: THREE.SRGBColorSpace });
  }
  scene.add(sun);
  const parts = [];
  for (const [part, data] of Object.entries(whole ? {} : meshes)) {
    const exported = await import(`/${name}/${part}.js`), geometry = new THREE.BufferGeometry().setIndex(data.indices);
    geometry.setAttribute('position', new THREE.Float32BufferAttribute(data.positions, 3));
    geometry.setAttribute('uv', new THREE.Float32BufferAttribute(data.uvs, 2));
    geometry.setAttribute('uv1', new THREE.Float32BufferAttribute(data.uvs1, 2));
    geometry.computeVertexNormals();
    const mesh = exported.applyMaterial(new THREE.Mesh(geometry), exported.createMaterial({ flipV: false }).clone());
    mesh.castShadow = true;
    scene.add(mesh);
    parts.push({ material: mesh.material, exported });
  }
  const group = whole && (await import(`/${name}/${whole}_scene.js`)).createGroup();
  if (group) scene.add(group);
  for (let step = 0; game && step < times[0] * 10; step++) {
    const [emitter] = group.emitters;
    if (step === game.restart * 10) emitter.restart();
    emitter.position.x = ((game.speed ?? 0) * step) / 10;
    group.update(renderer, scene, camera, step / 10);
    if (step === game.stop * 10) emitter.stop();
    emitter.position.x += (game.speed ?? 0) / 10;
  }
  const effect = post && (await import(`/${name}/${post}.js`)).createEffect();
  return times.map((time) => {
    for (const { material, exported } of parts) {
      material.time = time;
      exported.captureScene?.(material, renderer, scene, camera);
    }
    if (group) group.update(renderer, scene, camera, time);
    if (effect) Object.assign(effect, { time }).render(renderer, scene, camera);
    else renderer.render(scene, camera);
    const gl = renderer.getContext(), row = stage.size * 4, pixels = new Uint8Array(row * stage.size);
    gl.readPixels(0, 0, stage.size, stage.size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const rows = Array.from({ length: stage.size }, (_, y) => String.fromCharCode(...pixels.subarray(y * row, y * row + row)));
    return btoa(rows.reverse().join(''));
  });
}

// Runs in the page. It links a material and its shadow's, under a sun and a point light.
async function compile(name) {
  const THREE = await import('three');
  const renderer = (window.renderer ??= new THREE.WebGLRenderer());
  const mesh = (await import(`/pairs/${name}.js`)).applyMaterial(new THREE.Mesh(new THREE.PlaneGeometry()));
  const shadow = new THREE.Mesh(mesh.geometry, mesh.customDepthMaterial);
  const materials = renderer.compile(new THREE.Scene().add(mesh, shadow, new THREE.DirectionalLight(), new THREE.PointLight()), new THREE.PerspectiveCamera());
  for (const material of materials) {
    renderer.properties.get(material).currentProgram.getUniforms(); // which reports any error
    material.dispose();
  }
  console.log(`COMPILED ${name}`);
}

export function three({ root, work, cases, pairs, is2d }) {
  const folders = { 'http://localhost/': root, 'https://cdn.jsdelivr.net/npm/three@0.188.0/': path.join(work, 'node_modules/three') };
  if (is2d) return withPage(work, folders, (page) => drawSprites(page, root, cases));
  const pageOf = ({ name, post, whole }) => (whole ? fs.readdirSync(path.join(root, name)).find((file) => file.endsWith('.html')) : `${post ?? 'shown'}.html`);
  const first = cases.length ? `${cases[0].name}/${pageOf(cases[0])}` : `pairs/${pairs[0]}.html`;
  return withPage(work, folders, async (page) => {
    if (!cases.length && !pairs.length) return;
    // An exported page must run too, and it supplies the import map.
    await page.setViewportSize({ width: 320, height: 240 });
    await page.goto(`http://localhost/${first}`);
    await page.waitForSelector('canvas');
    await page.screenshot({ path: path.join(root, 'page.png'), timeout: 120000 });
    await page.evaluate(() => (window.requestAnimationFrame = () => 0));
    for (const { name, post, whole, game, times, light, meshes: { floor, shown } } of cases) {
      const frames = await page.evaluate(draw, { name, post, whole, game, times, light, meshes: { floor: meshes[floor], shown: meshes[shown] }, stage });
      frames.forEach((pixels, i) => fs.writeFileSync(path.join(root, name, `pixels${i}`), pixels, 'base64'));
    }
    for (const name of pairs) await page.evaluate(compile, name);
  });
}
