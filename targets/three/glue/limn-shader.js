// Puts the sections of a stack's GLSL into one of three.js's own shaders.
import * as THREE from 'three';

const MAIN = /void main ?\(\) ?\{/;
const LIGHTS = /#include <lights_(physical|phong|lambert|toon)_fragment>/;
/** Where a shader has its whole surface, by the first of these that it holds: lit ones, matcaps, unlit ones and shadows, dashed lines. */
const SURFACE_ENDS = [LIGHTS, /vec3 viewDir =/, /#include <alphatest_fragment>/, /outgoingLight = diffuseColor/];

/**
 * @typedef {{ vertexShader: string, fragmentShader: string, defines?: Record<string, unknown> }} Shader
 * @typedef {Record<string, string | undefined>} Sections
 */

/**
 * @param {string} source
 * @returns {Sections}
 */
function sectionsOf(source) {
  const [, ...cut] = source.split(/^\/\/ == (\w+)\r?$/m);
  return Object.fromEntries(cut.flatMap((name, i) => (i % 2 ? [] : [[name, cut[i + 1]]])));
}

/**
 * @param {string} source
 * @param {string | RegExp} mark
 * @param {(found: string) => string} text
 */
function replace(source, mark, text) {
  if (!(typeof mark === 'string' ? source.includes(mark) : mark.test(source)))
    throw new Error(`limn: this material's shader in three.js r${THREE.REVISION} has no ${mark}`);
  return source.replace(mark, text);
}

/**
 * three.js's loops over its lights, with the effects changing what each one adds.
 * @param {string} eachLight
 */
function loopsWith(eachLight) {
  return THREE.ShaderChunk.lights_fragment_begin.replace(/get(\w+)LightInfo[^]*?RE_Direct\(.*;/g, (all, kind) => {
    const distance = /Point|Spot/.test(kind) ? `distance(${kind.toLowerCase()}Light.position, geometryPosition)` : '0.0';
    return all.replace(/RE_Direct\(.*;/, () => eachLight.replace('LIMN_LIGHT_DISTANCE', distance));
  });
}

/**
 * @param {string} source
 * @param {Sections} sections
 * @param {boolean} isShadow
 */
function addSurface(source, { surface, specular = '', each_light: eachLight, ambient = '', finish, blend = '', end }, isShadow) {
  const mark = SURFACE_ENDS.find((each) => each.test(source)) ?? LIGHTS, cuts = /#include <alpha(test|hash)_fragment>/g;
  // The surface section makes the cuts itself, once the effects have had their say.
  source = replace(source, mark, (found) => `LIMN_SURFACE${found}${mark === LIGHTS ? specular : ''}`).replace(cuts, '').replace('LIMN_SURFACE', () => `${surface}`);
  if (eachLight) source = source.replace('#include <lights_fragment_begin>', () => loopsWith(eachLight));
  source = source.replace('#include <aomap_fragment>', (found) => found + ambient);
  source = source.replace('#include <premultiplied_alpha_fragment>', (found) => blend + found);
  if (!isShadow) source = replace(source, '#include <opaque_fragment>', (found) => finish + found);
  return source + end;
}

/**
 * @param {Shader} shader
 * @param {string} source A stack's GLSL.
 * @param {'mesh' | 'points' | 'shadow' | 'sprite'} kind
 */
export function patchShader(shader, source, kind) {
  const sections = sectionsOf(source), { shared, vertex_head: vertexHead, vertex, pixel_head: pixelHead, surface } = sections;
  const head = `#define THREE_REVISION ${parseInt(THREE.REVISION)}\n#define LIMN_${kind.toUpperCase()}\n#define LIMN_IS_SHADOW ${kind === 'shadow' ? '1.0' : '0.0'}\n`;
  let { vertexShader, fragmentShader } = shader;
  if (kind === 'sprite') {
    vertexShader = replace(vertexShader, MAIN, (main) => head + vertexHead + shared + main + vertex);
    fragmentShader = replace(fragmentShader, '#include <map_fragment>', () => `${surface}`);
  } else {
    vertexShader = replace(vertexShader, '#include <project_vertex>', (found) => vertex + found);
    vertexShader = replace(vertexShader, MAIN, (main) => head + shared + vertexHead + main);
    if (shader.defines && 'LIMN_OWN_LIGHT' in shader.defines) sections.each_light = sections.own_light;
    fragmentShader = addSurface(fragmentShader, sections, kind === 'shadow');
  }
  Object.assign(shader, { vertexShader, fragmentShader: replace(fragmentShader, MAIN, (main) => head + shared + pixelHead + main) });
}
