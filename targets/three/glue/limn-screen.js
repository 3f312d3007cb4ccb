// Screen effects: a pass for EffectComposer, or a renderer's whole frame. The composer has merged them into as few draws as it can.
import * as THREE from 'three';
import { addInputs, feedView, frameOf } from './limn-frame.js';
import { createParameters } from './limn-stack.js';
import { createUniforms, setUniform } from './limn-uniforms.js';

const vertexShader = /* glsl */ `
varying vec2 limn_corner;
void main() {
    limn_corner = 0.5 * position.xy + 0.5;
    gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

/**
 * @typedef {{ width?: number, height?: number, rows?: number, divisor?: number }} Size
 * @typedef {{ size: Size, sampler: string, code: string }} Step It draws the texture `sampler`, or with none, the picture so far.
 * @typedef {{ steps: Step[], described: Record<string, import('./limn-uniforms.js').Described> }} ScreenData
 */

/**
 * @param {Size} size
 * @param {THREE.Vector2} picture
 * @returns {[number, number]}
 */
function sizeOf({ width, height, rows, divisor = 1 }, picture) {
  if (rows) return [Math.max(Math.round((rows * picture.x) / picture.y), 1), rows];
  return width && height ? [width, height] : [Math.ceil(picture.x / divisor), Math.ceil(picture.y / divisor)];
}

const createTarget = () => new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, depthBuffer: false });

/** Runs the steps on a picture. Each effect's values are its properties, as in `pass.bloom.intensity = 2`. */
class Steps {
  /** @type {number | undefined} A clock of its own, in seconds. Unset, it follows the Weather's, or else the page's. */
  time;
  #steps;
  #triangle = new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)));
  #flat = new THREE.OrthographicCamera();
  #size = new THREE.Vector2();

  /** @param {ScreenData} data */
  constructor({ steps, described }) {
    /** @type {import('./limn-weather.js').Uniforms} They can be changed at any time. */
    this.uniforms = Object.assign(createUniforms(described), { limn_view: { value: null }, limn_projection: { value: null } });
    addInputs(this.uniforms);
    const { uniforms } = this, pictures = [createTarget(), createTarget()];
    let ends = 0;
    this.#steps = steps.map(({ size, sampler, code }) => ({
      size, sampler,
      target: sampler ? createTarget() : pictures[ends++ % 2],
      material: new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader: code, depthTest: false, depthWrite: false, blending: THREE.NoBlending }),
    }));
    this.#triangle.frustumCulled = false;
    for (const effect of new Set(Object.values(described).flatMap((each) => each.effect ?? []))) {
      const names = Object.fromEntries(Object.keys(described).filter((name) => described[name].effect === effect).map((name) => [described[name].parameter, name]));
      if (effect in this) continue;
      Reflect.set(this, effect, createParameters(effect, Object.keys(names), {
        get: (parameter) => uniforms[names[parameter]].value,
        set: (parameter, value) => setUniform(uniforms[names[parameter]], described[names[parameter]], value),
      }));
    }
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {{ picture: THREE.WebGLRenderTarget, depth: THREE.Texture | null, output: THREE.WebGLRenderTarget | null,
   *   scene: THREE.Object3D, camera: THREE.Camera }} inputs
   */
  run(renderer, { picture, depth, output, scene, camera }) {
    const { uniforms } = this, { autoClear } = renderer, size = this.#size.set(picture.width, picture.height);
    feedView(this, frameOf(renderer, scene, camera), scene, camera);
    /** @type {(name: string, value: unknown) => void} */
    const set = (name, value) => void (uniforms[name] && (uniforms[name].value = value));
    set('limn_screen_size', size);
    set('limn_view', camera.matrixWorldInverse);
    set('limn_projection', camera.projectionMatrix);
    set('limn_scene_texture', picture.texture);
    set('limn_depth_texture', depth);
    renderer.autoClear = false;
    for (const step of this.#steps) {
      const isLast = step === this.#steps.at(-1);
      if (!isLast) step.target.setSize(...sizeOf(step.size, size));
      this.#triangle.material = step.material;
      renderer.setRenderTarget(isLast ? output : step.target);
      renderer.render(this.#triangle, this.#flat);
      if (!isLast) set(step.sampler || 'limn_scene_texture', step.target.texture);
    }
    renderer.autoClear = autoClear;
  }

  dispose() {
    for (const own of [...this.#steps.flatMap(({ target, material }) => [target, material]), this.#triangle.geometry]) own.dispose();
  }
}

/** A pass for EffectComposer. As the last, it also tone-maps and encodes the picture, so that no OutputPass is needed. */
export class ScreenPass extends Steps {
  isPass = true;
  enabled = true;
  needsSwap = true;
  clear = false;
  renderToScreen = false;
  /** @type {THREE.Texture | null} */
  #depth = null;
  #isListening = true;

  /**
   * @param {ScreenData} data
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   */
  constructor(data, scene, camera) {
    if (!scene?.isScene || !camera?.isCamera) throw new TypeError('limn: a pass needs the scene and the camera, as RenderPass does');
    super(data);
    this.scene = scene;
    this.camera = camera;
    if (!this.uniforms.limn_depth_texture) return;
    // The composer keeps no depth, and other passes may come between, so it is copied as soon as the scene is drawn.
    const { onAfterRender } = scene;
    scene.onAfterRender = (...all) => {
      onAfterRender.apply(scene, all);
      const [renderer, , seenBy] = all;
      if (this.#isListening && this.enabled && seenBy === this.camera && !scene.overrideMaterial)
        this.#depth = frameOf(renderer, scene, seenBy).capture('depth').view;
    };
  }

  /** It takes its size from the picture that it is given. */
  setSize() {}

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.WebGLRenderTarget} writeBuffer
   * @param {THREE.WebGLRenderTarget} readBuffer
   */
  render(renderer, writeBuffer, readBuffer) {
    const { scene, camera } = this;
    this.run(renderer, { picture: readBuffer, depth: this.#depth, output: this.renderToScreen ? null : writeBuffer, scene, camera });
  }

  dispose() {
    super.dispose();
    this.#isListening = false;
  }
}

/** Screen effects with no composer: its `render` takes the place of the renderer's. */
export class ScreenEffect extends Steps {
  #picture = new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, depthTexture: new THREE.DepthTexture(1, 1) });
  #after;

  /**
   * @param {ScreenData} data
   * @param {ScreenEffect} [after] Another, which is to run first.
   */
  constructor(data, after) {
    super(data);
    this.#after = after;
    /** @type {THREE.DepthTexture | null} */
    this.depthTexture = (after ?? this.#picture).depthTexture;
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   */
  render(renderer, scene, camera) {
    const picture = this.#picture, output = renderer.getRenderTarget(), { width, height } = output ?? renderer.getDrawingBufferSize(new THREE.Vector2());
    picture.samples = !this.#after && renderer.getContextAttributes()?.antialias ? 4 : 0;
    picture.setSize(width, height);
    renderer.setRenderTarget(picture);
    if (this.#after) this.#after.render(renderer, scene, camera);
    else renderer.render(scene, camera);
    this.run(renderer, { picture, depth: this.depthTexture, output, scene, camera });
  }

  dispose() {
    super.dispose();
    this.#picture.dispose();
  }
}
