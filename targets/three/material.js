@include limn:targets/common/needs.glsl
@include load.js
@if has_hull

// The mesh's back faces are drawn again, by this.
import * as hull from './${hull_name}.js';
@end

const shared = /* glsl */ `
@insert parameters
@insert varyings

@include limn:targets/common/functions.glsl
`;

const vertexFunctions = /* glsl */ `
#ifndef USE_TANGENT
attribute vec4 tangent;
#endif
#ifndef USE_UV1
attribute vec2 uv1;
#endif
@if vertex.mesh_flex
attribute float flex; // how freely a vertex moves, from 0 at a root to 1; without it, height stands in
@end
@if billboard | vertex.age | vertex.object_seed
attribute vec3 particle; // roll, age from 0 to 1, and seed
@end

@insert vertex_functions
`;

// Runs after three.js has morphed and skinned the vertex, and hands it back moved.
const vertex = /* glsl */ `{
    @shader vertex
    @include engine.glsl
    mat4 limn_model = modelMatrix;
    #ifdef USE_BATCHING
    limn_model *= batchingMatrix;
    #endif
    #ifdef USE_INSTANCING
    limn_model *= instanceMatrix;
    #endif
    @if vertex.local_position
    vec3 limn_unposed = position;
    @end
    vec3 limn_position = transformed;
    @if uses.normal
    #ifdef STANDARD
    vec3 limn_normal = objectNormal;
    #else
    vec3 limn_normal = normal;
    #endif
    @end
    @if uses.tangent
    vec4 limn_tangent = tangent;
    #if defined(STANDARD) && defined(USE_SKINNING)
    limn_tangent.xyz = mat3(skinMatrix) * tangent.xyz;
    #endif
    @end
    @if vertex.mesh_uv
    vec2 limn_uv = LIMN_FLIP_V ? vec2(uv.x, 1.0 - uv.y) : uv;
    @end
    @if vertex.uv1
    vec2 limn_uv1 = LIMN_FLIP_V ? vec2(uv1.x, 1.0 - uv1.y) : uv1;
    @end
    @if vertex.vertex_color
    vec4 limn_vertex_color = vec4(1.0);
    #if defined(USE_COLOR_ALPHA)
    limn_vertex_color = color;
    #elif defined(USE_COLOR)
    limn_vertex_color.rgb = color;
    #endif
    #ifdef USE_INSTANCING_COLOR
    limn_vertex_color.rgb *= instanceColor;
    #endif
    @end
    @if billboard | vertex.age | vertex.object_seed
    vec3 limn_particle = particle + vec3(0.0, 0.0, float(gl_InstanceID) * 0.618034);
    @end
    @include limn:targets/common/vertex.glsl
    @if writes.world_position | billboard
    transformed = (inverse(limn_model) * vec4(world_position, 1.0)).xyz;
    @end
}`;

const pixelFunctions = /* glsl */ `
uniform mat4 projectionMatrix;
@if blended
@need blends_as_light
uniform sampler2D limn_canvas;
uniform bool limn_on_canvas;
@end

@include limn:targets/common/pixel_functions.glsl
`;

// Opens a block in which the effects' names hide those of three.js.
const surface = /* glsl */ `{
    @shader pixel
    @include engine.glsl
    @if pixel.front_facing
    float front_facing = gl_FrontFacing ? 1.0 : 0.0;
    @end
    @include limn:targets/common/surface.glsl
    @include limn:targets/common/cut.glsl
`;

const finish = /* glsl */ `
    @include limn:targets/common/finish.glsl
    gl_FragColor = vec4(lit_color, alpha);
`;
@if lit & has.light

// Lets the effects change what each light adds. three.js counts light in units pi times larger.
const eachLight = /* glsl */ `{
    ReflectedLight limn_one = ReflectedLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, limn_one);
    vec3 normal = limn_world_normal, diffuse = limn_one.directDiffuse, specular = limn_one.directSpecular;
    vec3 light_direction = directLight.direction * mat3(viewMatrix), light_color = directLight.color * RECIPROCAL_PI;
    float light_distance = LIMN_LIGHT_DISTANCE;
    @insert light_calls
    reflectedLight.directDiffuse += diffuse;
    reflectedLight.directSpecular += specular;
}`;
@end

function replace(source, chunk, text) {
  const mark = chunk.endsWith(')') ? chunk : '#include <' + chunk + '>';
  if (!source.includes(mark)) throw new Error('${name}: this version of three.js has no ' + chunk);
  return source.replace(mark, () => text(mark));
}

@if blended
// A canvas holds sRGB values, so blending in linear light there takes a copy of it: one a frame.
const blend = /* glsl */ `
    if (limn_on_canvas) {
        vec3 limn_behind = texelFetch(limn_canvas, ivec2(gl_FragCoord.xy), 0).rgb;
        gl_FragColor = limn_blend_as_light(limn_linear(gl_FragColor, true).rgb, gl_FragColor.a, limn_behind);
    }
`;
const canvases = new WeakMap();

