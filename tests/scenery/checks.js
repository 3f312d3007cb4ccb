// Each export is a check. It is given limn's calls, and throws if it fails.
import * as THREE from 'three';
import { Sky } from 'three/addons/objects/Sky.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
import { CopyShader } from 'three/addons/shaders/CopyShader.js';
import { count, createPond, difference, draw, expect, expectRefusal, nearMean, pixelsOf, rendererWith, SIZE } from './stage.js';

// The same as graded.yaml and inked.yaml.
const GRADED = Object.assign(['bloom', { adjust: { hue: 40 } }, { vignette: { amount: 0.6 } }, 'blur', { posterize: { levels: 40 } }], { file: 'graded' });
const INKED = Object.assign(['outline', { vignette: { amount: 0.6 } }], { file: 'inked' });

function composerOf(renderer, { scene, camera }, passes, target) {
  const composer = new EffectComposer(renderer, target && new THREE.WebGLRenderTarget(SIZE, SIZE, { type: THREE.HalfFloatType, ...target }));
  for (const pass of [new RenderPass(scene, camera), ...passes]) composer.addPass(pass);
  return composer;
}

function compose(renderer, pond, passes = [new OutputPass()], target = undefined) {
  composerOf(renderer, pond, passes, target).render();
  return pixelsOf(renderer);
}

async function createLake(limn, wind) {
  const pond = createPond(limn, wind), lake = await limn.preset('lake');
  pond.scene.add(lake);
  return { ...pond, lake };
}

export async function oneCaptureForTenLanternsAndALake(limn) {
  const pond = await createLake(limn), renderer = rendererWith();
  for (let i = 0; i < 10; i++) pond.scene.add(await limn.preset('lantern', { position: [0.4 * i - 2, 0.5, 1], lights: false }));
  const composer = composerOf(renderer, pond, [new OutputPass()]);
  for (const [act, renders] of [[() => draw(renderer, pond), 1], [() => composer.render(), 2]]) {
    act();
    const counts = count(renderer, act);
    expect(counts.renders === renders && counts.colors === 1 && counts.depths === 1, JSON.stringify(counts));
  }
}

export async function waterIsTheSameOnEveryKindOfBuffer(limn) {
  const pond = await createLake(limn), plain = draw(rendererWith(), pond);
  pond.lake.visible = false;
  expect(difference(plain, draw(rendererWith(), pond)) > 15, 'the water does not show');
  pond.lake.visible = true;
  const apart = () => ({ ...pond, camera: pond.camera.clone() }); // reversed depth changes a camera for good
  const pictures = {
    antialias: () => draw(rendererWith({ antialias: true, stencil: true }), pond),
    logarithmic: () => draw(rendererWith({ logarithmicDepthBuffer: true }), pond),
    reversed: () => draw(rendererWith({ reversedDepthBuffer: true }), apart()),
    composer: () => compose(rendererWith(), pond),
    samples: () => compose(rendererWith(), pond, undefined, { samples: 4, stencilBuffer: true }),
    floatDepth: () => compose(rendererWith({ reversedDepthBuffer: true }), apart(), undefined, { depthTexture: new THREE.DepthTexture(SIZE, SIZE, THREE.FloatType) }),
    splitScreen() {
      const renderer = rendererWith({ antialias: true, stencil: true });
      renderer.setSize(2 * SIZE, SIZE);
      renderer.setViewport(SIZE, 0, SIZE, SIZE);
      renderer.setScissor(SIZE, 0, SIZE, SIZE);
      renderer.setScissorTest(true);
      renderer.render(pond.scene, pond.camera);
      return pixelsOf(renderer, SIZE);
    },
  };
  const errors = Object.entries(pictures).map(([name, picture]) => [name, difference(plain, picture()).toFixed(2)]);
  expect(errors.every(([, error]) => error < 1.5), errors.join(' '));
  return errors.join(' ');
}

export async function waterIsToneMappedOnce(limn) {
  const pond = await createLake(limn), renderer = rendererWith();
  pond.scene.background = null; // which a canvas does not tone-map
  const errors = ['Reinhard', 'Cineon', 'ACESFilmic', 'AgX', 'Neutral'].map((name) => {
    renderer.toneMapping = THREE[`${name}ToneMapping`];
    const lowerHalf = (pixels) => pixels.subarray(0, pixels.length / 2);
    return [name, difference(lowerHalf(draw(renderer, pond)), lowerHalf(compose(renderer, pond))).toFixed(2)];
  });
  expect(errors.every(([, error]) => error < 1.5), errors.join(' '));
  return errors.join(' ');
}

