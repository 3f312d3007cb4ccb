// What limn's materials know of the game: its clock, weather, sun and sky, and the picture so far. Each is found once a frame.
import * as THREE from 'three';
import { Captures } from './limn-capture.js';
import { SkyProbe } from './limn-sky.js';
import { pageSeconds, weatherOf } from './limn-weather.js';

const KEY = Symbol.for('limn.frame'); // which copies of this file in other folders share
const CLOCK_PERIOD = 3600;
const OPAQUE_FOG = Math.sqrt(8 * Math.LN2); // FogExp2's density times the distance at which it hides all but one level

/**
 * @typedef {Partial<import('./limn-weather.js').Uniforms>} Uniforms
 * @typedef {{ uniforms: Uniforms, time?: number }} Fed
 * @typedef {{ sun?: THREE.Vector3, sunColor: THREE.Vector3, ambient: THREE.Vector3, isLit: boolean, dome?: THREE.Mesh }} Daylight
 */

/**
 * three.js counts light in units pi times larger.
 * @param {THREE.Light} light
 */
const colorOf = (light) => new THREE.Vector3().setFromColor(light.color).multiplyScalar(light.intensity / Math.PI);

/**
 * The brightest directional light, the light from all round, and a mesh that is the sky.
 * @param {THREE.Object3D} scene
 */
function findDaylight(scene) {
  /** @type {Daylight} */
  const found = { sunColor: new THREE.Vector3(), ambient: new THREE.Vector3(), isLit: false };
  scene.traverseVisible((object) => {
    if ('isSky' in object && object instanceof THREE.Mesh) found.dome = object;
    if (!(object instanceof THREE.Light)) return;
    found.isLit = true;
    if (object instanceof THREE.AmbientLight || object instanceof THREE.HemisphereLight) found.ambient.add(colorOf(object));
    if (!(object instanceof THREE.DirectionalLight) || colorOf(object).lengthSq() <= found.sunColor.lengthSq()) return;
    found.sunColor = colorOf(object);
    found.sun = new THREE.Vector3().setFromMatrixPosition(object.matrixWorld).sub(new THREE.Vector3().setFromMatrixPosition(object.target.matrixWorld)).normalize();
  });
  return found;
}