function copyCanvas(renderer) {
  const { width, height } = renderer.domElement, { frame } = renderer.info.render;
  let copy = canvases.get(renderer);
  if (copy?.image.width !== width || copy.image.height !== height) {
    copy?.dispose();
    canvases.set(renderer, (copy = new THREE.FramebufferTexture(width, height)));
  }
  if (copy.userData.frame !== frame) renderer.copyFramebufferToTexture(copy);
  copy.userData.frame = frame;
  return copy;
}

@end
function light(source) {
  @if blended
  source = replace(source, 'premultiplied_alpha_fragment', (mark) => blend + mark);
  @end
  @if lit
  source = replace(source, 'lights_physical_fragment', (mark) => surface + `
    diffuseColor.rgb = albedo;
    roughnessFactor = roughness;
    metalnessFactor = metallic;
    totalEmissiveRadiance = emission;
    @if writes.baked_light
    totalEmissiveRadiance += albedo * (1.0 - metallic) * baked_light;
    @end
    vec3 limn_world_normal = normal;
    {
    vec3 normal = mat3(viewMatrix) * limn_world_normal;
    ` + mark + `
    @if writes.specularity
    material.specularColor = min(material.specularColor * specularity, 1.0);
    material.specularColorBlended = mix(material.specularColor, albedo, metallic);
    material.specularF90 = min(50.0 * max3(material.specularColorBlended), 1.0);
    @end
    `);
  @if has.light
  const lights = THREE.ShaderChunk.lights_fragment_begin.replace(/get(\w+)LightInfo[^]*?RE_Direct\(.*;/g, (all, kind) => {
    const distance = /Point|Spot/.test(kind) ? 'distance(' + kind.toLowerCase() + 'Light.position, geometryPosition)' : '0.0';
    return all.replace(/RE_Direct\(.*;/, () => eachLight.replace('LIMN_LIGHT_DISTANCE', distance));
  });
  source = replace(source, 'lights_fragment_begin', () => lights);
  @end
  source = replace(source, 'aomap_fragment', () => `
    reflectedLight.indirectDiffuse *= ambient_scale;
    reflectedLight.indirectSpecular *= ambient_scale;`);
  return replace(source, 'opaque_fragment', () => 'normal = limn_world_normal;\nvec3 lit_color = outgoingLight;' + finish + '}}');
  @else
  return replace(source, 'opaque_fragment', () => surface + 'vec3 lit_color = albedo + emission;' + finish + '}');
  @end
}

// Tells this shader from other exported ones, which a bundler may put in the same file.
const programKey = THREE.MathUtils.generateUUID();

function patch(material, uniforms, flipV, isShadow) {
  const head = '#define LIMN_FLIP_V ' + flipV + '\n#define LIMN_IS_SHADOW ' + (isShadow ? '1.0' : '0.0') + shared;
  material.customProgramCacheKey = () => programKey + flipV + isShadow;
  material.defaultAttributeValues = { flex: [-1], particle: [0, 0, 0], tangent: [1, 0, 0, 1] };
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    const moved = replace(shader.vertexShader, 'project_vertex', (mark) => vertex + '\n' + mark);
    shader.vertexShader = replace(moved, 'void main()', (mark) => head + vertexFunctions + mark);
    const drawn = isShadow ? replace(shader.fragmentShader, 'alphatest_fragment', () => surface + '}') : light(shader.fragmentShader);
    shader.fragmentShader = replace(drawn.replace('main ()', 'main()'), 'void main()', (mark) => head + pixelFunctions + mark);
  };
  return material;
}

/**
 * Makes the material. Its `uniforms` can be changed at any time. It follows the page's clock until
 * its `time` is set, in seconds. `flipV` suits three.js's own geometries; pass false for glTF's.
 */
@if hull
export function createMaterial({ flipV = true, uniforms = createUniforms() } = {}) {
@else
export function createMaterial({ flipV = true } = {}) {
  const uniforms = createUniforms();
@end
  @if blended
  uniforms.limn_canvas ??= { value: null };
  uniforms.limn_on_canvas ??= { value: false };
  @end
  const material = patch(new THREE.MeshStandardMaterial({
    name: '${name}',
    @if blended
    transparent: true,
    depthWrite: false,
    @end
    @if blend.add
    blending: THREE.AdditiveBlending,
    @end
    @if hull
    side: THREE.BackSide,
    @elif double_sided
    side: THREE.DoubleSide,
    forceSinglePass: true,
    @end
    @if !engine_fog
    fog: false,
    @end
  }), uniforms, flipV, false);
  material.uniforms = uniforms;
  material.flipV = flipV;
  material.clone = () => {
    const copy = createMaterial({ flipV });
    for (const [key, { value }] of Object.entries(uniforms)) copy.uniforms[key].value = value?.isVector2 || value?.isVector3 || value?.isVector4 ? value.clone() : value;
    return Object.assign(copy.copy(material), { time: material.time });
  };
  const viewport = new THREE.Vector4();
  material.onBeforeRender = (renderer) => {
    renderer.getCurrentViewport(viewport);
    uniforms.limn_screen_size?.value.set(viewport.z, viewport.w);
    if (uniforms.limn_time) uniforms.limn_time.value = secondsOf(material);
    @if blended
    uniforms.limn_on_canvas.value = !renderer.getRenderTarget() && renderer.outputColorSpace === THREE.SRGBColorSpace;
    uniforms.limn_canvas.value = uniforms.limn_on_canvas.value ? copyCanvas(renderer) : null;
    @end
  };
  return material;
}

@if has_hull & !hull
/** @type {WeakMap<THREE.BufferGeometry, THREE.BufferGeometry>} */
const welds = new WeakMap();

/**
 * The same geometry, but for its normals: vertices that share a place share one, so a hull stays closed at hard edges.
 * @param {THREE.BufferGeometry} geometry
 */
function welded(geometry) {
  const { position, normal } = geometry.attributes;
  if (!normal || welds.has(geometry)) return welds.get(geometry) ?? geometry;
  const sums = new Map(), own = new THREE.Vector3(), shared = new THREE.Float32BufferAttribute(3 * position.count, 3);
  const sumOf = Array.from({ length: position.count }, (_, i) => {
    const place = own.fromBufferAttribute(position, i).toArray().join();
    if (!sums.has(place)) sums.set(place, new THREE.Vector3());
    return sums.get(place).add(own.fromBufferAttribute(normal, i));
  });
  sumOf.forEach((sum, i) => (sum.lengthSq() > 1e-12 ? sum.normalize() : own.fromBufferAttribute(normal, i)).toArray(shared.array, 3 * i));
  const { index, groups, drawRange, morphAttributes, morphTargetsRelative } = geometry, attributes = { ...geometry.attributes, normal: shared };
  const copy = Object.assign(new THREE.BufferGeometry(), { index, groups, drawRange, morphAttributes, morphTargetsRelative, attributes });
  geometry.addEventListener('dispose', () => copy.dispose());
  welds.set(geometry, copy);
  return copy;
}

@end
@if has_hull
/** Gives a mesh a child that shares its vertices, pose and instances, and its material's uniforms and clock. */
function addHull(mesh, material) {
  mesh.children.find((child) => child.userData.isHull)?.removeFromParent();
  @if hull
  const { geometry } = mesh;
  @else
  const geometry = welded(mesh.geometry);
  @end
  const child = mesh.isInstancedMesh ? new THREE.InstancedMesh(geometry, undefined, 0) : new mesh.constructor(geometry);
  @if blended
  child.renderOrder = mesh.renderOrder - 1;
  @end
  for (const key of ['count', 'instanceMatrix', 'instanceColor', 'skeleton', 'bindMatrix', 'bindMode', 'morphTargetInfluences', 'layers', 'frustumCulled'])
    if (key in mesh) Object.defineProperty(child, key, { get: () => mesh[key], set() {} });
  const backs = hull.createMaterial({ flipV: material.flipV, uniforms: material.uniforms });
  Object.defineProperty(backs, 'time', { get: () => material.time });
  mesh.add(Object.assign(hull.applyMaterial(child, backs), { userData: { isHull: true }, raycast() {} }));
}

@end
/** Gives a mesh the material, with the tangents and the shadows that go with it. Returns the mesh. */
export function applyMaterial(mesh, material = createMaterial()) {
  const { geometry } = mesh;
  @if vertex.tangent | vertex.bitangent | derives_normal
  if (!geometry.attributes.tangent && geometry.attributes.uv) {
    if (!geometry.index) geometry.setIndex([...Array(geometry.attributes.position.count).keys()]);
    geometry.computeTangents();
    const tangents = geometry.attributes.tangent;
    for (let i = 0; !material.flipV && i < tangents.count; i++) tangents.setW(i, -tangents.getW(i));
  }
  @end
  material.vertexColors = 'color' in geometry.attributes;
  mesh.material = material;
  mesh.customDepthMaterial = patch(new THREE.MeshDepthMaterial(), material.uniforms, material.flipV, true);
  mesh.customDistanceMaterial = patch(new THREE.MeshDistanceMaterial(), material.uniforms, material.flipV, true);
  @if has_hull
  addHull(mesh, material);
  @end
  return mesh;
}
@include capture.js
