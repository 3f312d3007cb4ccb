// A material that wears a stack: its shader, its blending and its inputs; and each object's shadows and hulls.
import * as THREE from 'three';
import { addInputs, feed, feedShadow, prepare } from './limn-frame.js';
import { attributesOf, complete, measure } from './limn-geometry.js';
import { createView, hostOf, override } from './limn-override.js';
import { patchShader } from './limn-shader.js';

const MEASURES = /** @type {const} */ (['limn_mesh_size', 'limn_mesh_sides', 'limn_mesh_slopes']);
const MAPS = ['map', 'normalMap', 'emissiveMap', 'roughnessMap', 'alphaMap'];
const HULL_SHARES = ['geometry', 'count', 'instanceMatrix', 'instanceColor', 'morphTexture', 'skeleton', 'bindMatrix', 'bindMatrixInverse',
  'morphTargetInfluences', 'layers', 'frustumCulled'];

/**
 * A stack as limn has composed it.
 * @typedef {object} Piece
 * @property {string} name
 * @property {Partial<Record<'sprite' | 'grows' | 'back' | 'doubleSided' | 'adds' | 'liquid' | 'shell' | 'noFog' | 'noShadow' | 'tangents' | 'blended', boolean>>} look
 * @property {string} source
 * @property {string} [hull] The name of `backs`.
 * @property {import('./limn-height.js').Height} [height] A liquid's.
 * @property {Piece} [backs] What draws the mesh's back faces again.
 * @property {Record<string, import('./limn-uniforms.js').Described>} [uniforms]
 *
 * What all the wearers of one stack share.
 * @typedef {object} Shared
 * @property {import('./limn-uniforms.js').Uniforms} uniforms
 * @property {number} [time]
 * @property {boolean} [flipV] Guessed for each mesh if it is not given.
 * @property {(geometry: THREE.BufferGeometry) => import('./limn-geometry.js').Measures} [measure] Fills the uniforms that describe each mesh.
 *
 * @typedef {THREE.Material & { uniforms: import('./limn-uniforms.js').Uniforms, time?: number, map?: THREE.Texture | null }} Worn
 * @typedef {THREE.Mesh<THREE.BufferGeometry, THREE.Material | THREE.Material[]>} Drawn A mesh, or a line, points or sprite.
 * @typedef {Pick<THREE.Material, 'onBeforeCompile' | 'customProgramCacheKey' | 'onBeforeRender'>} Hooks
 */

/** @type {WeakMap<THREE.Material, Wearing>} */
const wearings = new WeakMap();
/** @type {WeakMap<THREE.Object3D, { wearing: Wearing, undo: (() => void)[] }>} */
const fittings = new WeakMap();
const PROGRAMS = Symbol.for('limn.programs'); // which copies of this file in other folders share
/** A number for each shader's text, so that like stacks share a program, and no others do. */
const programs = (/** @type {{ [PROGRAMS]?: Map<string, number> }} */ (globalThis)[PROGRAMS] ??= new Map());
/** @type {FinalizationRegistry<() => void>} */
const forgetting = new FinalizationRegistry((forget) => forget());

function refuseWebGPU() {
  throw new Error("limn: WebGPURenderer cannot draw limn's effects, which are GLSL. Use THREE.WebGLRenderer.");
}

/**
 * The hooks that the game gave a material.
 * @param {THREE.Material} material
 * @returns {Hooks}
 */
const hooksOf = (material) => wearings.get(material)?.hooks ?? material;

/**
 * three.js sends a material's uniforms only when the material or its program changes.
 * @param {THREE.WebGLRenderer} renderer
 */
const sendUniformsAgain = (renderer) => renderer.state.useProgram(/** @type {WebGLProgram} */ (/** @type {unknown} */ (null)));

/**
 * Takes from an object what a stack gave it besides its material.
 * @param {THREE.Object3D} object
 */
function unfit(object) {
  fittings.get(object)?.undo.reverse().forEach((undo) => undo());
  fittings.delete(object);
}

/** @param {THREE.Material} material */
export const wearingOf = (material) => wearings.get(material);

/** One material's wearing of one stack. */
export class Wearing {
  /** @type {Set<WeakRef<Drawn>>} */
  #objects = new Set();
  /** @type {THREE.BufferGeometry | undefined} The one that the uniforms describe. */
  #described;
  #isLooking = false;
  /** @type {Partial<Record<string, THREE.Material>>} By their types. */
  #shadows = {};
  /** @type {Wearing | undefined} */
  #hull;
  #restore;