/** One renderer's view of one scene. What it finds lasts until the renderer draws another. */
class Frame {
  viewport = new THREE.Vector4();
  seconds = 0;
  /** @type {import('./limn-weather.js').Weather | undefined} */
  weather;
  #renderer;
  #captures;
  /** @type {WeakMap<THREE.Object3D, SkyProbe>} */
  #probes = new WeakMap();
  #count = 0;
  #stamp = -1;
  /** @type {THREE.Object3D} */
  #scene = new THREE.Scene();
  /** @type {THREE.Camera | undefined} */
  #camera;
  /** @type {THREE.WebGLRenderTarget | null} */
  #target = null;
  /** @type {{ daylight?: Daylight, sky?: THREE.Texture | null } & Partial<Record<'color' | 'depth', ReturnType<Captures['copy']>>>} */
  #found = {};

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
    this.#captures = new Captures(renderer);
  }

  /**
   * @param {THREE.Object3D} scene
   * @param {THREE.Camera} camera
   */
  enter(scene, camera) {
    const renderer = this.#renderer, stamp = renderer.info.render.frame, target = renderer.getRenderTarget();
    if (stamp === this.#stamp && camera === this.#camera && target === this.#target) return this;
    [this.#stamp, this.#scene, this.#camera, this.#target, this.#found] = [stamp, scene, camera, target, {}];
    this.#count++;
    this.weather = weatherOf(scene);
    this.seconds = this.weather?.seconds ?? pageSeconds();
    renderer.getCurrentViewport(this.viewport);
    return this;
  }

  get daylight() {
    return (this.#found.daylight ??= findDaylight(this.#scene));
  }

  get sky() {
    const scene = this.#scene, camera = this.#camera, found = this.#found;
    if (found.sky !== undefined || !camera || !(scene instanceof THREE.Scene)) return found.sky ?? null;
    const probe = this.#probes.get(scene) ?? new SkyProbe();
    this.#probes.set(scene, probe);
    found.sky = probe.update(this.#renderer, scene, this.daylight.dome);
    // Drawing the sky counted as frames of its own.
    this.enter(scene, camera).#found = found;
    return found.sky;
  }

  /** @param {'color' | 'depth'} buffer */
  capture(buffer) {
    return (this.#found[buffer] ??= this.#captures.copy(buffer, this.#count));
  }
}

/**
 * @param {THREE.WebGLRenderer & { [KEY]?: Frame }} renderer
 * @param {THREE.Object3D} scene
 * @param {THREE.Camera} camera
 */
export const frameOf = (renderer, scene, camera) => (renderer[KEY] ??= new Frame(renderer)).enter(scene, camera);

/**
 * @param {THREE.IUniform | undefined} uniform
 * @param {unknown} value
 */
function set(uniform, value) {
  if (uniform) uniform.value = value;
}

/** @type {WeakMap<THREE.IUniform, THREE.Vector3>} What each uniform that the game may set for itself last held. */
const lastHeld = new WeakMap();

/** @param {THREE.IUniform} uniform */
const isLeftAlone = (uniform) => lastHeld.get(uniform)?.equals(uniform.value) ?? true;

/**
 * Fills a uniform, unless the game has given it a value of its own.
 * @param {THREE.IUniform | undefined} uniform
 * @param {THREE.Vector3 | undefined} value
 */
function offer(uniform, value) {
  if (uniform && value && isLeftAlone(uniform)) lastHeld.set(uniform, (lastHeld.get(uniform) ?? new THREE.Vector3()).copy(uniform.value.copy(value)));
}

/**
 * @param {THREE.Material} material
 * @param {string} name
 * @param {number | false} value False leaves it undefined.
 */
function define(material, name, value) {
  if ((material.defines?.[name] ?? false) === value) return;
  material.defines = { ...material.defines, [name]: value };
  material.needsUpdate = true;
}

/** @type {WeakSet<THREE.Material>} */
const stirred = new WeakSet();

/** @param {Uniforms} uniforms */
const hasMovingAir = (uniforms) => uniforms.limn_old_wind_share?.value > 0 || [0, 1, 2, 3, 4, 5, 6, 7].some((i) => uniforms[`limn_gust${i}`]?.value.w < 1);

/**
 * Adds the uniforms that only this file knows of. Call it before the shader is compiled.
 * @param {Uniforms} uniforms
 */
export function addInputs(uniforms) {
  if (uniforms.limn_sky_above) uniforms.limn_sky ??= { value: null };
  if (uniforms.limn_depth_texture) uniforms.limn_depth_span ??= { value: 1 };
  for (const uniform of [uniforms.limn_sun_direction, uniforms.limn_sun_color, uniforms.limn_ambient_color, uniforms.limn_sky_above])
    if (uniform && !lastHeld.has(uniform)) lastHeld.set(uniform, uniform.value.clone());
  return uniforms;
}

/**
 * Has a solid material that reads the scene drawn after the opaque ones, and before those that blend: liquids first, then glass.
 * @param {THREE.Material & Fed} material
 * @param {THREE.Object3D} mesh
 * @param {boolean} [isLiquid]
 */
export function prepare(material, mesh, isLiquid = false) {
  const { limn_scene_texture: color, limn_depth_texture: depth } = addInputs(material.uniforms);
  if (!color && !depth) return;
  if (!material.transparent) Object.assign(material, { transparent: true, blending: THREE.NoBlending, forceSinglePass: true });
  if (material.blending === THREE.NoBlending) mesh.renderOrder ||= isLiquid ? -2 : -1;
}

/**
 * Fills the clock and the weather, which are all that a shadow or a wave's height needs.
 * @param {Fed} material
 * @param {THREE.Object3D} object Anything in the material's scene.
 */
export function feedWorld(material, object, weather = weatherOf(object), seconds = weather?.seconds ?? pageSeconds()) {
  set(material.uniforms.limn_time, THREE.MathUtils.euclideanModulo(material.time ?? seconds, CLOCK_PERIOD));
  weather?.feed(material.uniforms);
}

/**
 * Fills what materials and screen effects have in common.
 * @param {Fed} fed
 * @param {Frame} frame
 * @param {THREE.Object3D} scene
 * @param {THREE.Camera} camera
 */
export function feedView(fed, frame, scene, camera) {
  const { uniforms } = fed, { fog } = /** @type {Partial<THREE.Scene>} */ (scene);
  feedWorld(fed, scene, frame.weather, frame.seconds);
  if ('far' in camera) set(uniforms.limn_depth_span, Math.log2(Number(camera.far) + 1));
  if (!uniforms.fog_color) set(uniforms.limn_fog_reach, !fog ? 0 : fog instanceof THREE.Fog ? fog.far : OPAQUE_FOG / Math.max(fog.density, 1e-6));
  if (!uniforms.limn_sun_direction && !uniforms.limn_sun_color && !uniforms.limn_ambient_color) return;
  const { sun, sunColor, ambient, isLit } = frame.daylight;
  offer(uniforms.limn_sun_direction, sun);
  offer(uniforms.limn_sun_color, isLit ? sunColor : undefined);
  offer(uniforms.limn_ambient_color, isLit ? ambient : undefined);
}

/**
 * Fills all of a material's inputs. Call it from the material's onBeforeRender.
 * @param {THREE.Material & Fed} material
 * @param {THREE.WebGLRenderer} renderer
 * @param {THREE.Object3D} scene
 * @param {THREE.Camera} camera
 */
export function feed(material, renderer, scene, camera) {
  const { uniforms } = material, frame = frameOf(renderer, scene, camera);
  feedView(material, frame, scene, camera);
  uniforms.limn_screen_size?.value.set(frame.viewport.z, frame.viewport.w);
  if (uniforms.limn_sky && uniforms.limn_sky_above) {
    uniforms.limn_sky.value = isLeftAlone(uniforms.limn_sky_above) ? frame.sky : null;
    define(material, 'LIMN_NO_SKY', !uniforms.limn_sky.value && 1);
  }
  if (uniforms.limn_scene_texture) {
    uniforms.limn_scene_texture.value = frame.capture('color').view;
    define(material, 'LIMN_TONE_MAPPING', renderer.toneMapping || false);
    // Water fills much of a picture, so its gusts and changes of wind are left out of the shader until something could make one.
    if (frame.weather || hasMovingAir(uniforms)) stirred.add(material);
    define(material, 'LIMN_STILL_AIR', !stirred.has(material) && 1);
  }
  if (uniforms.limn_depth_texture) uniforms.limn_depth_texture.value = frame.capture('depth').view;
  if (uniforms.limn_on_canvas) {
    const onCanvas = !renderer.getRenderTarget() && renderer.outputColorSpace === THREE.SRGBColorSpace;
    uniforms.limn_on_canvas.value = onCanvas;
    set(uniforms.limn_canvas, onCanvas ? frame.capture('color').whole : null);
  }
}

/**
 * Fills what a material's shadow needs. Call it from the mesh's onBeforeShadow.
 * @param {Fed} material
 * @param {THREE.WebGLRenderer} _renderer
 * @param {THREE.Object3D} mesh
 */
export const feedShadow = (material, _renderer, mesh) => feedWorld(material, mesh);
