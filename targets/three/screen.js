@include load.js

const shared = /* glsl */ `
uniform mat4 limn_view, limn_projection;
@insert parameters
varying vec2 limn_corner;
`;

const vertexShader = /* glsl */ `
varying vec2 limn_corner;
void main() {
    limn_corner = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

// Each but the last draws a texture that later ones read.
const passes = [
@insert passes
];

function sizeOf({ width, height, rows, divisor }, picture) {
  if (rows) return [Math.max(Math.round((rows * picture.x) / picture.y), 1), rows];
  return width ? [width, height] : [Math.ceil(picture.x / divisor), Math.ceil(picture.y / divisor)];
}

/**
 * Makes the effect. Call its `render` in place of the renderer's. Its `uniforms` can be changed at
 * any time, and it follows the page's clock until its `time` is set, in seconds. `after` is another
 * exported effect, which is to run first.
 */
export function createEffect({ after } = {}) {
  const uniforms = { ...createUniforms(), limn_view: { value: null }, limn_projection: { value: null } };
  const options = { type: THREE.HalfFloatType, depthBuffer: false };
  const picture = new THREE.WebGLRenderTarget(1, 1, { ...options, depthBuffer: true, depthTexture: new THREE.DepthTexture() });
  const quad = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(2, 2)), { frustumCulled: false });
  const steps = passes.map((pass, index) => ({
    ...pass,
    target: index < passes.length - 1 ? new THREE.WebGLRenderTarget(1, 1, options) : null,
    material: new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader: shared + pass.code, depthTest: false, blending: THREE.NoBlending }),
  }));
  return {
    uniforms,
    depthTexture: after?.depthTexture ?? picture.depthTexture,
    render(renderer, scene, camera) {
      const output = renderer.getRenderTarget(), size = renderer.getDrawingBufferSize(new THREE.Vector2());
      picture.samples = !after && renderer.getContextAttributes().antialias ? 4 : 0;
      picture.setSize(size.x, size.y);
      renderer.setRenderTarget(picture);
      if (after) after.render(renderer, scene, camera);
      else renderer.render(scene, camera);
      const inputs = {
        limn_time: secondsOf(this), limn_screen_size: size, limn_view: camera.matrixWorldInverse,
        limn_projection: camera.projectionMatrix, limn_scene_texture: picture.texture, limn_depth_texture: this.depthTexture,
      };
      for (const name in inputs) if (uniforms[name]) uniforms[name].value = inputs[name];
      for (const step of steps) {
        step.target?.setSize(...sizeOf(step.size, size));
        quad.material = step.material;
        renderer.setRenderTarget(step.target ?? output);
        renderer.render(quad, camera);
        if (step.sampler) uniforms[step.sampler].value = step.target.texture;
      }
    },
  };
}