  /**
   * @param {THREE.Material} material
   * @param {Piece} piece
   * @param {Shared} shared
   */
  constructor(material, piece, shared) {
    wearings.get(material)?.takeOff();
    const { onBeforeCompile, customProgramCacheKey, onBeforeRender } = hooksOf(hostOf(material));
    this.material = /** @type {Worn} */ (material);
    this.piece = piece;
    this.shared = shared;
    /** @type {Hooks} */
    this.hooks = { onBeforeCompile, customProgramCacheKey, onBeforeRender };
    this.uniforms = /** @type {Worn['uniforms']} */ (this.#ownUniforms());
    this.#restore = override(material, {
      ...this.#look(),
      ...this.#shaderHooks(this.hooks, piece.look.sprite ? 'sprite' : 'isPointsMaterial' in material ? 'points' : 'mesh'),
      onBeforeRender: this.#beforeRender.bind(this),
      uniforms: this.uniforms,
      build: refuseWebGPU, // WebGPURenderer copies it onto a material of its own, and calls it
      get time() { return shared.time; },
      set time(seconds) { shared.time = seconds; },
    });
    wearings.set(material, this);
  }

  /** The objects that are known to have the material. */
  wearers() {
    return [...this.#objects].flatMap((each) => each.deref() ?? []).filter((object) => this.#isWornBy(this.material, object));
  }

  /** Leaves the material, and each object that was drawn with it, as it was. */
  takeOff() {
    const { material } = this, host = hostOf(material);
    if (wearings.get(material) !== this) return;
    wearings.delete(material);
    this.#restore();
    this.#hull?.takeOff();
    for (const object of [...this.#objects].flatMap((each) => each.deref() ?? [])) {
      if (fittings.get(object)?.wearing === this) unfit(object);
      if (object.material === material) object.material = host;
    }
    // A view is simply dropped, which keeps its program for the next like stack.
    if (host === material) material.dispose();
  }

  /**
   * Gives an object that has the material the attributes, shadows and hulls that go with it.
   * @param {Drawn} object
   */
  fit(object) {
    unfit(object);
    const { look, backs } = this.piece, { geometry, onBeforeRender, renderOrder } = object, reference = new WeakRef(object);
    for (const copied of object.children.filter((child) => child.userData.isHull)) copied.removeFromParent();
    prepare(this.material, object, look.liquid);
    const undo = [() => void this.#objects.delete(reference), override(object, {
      /** @type {THREE.Object3D['onBeforeRender']} */
      onBeforeRender: (renderer, ...rest) => ('isWebGPURenderer' in renderer ? refuseWebGPU() : onBeforeRender.call(object, renderer, ...rest)),
    })];
    if (object.renderOrder !== renderOrder) undo.push(() => void (object.renderOrder = renderOrder));
    if (look.grows) undo.push(override(object, { frustumCulled: false }));
    if (look.noShadow && object.castShadow) undo.push(override(object, { castShadow: false }));
    const isPlainMesh = object.isMesh && !look.sprite && !('isBatchedMesh' in object);
    if (isPlainMesh) undo.push(...complete(geometry, { welds: Boolean(backs), tangents: Boolean(look.tangents), flipV: this.#flipsV(geometry) }));
    if (object.isMesh && !look.sprite && !look.back) undo.push(this.#addShadows(object));
    if (isPlainMesh && backs) undo.push(this.#addHull(object, backs));
    fittings.set(object, { wearing: this, undo });
    this.#objects.add(reference);
    forgetting.register(object, Set.prototype.delete.bind(this.#objects, reference));
    this.#described = undefined;
  }

  /** The stack's uniforms, and those that differ from one wearer to the next. */
  #ownUniforms() {
    const { look } = this.piece, uniforms = { ...this.shared.uniforms };
    if (look.sprite) return addInputs({ ...uniforms, limn_flips_y: { value: true }, limn_quad: { value: new THREE.Vector2(1, 1) } });
    for (const name of this.shared.measure ? MEASURES : []) uniforms[name] &&= { value: uniforms[name].value.clone() };
    if (look.blended) Object.assign(uniforms, { limn_canvas: { value: null }, limn_on_canvas: { value: false } });
    return addInputs({ ...uniforms, limn_flips_v: { value: true }, limn_has: { value: [0, 0, 0, 0] }, limn_map_size: { value: new THREE.Vector2() } });
  }

  /** The settings that the stack needs. Those that limn-frame.js may change are included, so that they are put back too. */
  #look() {
    const { look } = this.piece, { transparent, blending, forceSinglePass, defines } = this.material, { uniforms } = this;
    const readsScene = uniforms.limn_scene_texture || uniforms.limn_depth_texture;
    return {
      ...(readsScene && { transparent, blending, forceSinglePass }),
      ...((readsScene || uniforms.limn_sky) && { defines: { ...defines } }),
      ...((look.blended || look.sprite) && { transparent: true }),
      ...(((look.blended && !look.sprite) || look.shell) && { depthWrite: false }),
      ...(look.adds && { blending: THREE.AdditiveBlending }),
      ...(look.doubleSided && { side: THREE.DoubleSide, forceSinglePass: true }),
      ...(look.back && { side: THREE.BackSide }),
      ...(look.noFog && { fog: false }),
    };
  }

  /**
   * The game's own hook runs second, and finds all the chunks that it may want to replace.
   * @param {Hooks} hooks
   * @param {Parameters<typeof patchShader>[2]} kind
   */
  #shaderHooks({ onBeforeCompile, customProgramCacheKey }, kind) {
    const { source } = this.piece, { uniforms } = this;
    if (!programs.has(source)) programs.set(source, programs.size);
    const key = `limn ${programs.get(source)} ${kind}`, isUsual = customProgramCacheKey === THREE.Material.prototype.customProgramCacheKey;
    const usualKey = key + onBeforeCompile.toString();
    return {
      /** @this {THREE.Material} */
      customProgramCacheKey() {
        return isUsual ? usualKey : key + customProgramCacheKey.call(this);
      },
      /** @type {(this: THREE.Material, ...all: Parameters<Hooks['onBeforeCompile']>) => void} */
      onBeforeCompile(shader, renderer) {
        for (const [name, uniform] of Object.entries(uniforms)) if (uniform) shader.uniforms[name] = uniform;
        patchShader(shader, source, kind);
        onBeforeCompile.call(this, shader, renderer);
      },
    };
  }

  /** @type {Hooks['onBeforeRender']} */
  #beforeRender(renderer, scene, camera, geometry, object, group) {
    this.hooks.onBeforeRender.call(this.material, renderer, scene, camera, geometry, object, group);
    if (!this.#isLooking && !this.#isFitted(object) && scene.isScene) this.#fitAfterFrame(scene);
    feed(this.material, renderer, scene, camera);
    // The shader can make up for a canvas only under the blending that it was composed for.
    if (this.uniforms.limn_on_canvas && !this.piece.look.adds && this.material.blending !== THREE.NormalBlending) this.uniforms.limn_on_canvas.value = false;
    this.#describe(geometry, renderer);
  }

  /**
   * @param {THREE.Material | undefined} material
   * @param {THREE.Object3D} object
   */
  #isWornBy(material, object) {
    const { material: has } = /** @type {Drawn} */ (object);
    return has === material || (Array.isArray(has) && material !== undefined && has.includes(material));
  }

  /** @param {THREE.Object3D} object */
  #isFitted(object) {
    return this.#isWornBy(fittings.get(object)?.wearing.material, object);
  }

  /**
   * A material learns of its objects only by being drawn on one, and a geometry must not change in the middle of a frame.
   * @param {THREE.Scene} scene
   */
  #fitAfterFrame(scene) {
    this.#isLooking = true;
    const { onAfterRender } = scene;
    const restore = override(scene, {
      /** @type {THREE.Object3D['onAfterRender']} */
      onAfterRender: (renderer, ...rest) => {
        restore();
        this.#isLooking = false;
        /** @type {Drawn[]} */
        const found = [];
        scene.traverse((each) => !each.userData.isHull && this.#isWornBy(this.material, each) && !this.#isFitted(each) && found.push(/** @type {Drawn} */ (each)));
        if (wearings.get(this.material) === this) found.forEach((each) => this.fit(each));
        renderer.shadowMap.needsUpdate = true;
        onAfterRender.call(scene, renderer, ...rest);
      },
    });
  }

  /**
   * three.js's own geometries, and those whose pictures it flips, have v running upward. glTF's have not.
   * @param {THREE.BufferGeometry} geometry
   */
  #flipsV(geometry) {
    return this.shared.flipV ?? ('parameters' in geometry || MAPS.some((key) => Reflect.get(this.material, key)?.flipY));
  }

  /**
   * Fills the uniforms that depend on what is about to be drawn.
   * @param {THREE.BufferGeometry} geometry
   * @param {THREE.WebGLRenderer} renderer
   */
  #describe(geometry, renderer) {
    const { uniforms, material: { map }, piece: { look } } = this, { attributes } = geometry;
    const { width = 256, height = 256 } = /** @type {Partial<ImageBitmap>} */ (map?.image ?? {});
    uniforms.limn_map_size?.value.set(width, height);
    if (look.sprite) uniforms.limn_flips_y.value = map?.flipY;
    else uniforms.limn_has.value = attributesOf(geometry, look.back);
    if (geometry === this.#described || !attributes.position) return;
    this.#described = geometry;
    sendUniformsAgain(renderer);
    if (look.sprite) {
      const { limn_mesh_size: size, limn_mesh_sides: sides } = measure(geometry);
      uniforms.limn_quad.value.set(sides[1], size[1]);
      return;
    }
    uniforms.limn_flips_v.value = this.#flipsV(geometry);
    const measures = this.shared.measure?.(geometry);
    if (measures) for (const name of MEASURES) uniforms[name]?.value.fromArray(measures[name]);
  }

  /**
   * Has the shadows move and burn away as the mesh does, for as long as it has the material.
   * @param {Drawn} mesh
   */
  #addShadows(mesh) {
    /** @param {THREE.Material} material */
    const patched = (material) => Object.defineProperties(material, Object.getOwnPropertyDescriptors(this.#shaderHooks(material, 'shadow')));
    /** @type {(own: THREE.Material | undefined, type: string, create: () => THREE.Material) => () => THREE.Material | undefined} */
    const shadow = (own, type, create) => {
      if (own && own.type !== type) return () => own;
      const material = own ? patched(createView(own)) : (this.#shadows[type] ??= patched(create()));
      return () => (this.#isWornBy(this.material, mesh) ? material : own);
    };
    let depth = shadow(mesh.customDepthMaterial, 'MeshDepthMaterial', () => new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking }));
    let distance = shadow(mesh.customDistanceMaterial, 'MeshDistanceMaterial', () => new THREE.MeshDistanceMaterial());
    const { onBeforeShadow } = mesh;
    return override(mesh, {
      get customDepthMaterial() { return depth(); },
      set customDepthMaterial(material) { depth = () => material; },
      get customDistanceMaterial() { return distance(); },
      set customDistanceMaterial(material) { distance = () => material; },
      /** @type {THREE.Object3D['onBeforeShadow']} */
      onBeforeShadow: (renderer, ...rest) => {
        onBeforeShadow.call(mesh, renderer, ...rest);
        feedShadow(this.material, renderer, mesh);
        this.#describe(mesh.geometry, renderer);
        if (Array.isArray(mesh.material)) sendUniformsAgain(renderer);
      },
    });
  }

  /**
   * Gives a mesh a child that draws its back faces, with the same vertices, pose, instances and uniforms.
   * @param {Drawn} mesh
   * @param {Piece} piece
   */
  #addHull(mesh, piece) {
    const wearing = (this.#hull ??= new Wearing(createView(hostOf(this.material)), piece, this.shared)), { geometry } = mesh, { material } = wearing;
    const child = mesh instanceof THREE.InstancedMesh ? new THREE.InstancedMesh(geometry, material, 0)
      : new (mesh instanceof THREE.SkinnedMesh ? THREE.SkinnedMesh : THREE.Mesh)(geometry, material);
    for (const key of HULL_SHARES.filter((each) => each in mesh)) Object.defineProperty(child, key, { get: () => Reflect.get(mesh, key), set() {} });
    Object.defineProperty(child, 'visible', { get: () => this.#isWornBy(this.material, mesh), set() {} });
    Object.defineProperty(child, 'castShadow', { get: () => false, set() {} });
    Object.assign(child, { userData: { isHull: true }, raycast() {}, renderOrder: piece.look.blended ? mesh.renderOrder - 1 : 0 });
    mesh.add(child);
    wearing.fit(child);
    return () => {
      unfit(child);
      child.removeFromParent();
    };
  }
}
