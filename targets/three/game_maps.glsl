@ The game's own maps, for a stack that warps or filters them. three.js then leaves them unread.
@if calls.limn_albedo | game.albedo | game.alpha | game.normal | game.roughness | game.metallic | game.emission
@need pixel.mesh_uv
// Reads a map where three.js would, but moved as far as the effects have moved uv. A level below 0 is found as usual.
vec4 limn_game_texel(sampler2D picture, vec2 usual, mat3 transform, vec2 uv, float level) {
    vec4 both = limn_flips_v ? vec4(uv.x, 1.0 - uv.y, v_mesh_uv.x, 1.0 - v_mesh_uv.y) : vec4(uv, v_mesh_uv);
    // This is only rounding, which would make a block's edge fray, unless the map has another set of uvs.
    vec2 apart = usual - (transform * vec3(both.zw, 1.0)).xy;
    vec2 place = (transform * vec3(both.xy, 1.0)).xy + apart * step(0.0001, abs(apart));
    return level < 0.0 ? texture(picture, place) : textureLod(picture, place, level);
}

@end
@if calls.limn_sprite_cell
@include limn:targets/common/sprite_cell.glsl
@end
@if calls.limn_albedo | game.albedo
#if defined(USE_MAP) && !defined(LIMN_POINTS)
@if game.albedo
#undef USE_MAP
@end
uniform mat3 mapTransform;
#ifdef DECODE_VIDEO_TEXTURE
@need calls.limn_linear
#define limn_game_albedo(uv, level) limn_linear(limn_game_texel(map, vMapUv, mapTransform, uv, level), true)
#else
#define limn_game_albedo(uv, level) limn_game_texel(map, vMapUv, mapTransform, uv, level)
#endif
#else
#define limn_game_albedo(uv, level) vec4(1.0)
#endif
@end
@if game.alpha
#if defined(USE_ALPHAMAP) && !defined(LIMN_POINTS)
#undef USE_ALPHAMAP
uniform mat3 alphaMapTransform;
#define limn_game_alpha(uv, level) limn_game_texel(alphaMap, vAlphaMapUv, alphaMapTransform, uv, level).gggg
#else
#define limn_game_alpha(uv, level) vec4(1.0)
#endif
@end
@if game.normal
#ifdef USE_NORMALMAP_TANGENTSPACE
uniform mat3 normalMapTransform;
// Without tangents, three.js takes green to point along v, where the effects take it to point up the picture.
#ifdef USE_TANGENT
#define LIMN_GREEN 1.0
#else
#define LIMN_GREEN (limn_flips_v ? 1.0 : -1.0)
#endif
vec4 limn_game_normal(vec2 uv, float level) {
    vec3 bump = limn_game_texel(normalMap, vNormalMapUv, normalMapTransform, uv, level).xyz * 2.0 - 1.0;
    #ifdef USE_PACKED_NORMALMAP
    bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0));
    #endif
    return vec4(vec3(bump.xy * normalScale * vec2(1.0, LIMN_GREEN), bump.z) * 0.5 + 0.5, 1.0);
}
#else
#define limn_game_normal(uv, level) vec4(0.5, 0.5, 1.0, 1.0)
#endif
@end
@if game.roughness
#if defined(USE_ROUGHNESSMAP) && defined(STANDARD)
#undef USE_ROUGHNESSMAP
uniform mat3 roughnessMapTransform;
#define limn_game_roughness(uv, level) limn_game_texel(roughnessMap, vRoughnessMapUv, roughnessMapTransform, uv, level)
#else
#define limn_game_roughness(uv, level) vec4(1.0)
#endif
@end
@if game.metallic
#if defined(USE_METALNESSMAP) && defined(STANDARD)
#undef USE_METALNESSMAP
uniform mat3 metalnessMapTransform;
#define limn_game_metallic(uv, level) limn_game_texel(metalnessMap, vMetalnessMapUv, metalnessMapTransform, uv, level)
#else
#define limn_game_metallic(uv, level) vec4(1.0)
#endif
@end
@if game.emission
#if defined(USE_EMISSIVEMAP) && defined(LIMN_HAS_LIGHTS)
#undef USE_EMISSIVEMAP
uniform mat3 emissiveMapTransform;
#define limn_game_emission(uv, level) limn_game_texel(emissiveMap, vEmissiveMapUv, emissiveMapTransform, uv, level)
#else
#define limn_game_emission(uv, level) vec4(1.0)
#endif
@end