export async function waterTakesTheGamesSky(limn) {
  const pond = await createLake(limn), renderer = rendererWith(), { scene, camera } = pond;
  scene.remove(pond.bed, pond.post);
  camera.position.y = 0.4;
  camera.lookAt(0, 0.4, 0);
  const settled = () => Array.from({ length: 6 }, () => draw(renderer, pond)).at(-1);
  const all = (...color) => Object.assign(new THREE.DataTexture(Uint8Array.from({ length: 4 * 64 * 32 }, (_, i) => color[i % 4] ?? 255), 64, 32),
    { mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true });
  const leads = (channel, what) => {
    const pixels = settled(), means = [0, 1, 2].map((each) => nearMean(pixels, each));
    expect(means.every((mean, each) => each === channel || mean < means[channel] - 15), `under ${what} the water is ${means}`);
  };
  scene.background = new THREE.Color(0xff0000);
  leads(0, 'a red background');
  scene.environment = all(0, 255, 0);
  leads(1, 'a green environment');
  scene.background = all(0, 0, 255);
  leads(2, 'a blue panorama');
  const sky = new Sky(), sun = sky.material.uniforms.sunPosition.value.set(0, 1, 1);
  sky.scale.setScalar(100);
  scene.add(sky);
  const day = nearMean(settled(), 0);
  sun.set(0, -1, 0);
  expect(day > nearMean(settled(), 0) + 30, 'the water is no darker at night');
  expect(count(renderer, () => draw(renderer, pond)).renders === 1, 'a still sky is drawn again');
}

export async function waterTakesTheGamesSun(limn) {
  const pond = await createLake(limn), renderer = rendererWith(), { uniforms } = pond.lake.materials[0];
  pond.scene.remove(pond.bed, pond.post);
  const brightest = (pixels) => Math.max(...pixels.subarray(0, pixels.length * 0.7).filter((_, i) => i % 4 === 0));
  const behind = brightest(draw(renderer, pond));
  pond.sun.position.set(0, 2, -5);
  expect(brightest(draw(renderer, pond)) > behind + 60, 'a sun ahead does not glint');
  expect(uniforms.limn_sun_direction.value.angleTo(pond.sun.position) < 1e-3, "the sun's direction is not the game's");
  uniforms.limn_sun_direction.value.set(1, 0, 0);
  draw(renderer, pond);
  expect(uniforms.limn_sun_direction.value.x === 1, 'a value that the game set was overwritten');
}

export async function oneShotsPlayApartAndFinish(limn) {
  const pond = createPond(limn), renderer = rendererWith(), { weather } = pond, log = [];
  const left = await limn.preset('impact', { position: [-1.2, 1, 1] }), right = left.clone();
  pond.scene.add(left, right);
  const idle = draw(renderer, pond);
  expect(left.once && !left.playing, 'it does not wait for play()');
  left.addEventListener('finished', () => log.push(['left', weather.time]));
  right.addEventListener('finished', () => (log.push(['right', weather.time]), right.dispose()));
  const sides = (pixels) => [0, 1].map((side) => pixels.some((value, i) => Math.floor(((i >> 2) % SIZE) / (SIZE / 2)) === side && Math.abs(value - idle[i]) > 90));
  left.play();
  let programs;
  for (let step = 0; step < 50; step++, weather.time += 0.06) {
    if (step === 20) right.play([1.2, 1, 1]);
    if (step === 20) programs = renderer.info.programs.length;
    const shown = sides(draw(renderer, pond));
    if (step === 2) expect(shown[0], 'the first does not show');
    if (step === 22) expect(shown[1] && !shown[0] && right.playing, `the second shows as ${shown}`);
    if (step === 30) expect(renderer.info.programs.length <= programs, 'a copy compiled shaders of its own');
    await null;
  }
  expect(log.length === 2 && log[0][0] === 'left' && Math.abs(log[1][1] - log[0][1] - 1.2) < 0.07, JSON.stringify(log));
  expect(difference(idle, draw(renderer, pond)) === 0, 'something is left');
  left.play();
  draw(renderer, pond);
  weather.time += 0.12;
  expect(sides(draw(renderer, pond))[0], 'it does not play again');
}

