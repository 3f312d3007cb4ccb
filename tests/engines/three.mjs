import fs from 'node:fs';
import path from 'node:path';
import { withPage } from './browser.mjs';
import { meshes, stage } from './cases.mjs';

// Runs in the page. It draws to an sRGB target, where three.js blends in linear light as limn does.
async function draw({ name, post, meshes, stage }) {
  const THREE = await import('three');
  const renderer = (window.renderer ??= new THREE.WebGLRenderer());
  renderer.setSize(stage.size, stage.size);
  renderer.shadowMap.enabled = true;
  const scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera(stage.fov, 1, 0.1, 50);
  scene.background = new THREE.Color(stage.background * 0x010101);
  camera.position.set(...stage.eye);
  camera.lookAt(0, 0, 0);
  const sun = new THREE.DirectionalLight(0xffffff, Math.PI);
  sun.position.set(...stage.sun).negate();
  sun.castShadow = true; // so that the depth materials compile too
  scene.add(sun);
  for (const [part, data] of Object.entries(meshes)) {
    const exported = await import(`/${name}/${part}.js`), geometry = new THREE.BufferGeometry().setIndex(data.indices);
    geometry.setAttribute('position', new THREE.Float32BufferAttribute(data.positions, 3));
    geometry.setAttribute('uv', new THREE.Float32BufferAttribute(data.uvs, 2));
    geometry.computeVertexNormals();
    const mesh = exported.applyMaterial(new THREE.Mesh(geometry), exported.createMaterial({ flipV: false }).clone());
    mesh.material.time = stage.time;
    mesh.castShadow = true;
    scene.add(mesh);
    exported.captureScene?.(mesh.material, renderer, scene, camera);
  }
  const target = new THREE.WebGLRenderTarget(stage.size, stage.size, { colorSpace: THREE.SRGBColorSpace });
  renderer.setRenderTarget(target);
  if (post) Object.assign((await import(`/${name}/${post}.js`)).createEffect(), { time: stage.time }).render(renderer, scene, camera);
  else renderer.render(scene, camera);
  const row = stage.size * 4, pixels = new Uint8Array(row * stage.size);
  renderer.readRenderTargetPixels(target, 0, 0, stage.size, stage.size, pixels);
  return Array.from(pixels, (_, i) => pixels[(stage.size - 1 - Math.floor(i / row)) * row + (i % row)]);
}

export function drawWithThree(root, cases, work) {
  const folders = { 'http://localhost/': root, 'https://cdn.jsdelivr.net/npm/three@0.188.0/': path.join(work, 'node_modules/three') };
  return withPage(work, folders, async (page) => {
    if (!cases.length) return;
    // The exported page must run too, and it supplies the import map.
    await page.setViewportSize({ width: 320, height: 240 });
    await page.goto(`http://localhost/${cases[0].name}/${cases[0].post ?? 'shown'}.html`);
    await page.waitForSelector('canvas');
    await page.screenshot({ path: path.join(root, 'page.png'), timeout: 120000 });
    await page.evaluate(() => (window.requestAnimationFrame = () => 0));
    for (const { name, post, meshes: { floor, shown } } of cases)
      fs.writeFileSync(path.join(root, name, 'pixels'), Buffer.from(await page.evaluate(draw, { name, post, meshes: { floor: meshes[floor], shown: meshes[shown] }, stage })));
  });
}
