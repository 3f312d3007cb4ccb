// Copies of the picture being drawn, for materials that show what lies behind them. Nothing is drawn twice.
import * as THREE from 'three';

const UNUSED_FRAMES = 600; // after which a copy's memory is given back

/** @type {THREE.RenderTargetOptions[]} What a canvas may hold. WebGL does not say which, and copies only between like formats. */
const CANVAS_COLORS = [{}, { format: THREE.RGBFormat, internalFormat: 'RGB8' }];
/** @type {THREE.TextureDataType[]} */
const CANVAS_DEPTHS = [THREE.UnsignedInt248Type, THREE.UnsignedIntType, THREE.UnsignedShortType, THREE.FloatType];

/** @typedef {'color' | 'depth'} Buffer */

/**
 * @param {THREE.TextureDataType} type
 * @param {boolean} stencilBuffer
 * @returns {THREE.RenderTargetOptions}
 */
function depthOptions(type, stencilBuffer) {
  const depthTexture = Object.assign(new THREE.DepthTexture(1, 1, type), { format: stencilBuffer ? THREE.DepthStencilFormat : THREE.DepthFormat });
  return { format: THREE.RedFormat, stencilBuffer, depthTexture };
}

/**
 * The formats that a buffer of a target, or of the canvas, may have.
 * @param {Buffer} buffer
 * @param {THREE.WebGLRenderTarget | null} source
 * @returns {THREE.RenderTargetOptions[]}
 */
function formatsOf(buffer, source) {
  if (buffer === 'color') {
    const { type, format, internalFormat, colorSpace } = /** @type {THREE.RenderTargetOptions} */ (source?.texture ?? {});
    return [...(source ? [{ type, format, internalFormat, colorSpace }] : []), ...CANVAS_COLORS].map((each) => ({ ...each, depthBuffer: false }));
  }
  if (!source) return CANVAS_DEPTHS.map((type) => depthOptions(type, type === THREE.UnsignedInt248Type));
  const usual = source.stencilBuffer ? THREE.UnsignedInt248Type : THREE.UnsignedIntType;
  return source.depthBuffer ? [depthOptions(source.depthTexture?.type ?? usual, source.stencilBuffer)] : [];
}

/**
 * Targets that are alike in this share a copy, as the two of an EffectComposer do.
 * @param {Buffer} buffer
 * @param {THREE.WebGLRenderTarget | null} source
 */
function kindOf(buffer, source) {
  if (!source) return 'canvas';
  const { type, format, internalFormat, colorSpace } = source.texture;
  return buffer === 'color' ? [type, format, internalFormat, colorSpace] : [source.depthBuffer, source.stencilBuffer, source.depthTexture?.type];
}

/** One renderer's copies. */
export class Captures {
  /** @type {Map<string, { target: THREE.WebGLRenderTarget | null, used: number }>} */
  #copies = new Map();
  #renderer;
  #gl;

  /** @param {THREE.WebGLRenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
    this.#gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  }

  /**
   * Copies a buffer of what the renderer is drawing to.
   * @param {Buffer} buffer
   * @param {number} frame A count of frames, by which unused copies are known.
   * @returns {{ whole: THREE.Texture | null, view: THREE.Texture | null }} All of it, and the viewport's part.
   */
  copy(buffer, frame) {
    const renderer = this.#renderer, gl = this.#gl, source = renderer.getRenderTarget();
    const bound = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING), { width, height } = source ?? { width: gl.drawingBufferWidth, height: gl.drawingBufferHeight };
    const all = new THREE.Vector4(0, 0, width, height), viewport = renderer.getCurrentViewport(new THREE.Vector4());
    const whole = this.#fill(buffer, bound, all, frame, 'whole');
    // Samples can be resolved only in place, so a part is cut from the whole copy.
    const view = !whole || viewport.equals(all) ? whole : this.#fill(buffer, this.#framebufferOf(whole), viewport, frame, 'view');
    renderer.state.bindFramebuffer(gl.FRAMEBUFFER, bound);
    /** @param {THREE.WebGLRenderTarget | null} target */
    const textureOf = (target) => (buffer === 'color' ? target?.texture : target?.depthTexture) ?? null;
    return { whole: textureOf(whole), view: textureOf(view) };
  }

  /**
   * @param {Buffer} buffer
   * @param {WebGLFramebuffer | null} from
   * @param {THREE.Vector4} area
   * @param {number} frame
   * @param {string} use
   */
  #fill(buffer, from, area, frame, use) {
    const gl = this.#gl, source = this.#renderer.getRenderTarget(), key = [buffer, use, area.z, area.w, kindOf(buffer, source)].join();
    const known = this.#copies.get(key);
    if (known) {
      known.used = frame;
      if (known.target) this.#blit(buffer, from, area, known.target);
      return known.target;
    }
    this.#dropUnused(frame);
    for (const options of formatsOf(buffer, source)) {
      const target = new THREE.WebGLRenderTarget(area.z, area.w, options);
      this.#framebufferOf(target);
      gl.getError(); // which clears an earlier one
      this.#blit(buffer, from, area, target);
      if (gl.getError() !== gl.INVALID_OPERATION) {
        this.#copies.set(key, { target, used: frame });
        return target;
      }
      target.dispose();
    }
    console.warn(`limn: the picture being drawn has no ${buffer} buffer that can be copied, so effects that read it show nothing behind them`);
    this.#copies.set(key, { target: null, used: frame });
    return null;
  }

  /**
   * Dragging a window's edge makes a size for each frame, so only a few recent ones are kept.
   * @param {number} frame
   */
  #dropUnused(frame) {
    const patience = this.#copies.size > 8 ? 8 : UNUSED_FRAMES;
    for (const [key, { target, used }] of this.#copies) {
      if (frame - used < patience) continue;
      target?.dispose();
      this.#copies.delete(key);
    }
  }

  /** @param {THREE.WebGLRenderTarget} target */
  #framebufferOf(target) {
    this.#renderer.initRenderTarget(target);
    return /** @type {{ __webglFramebuffer: WebGLFramebuffer }} */ (this.#renderer.properties.get(target)).__webglFramebuffer;
  }

  /**
   * @param {Buffer} buffer
   * @param {WebGLFramebuffer | null} from
   * @param {THREE.Vector4} area
   * @param {THREE.WebGLRenderTarget} to
   */
  #blit(buffer, from, { x, y, z: width, w: height }, to) {
    const gl = this.#gl, { state } = this.#renderer, into = this.#framebufferOf(to), clips = gl.isEnabled(gl.SCISSOR_TEST);
    state.bindFramebuffer(gl.FRAMEBUFFER, into);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from);
    state.setScissorTest(false);
    gl.blitFramebuffer(x, y, x + width, y + height, 0, 0, width, height, buffer === 'color' ? gl.COLOR_BUFFER_BIT : gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    state.setScissorTest(clips);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, into);
  }
}
