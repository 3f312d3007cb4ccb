@ A stack's GLSL for a mesh, in the sections that glue/limn-shader.js puts into one of three.js's own shaders.
@include limn:targets/common/needs.glsl
// == shared
#if defined(STANDARD) || defined(PHONG) || defined(LAMBERT) || defined(TOON)
#define LIMN_HAS_LIGHTS
#endif
#if defined(LIMN_HAS_LIGHTS) || defined(MATCAP)
#define LIMN_HAS_NORMALS
#endif
uniform bool limn_flips_v; // the mesh's v runs upward
@insert parameters
@insert varyings

@include limn:targets/common/functions.glsl

// == vertex_head
#ifndef USE_UV1
attribute vec2 uv1;
#endif
uniform bvec4 limn_has; // which of the four attributes below the mesh has
@if uses.normal
attribute vec3 limn_normals; // shared across hard edges, for a hull or a mesh with no normals
@end
@if uses.tangent
attribute vec4 limn_tangents;
@end
@if vertex.mesh_flex
attribute float flex; // how freely a vertex moves, from 0 at a root to 1; without it, height stands in
@end
@if billboard | vertex.age | vertex.object_seed
attribute vec3 particle; // roll, age from 0 to 1, and seed
@end
@if game.albedo & vertex.sprite_size
uniform vec2 limn_map_size;
@end

vec4 limn_rgba(vec3 c) { return vec4(c, 1.0); }
vec4 limn_rgba(vec4 c) { return c; }

@insert vertex_functions

// == vertex
// three.js has morphed and skinned the vertex, and gets it back moved.
{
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
    vec3 limn_normal;
    {
        vec3 normal = limn_has.x ? limn_normals : normal;
        #include <beginnormal_vertex>
        #include <morphnormal_vertex>
        #include <skinnormal_vertex>
        limn_normal = objectNormal;
    }
    #ifdef LIMN_HAS_NORMALS
    limn_normal = limn_has.x ? limn_normal : objectNormal;
    #endif
    @end
    @if uses.tangent
    vec4 limn_tangent = limn_has.y ? limn_tangents : vec4(0.0);
    #ifdef USE_SKINNING
    limn_tangent.xyz = mat3(bindMatrixInverse * (skinWeight.x * boneMatX + skinWeight.y * boneMatY + skinWeight.z * boneMatZ + skinWeight.w * boneMatW) * bindMatrix) * limn_tangent.xyz;
    #endif
    @if uses.normal
    if (!(dot(limn_tangent.xyz, limn_tangent.xyz) > 0.0)) {
        limn_tangent = vec4(limn_unit(cross(vec3(0.01, 1.0, -0.02), limn_normal)), 1.0);
    }
    @end
    @end
    @if vertex.mesh_uv
    vec2 limn_uv = limn_flips_v ? vec2(uv.x, 1.0 - uv.y) : uv;
    @end
    @if vertex.uv1
    vec2 limn_uv1 = limn_flips_v ? vec2(uv1.x, 1.0 - uv1.y) : uv1;
    @end
    @if vertex.vertex_color
    vec4 limn_vertex_color = vec4(1.0);
    #if !defined(LIMN_SHADOW) && (defined(USE_COLOR) || defined(USE_COLOR_ALPHA) || defined(USE_INSTANCING_COLOR) || defined(USE_BATCHING_COLOR))
    limn_vertex_color = limn_rgba(vColor);
    #endif
    @end
    @if vertex.mesh_flex
    float flex = limn_has.z ? flex : -1.0;
    @end
    @if billboard | vertex.age | vertex.object_seed
    vec3 limn_particle = (limn_has.w ? particle : vec3(0.0)) + vec3(0.0, 0.0, float(gl_InstanceID) * 0.618034);
    @end
    @include limn:targets/common/vertex.glsl
    @if writes.world_position | billboard
    transformed = (inverse(limn_model) * vec4(world_position, 1.0)).xyz;
    @end
    @if uses.normal
    #if defined(LIMN_HAS_NORMALS) && !defined(FLAT_SHADED)
    transformedNormal = mat3(viewMatrix) * normal;
    #ifdef FLIP_SIDED
    transformedNormal = -transformedNormal;
    #endif
    vNormal = transformedNormal;
    #endif
    @end
}

// == pixel_head
#ifndef USE_TRANSMISSION
uniform mat4 projectionMatrix;
#endif
@if blended
@need blends_as_light
uniform sampler2D limn_canvas;
uniform bool limn_on_canvas;
@end
// The stack multiplies by the vertices' colours itself.
#undef USE_COLOR
#undef USE_COLOR_ALPHA
@if lit
#ifdef LIMN_OWN_LIGHT
// Ambient light is added afterwards, with no shine.
#define getAmbientLightIrradiance(color) vec3(0.0)
#define getIndirectLightRadiance(a, b, c) (getIndirectLightRadiance(a, b, c) - ambientLightColor * RECIPROCAL_PI)
#endif
@end