export async function windChangesWithNoJump(limn) {
  const found = [];
  for (const name of ['grass', 'ocean', 'smoke']) {
    const [gentle, strong] = [{ direction: [1, 0, 0], speed: 3 }, { direction: [-0.5, 0, 1], speed: 8 }];
    const pond = createPond(limn, strong), renderer = rendererWith(), { weather, camera } = pond;
    const geometry = name === 'ocean' ? new THREE.PlaneGeometry(30, 30, 30, 30).rotateX(-Math.PI / 2) : undefined;
    // Far from the origin and late in the hour, where turning or hastening the wind would sweep its waves furthest.
    pond.scene.remove(pond.bed, pond.post).add(await limn.preset(name, { position: [400, 0, 300], geometry }));
    camera.position.add(new THREE.Vector3(400, 0, 300));
    camera.lookAt(400, 0.8, 300);
    weather.time = 3000;
    let last = draw(renderer, pond);
    const worst = (frames) => Math.max(...Array.from({ length: frames }, () => {
      weather.time += 1 / 30;
      const previous = last;
      return difference(previous, (last = draw(renderer, pond)));
    }));
    weather.changeSeconds = 1;
    const before = worst(6);
    weather.wind = gentle;
    const changing = worst(32), steady = Math.max(before, worst(6));
    weather.changeSeconds = 0;
    weather.wind = strong;
    const sudden = worst(1);
    found.push(`${name} ${[steady, changing, sudden].map((each) => each.toFixed(2))}`);
    expect(steady > 0 && changing < 1.5 * steady, `it jumps: ${found}`);
    expect(sudden > 1.5 * changing, `a sudden change should show as a jump: ${found}`);
  }
  return found.join(' ');
}

export async function weatherReachesEveryMaterial(limn) {
  const renderer = rendererWith();
  const changes = {
    lake: { gust: (weather) => weather.gust([0, 0, 1], { strength: 3 }), fog: (weather) => (weather.fog = { color: 0xffffff, end: 8 }) },
    grass: { gust: (weather) => weather.gust([0, 0, 1], { strength: 3 }), player: (weather) => (weather.player = [0, 0, 2]) },
    smoke: { gust: (weather) => weather.gust([0.5, 1, 0], { strength: 5 }), wind: (weather) => (weather.wind.speed = 9) },
  };
  for (const [name, acts] of Object.entries(changes)) {
    const preset = await limn.preset(name);
    const after = (act) => {
      const pond = createPond(limn);
      pond.scene.add(preset.restart());
      draw(renderer, pond);
      act(pond.weather);
      draw(renderer, pond);
      pond.weather.time += 0.9;
      return draw(renderer, pond);
    };
    const calm = after(() => {});
    expect(difference(calm, after(() => {})) === 0, `${name} differs from itself`);
    for (const [what, act] of Object.entries(acts)) expect(difference(calm, after(act)) > 0.05, `${name} does not feel the ${what}`);
  }
  const { scene, camera, weather, post } = createPond(limn);
  weather.player = post;
  for (let step = 0; step < 10; step++, post.position.x += 0.25) renderer.render(scene, camera);
  expect(weather.gusts.length === 2, `2.25 m of walking left ${weather.gusts.length} footsteps`);
}

