// The game's own sky, drawn small onto a cube for reflections, and again only when it changes.
import * as THREE from 'three';

const SIZE = 128;
const PER_VIEW = ['time', 'pixelAngle', 'cameraDirection']; // uniforms of three.js's Sky that change in every frame

/** @param {THREE.Scene['background']} background */
const surrounds = (background) => background instanceof THREE.Texture && background.mapping !== THREE.UVMapping;

/** @param {unknown} value */
function describe(value) {
  if (value instanceof THREE.Texture) return [value.id, value.version, value.pmremVersion];
  return /** @type {{ toArray?: () => unknown[] }} */ (value)?.toArray?.() ?? value;
}

export class SkyProbe {
  #cube = new THREE.WebGLCubeRenderTarget(SIZE, {
    type: THREE.HalfFloatType, depthBuffer: false, generateMipmaps: true, minFilter: THREE.LinearMipmapNearestFilter,
  });
  #camera = new THREE.CubeCamera(0.1, 1e7, this.#cube);
  #stage = new THREE.Scene();
  #dome = Object.assign(new THREE.Mesh(), { matrixAutoUpdate: false, frustumCulled: false });
  #drawn = '';
  #facesDue = 0;
  #face = 0;

  /**
   * Takes the first of these that there is: a sky mesh, a background all round, the environment, and a background colour.
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.Mesh | undefined} dome
   * @returns {THREE.Texture | null}
   */
  update(renderer, scene, dome) {
    const stage = this.#stage, { background, environment } = scene;
    const lit = environment && !surrounds(background);
    stage.background = lit ? environment : surrounds(background) || background instanceof THREE.Color ? background : null;
    if (!stage.background && !dome) return null;
    stage.backgroundIntensity = lit ? scene.environmentIntensity : scene.backgroundIntensity;
    stage.backgroundRotation = lit ? scene.environmentRotation : scene.backgroundRotation;

    const { uniforms = {}, color, map } = /** @type {Partial<THREE.ShaderMaterial & THREE.MeshBasicMaterial>} */ (dome?.material ?? {});
    const values = Object.keys(uniforms).filter((name) => !PER_VIEW.includes(name) && !name.startsWith('limn_')).map((name) => uniforms[name].value);
    const look = [stage.background, stage.backgroundIntensity, stage.backgroundRotation, dome?.id, dome?.quaternion, color, map, ...values].map(describe).join();
    const isNew = !this.#drawn || /** @type {{ __webglFramebuffer?: unknown }} */ (renderer.properties.get(this.#cube)).__webglFramebuffer === undefined;
    if (look !== this.#drawn || isNew) this.#facesDue = 6;
    this.#drawn = look;
    // A sky that keeps changing costs one face a frame.
    if (this.#facesDue) this.#draw(renderer, dome, isNew ? 6 : 1);
    return this.#cube.texture;
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Mesh | undefined} dome
   * @param {number} faces
   */
  #draw(renderer, dome, faces) {
    this.#stage.clear();
    if (dome) {
      this.#stage.add(Object.assign(this.#dome, { geometry: dome.geometry, material: dome.material }));
      this.#dome.matrix.copy(dome.matrixWorld).setPosition(0, 0, 0);
    }
    const camera = this.#camera, { xr, info, autoClear } = renderer, { enabled } = xr, { autoReset } = info;
    const before = /** @type {const} */ ([renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()]);
    const viewport = renderer.getCurrentViewport(new THREE.Vector4());
    camera.coordinateSystem = THREE.WebGLCoordinateSystem;
    camera.updateCoordinateSystem();
    xr.enabled = info.autoReset = false;
    renderer.autoClear = true;
    for (let i = 0; i < faces; i++, this.#facesDue--) {
      this.#face = (this.#face + 1) % 6;
      renderer.setRenderTarget(this.#cube, this.#face);
      renderer.render(this.#stage, /** @type {THREE.Camera} */ (camera.children[this.#face]));
    }
    xr.enabled = enabled;
    info.autoReset = autoReset;
    renderer.autoClear = autoClear;
    renderer.setRenderTarget(...before);
    renderer.state.viewport(viewport);
  }
}