@include game_maps.glsl
@include limn:targets/common/pixel_functions.glsl

// == surface
// three.js has worked out its own surface. In this block the effects' names hide its own.
#ifdef LIMN_HAS_NORMALS
vec3 limn_seen_normal = normal * mat3(viewMatrix);
#endif
{
    @shader pixel
    @include engine.glsl
    @if pixel.front_facing
    float front_facing = gl_FrontFacing ? 1.0 : 0.0;
    @end
    @include limn:targets/common/surface.glsl
    diffuseColor = vec4(albedo, alpha);
    #include <alphatest_fragment>
    #include <alphahash_fragment>
    @include limn:targets/common/cut.glsl
    @if writes.baked_light & lit
    vec3 limn_glow = emission + albedo * (1.0 - metallic) * baked_light;
    @else
    vec3 limn_glow = emission;
    @end
    #ifdef LIMN_HAS_LIGHTS
    totalEmissiveRadiance = limn_glow;
    #endif
    @if lit
    #ifdef STANDARD
    roughnessFactor = roughness;
    metalnessFactor = metallic;
    #endif
    @end
    @if pixel.normal
    vec3 limn_world_normal = normal;
    @end
    {
        @if pixel.normal
        vec3 normal = mat3(viewMatrix) * limn_world_normal;
        @else
        #ifdef LIMN_HAS_NORMALS
        vec3 normal = mat3(viewMatrix) * limn_seen_normal;
        #endif
        @end
@if lit & writes.specularity

// == specular
#if defined(STANDARD) && THREE_REVISION >= 182
material.specularColor = min(material.specularColor * specularity, 1.0);
material.specularColorBlended = mix(material.specularColor, albedo, metallic);
material.specularF90 *= min(50.0 * max3(material.specularColorBlended), 1.0);
#elif defined(STANDARD)
material.specularColor = albedo * metallic + min((material.specularColor - albedo * metallic) * specularity, 1.0 - metallic);
material.specularF90 *= min(50.0 * max3(material.specularColor), 1.0);
#elif defined(PHONG)
material.specularColor *= specularity;
#endif
@end
@if lit & has.light

// == each_light
{
    // three.js counts light in units pi times larger.
    ReflectedLight limn_one = ReflectedLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, limn_one);
    vec3 normal = limn_world_normal, diffuse = limn_one.directDiffuse, specular = limn_one.directSpecular;
    vec3 light_direction = directLight.direction * mat3(viewMatrix), light_color = directLight.color * RECIPROCAL_PI;
    float light_distance = LIMN_LIGHT_DISTANCE;
    @if pixel.sun_shadow
    float sun_shadow = UNROLLED_LOOP_INDEX == 0 || light_distance > 0.0 ? sun_shadow : 1.0; // a fill light is no sun
    @end
    @insert light_calls
    reflectedLight.directDiffuse += diffuse;
    reflectedLight.directSpecular += specular;
}
@end
@if lit

// == own_light
// A material of limn's own is lit by limn's formula. three.js's has less matte light, and brighter rough metals.
{
    vec3 normal = limn_world_normal, lit_color = vec3(0.0);
    vec3 light_direction = directLight.direction * mat3(viewMatrix), light_color = directLight.color * RECIPROCAL_PI;
    float light_distance = LIMN_LIGHT_DISTANCE;
    @if pixel.sun_shadow
    float sun_shadow = UNROLLED_LOOP_INDEX == 0 || light_distance > 0.0 ? sun_shadow : 1.0; // a fill light is no sun
    @end
    @include limn:targets/common/before_lights.glsl
    @include limn:src/render/shaders/light.glsl
    reflectedLight.directDiffuse += diffuse;
    reflectedLight.directSpecular += specular;
}

// == ambient
#ifdef LIMN_OWN_LIGHT
reflectedLight.indirectDiffuse += albedo * ambientLightColor * RECIPROCAL_PI;
#endif
#ifdef LIMN_HAS_LIGHTS
reflectedLight.indirectDiffuse *= ambient_scale;
reflectedLight.indirectSpecular *= ambient_scale;
#endif
@end

// == finish
{
    @if pixel.normal
    vec3 normal = limn_world_normal;
    @end
    @if lit
    vec3 lit_color = outgoingLight;
    #ifndef LIMN_HAS_LIGHTS
    lit_color += limn_glow;
    #endif
    @else
    vec3 lit_color = albedo + emission;
    @end
    @include limn:targets/common/finish.glsl
    outgoingLight = lit_color;
    @if blended
    diffuseColor.a = alpha;
    @end
}
@if blended

// == blend
// A canvas holds sRGB values, so blending in linear light there takes a copy of it.
if (limn_on_canvas) {
    vec3 limn_behind = texelFetch(limn_canvas, ivec2(gl_FragCoord.xy), 0).rgb;
    gl_FragColor = limn_blend_as_light(limn_linear(gl_FragColor, true).rgb, gl_FragColor.a, limn_behind);
}
@end

// == end
    }
}