export async function heightIsThatOfTheDrawnWaves(limn) {
  const pond = createPond(limn, { direction: [1, 0, 0.4], speed: 8 }), renderer = rendererWith(), { weather } = pond;
  const ocean = await limn.preset('ocean', { position: [50, 2, -20], geometry: new THREE.PlaneGeometry(20, 20, 120, 120).rotateX(-Math.PI / 2) });
  const camera = new THREE.OrthographicCamera(-6, 6, 6, -6, 0, 20), target = new THREE.WebGLRenderTarget(SIZE, SIZE, { depthTexture: new THREE.DepthTexture(SIZE, SIZE) });
  camera.position.set(50, 12, -20);
  camera.rotation.x = -Math.PI / 2;
  pond.scene.add(ocean);
  const floats = new THREE.WebGLRenderTarget(SIZE, SIZE, { type: THREE.FloatType }), depths = new Float32Array(4 * SIZE * SIZE);
  const worst = [0, 0, 0];
  let tallest = 0;
  for (const [frame, step] of [0, 0.7, 0.7].entries()) {
    weather.time += step;
    renderer.setRenderTarget(target);
    renderer.render(pond.scene, camera);
    new ShaderPass(CopyShader).render(renderer, floats, { texture: target.depthTexture });
    renderer.readRenderTargetPixels(floats, 0, 0, SIZE, SIZE, depths);
    for (let i = 0; i < SIZE * SIZE; i += 97) {
      const [x, z] = [i % SIZE, Math.floor(i / SIZE)].map((pixel) => (12 * (pixel + 0.5)) / SIZE - 6), drawn = 12 - 20 * depths[4 * i];
      worst[frame] = Math.max(worst[frame], Math.abs(drawn - ocean.heightAt([50 + x, 0, -20 - z])));
      tallest = Math.max(tallest, Math.abs(drawn - 2));
    }
    weather.wind.direction = [0, 0, -1]; // so the last picture is in the middle of a change
  }
  expect(tallest > 0.4 && Math.max(worst[0], worst[1]) < 0.005 && worst[2] < 0.08, `waves of ${tallest} m, out by ${worst} m`);
  expect((await limn.preset('lake', { position: [0, 3, 0] })).heightAt([1, 0, 1]) === 3, 'still water is not at its level');
  return `out by ${worst.map((each) => (1000 * each).toFixed(1))} mm in waves of ${tallest.toFixed(2)} m`;
}

export async function mergedEffectsMatchSeparateOnes(limn) {
  const pond = createPond(limn), renderer = rendererWith(), { scene, camera } = pond;
  pond.post.material.emissive.setScalar(3);
  const pass = await limn.screenPass(GRADED, scene, camera), merged = compose(renderer, pond, [pass]);
  const names = ['bloom', 'adjust', 'vignette', 'blur', 'posterize'];
  const separate = await Promise.all(names.map(async (name) => (await import(`/exports/${name}.js`)).createPass(scene, camera)));
  const errors = [compose(renderer, pond, separate), compose(renderer, pond, [pass, new OutputPass()])].map((each) => difference(merged, each));
  expect(errors.every((error) => error < 0.3) && difference(merged, draw(renderer, pond)) > 10, `differences of ${errors}`);
  const renders = (passes) => count(renderer, () => compose(renderer, pond, passes)).renders;
  expect(renders(separate) - renders([pass]) === 3, 'three of the five should share a draw with the one before');
  pass.adjust.hue = 180;
  expect(difference(merged, compose(renderer, pond, [pass])) > 10, 'a new value does not show');
  await expectRefusal(() => (pass.adjust.hew = 1), "has no 'hew'");
}

export async function aPassHasDepthWhereverItIs(limn) {
  const pond = createPond(limn), renderer = rendererWith(), { scene, camera } = pond;
  const pass = await limn.screenPass(INKED, scene, camera), [outline, vignette] = await Promise.all(['outline', 'vignette'].map((name) => import(`/exports/${name}.js`)));
  vignette.createEffect({ after: outline.createEffect() }).render(renderer, scene, camera);
  const alone = pixelsOf(renderer);
  expect(difference(alone, compose(renderer, pond, [vignette.createPass(scene, camera)])) > 1, 'there are no lines');
  const errors = [
    compose(renderer, pond, [pass]), compose(renderer, pond, [new ShaderPass(CopyShader), new ShaderPass(CopyShader), pass]),
    compose(rendererWith({ logarithmicDepthBuffer: true }), pond, [pass]), compose(rendererWith({ reversedDepthBuffer: true }), pond, [pass]),
  ].map((each) => difference(alone, each));
  expect(errors.every((error) => error < 0.3), `differences of ${errors}`);
}

export async function mistakesAreNamed(limn) {
  await expectRefusal(() => limn.preset('lake', { postion: [0, 0, 0] }), "no option 'postion'");
  await expectRefusal(() => limn.preset('lake', { position: [0, 0] }), 'three numbers');
  await expectRefusal(() => limn.preset('lantern', { geometry: new THREE.BoxGeometry() }), 'not a single mesh');
  await expectRefusal(async () => (await limn.preset('smoke')).heightAt([0, 0, 0]), 'has no water');
  await expectRefusal(() => new limn.Weather({ speed: 3 }), "no 'speed'");
  await expectRefusal(() => new limn.Weather().gust([0, 0, 0], { radius: 0 }), 'above 0');
  await expectRefusal(() => limn.screenPass(INKED), 'the scene and the camera');
}
