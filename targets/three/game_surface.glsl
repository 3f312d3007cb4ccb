@ The stack's base, laid over the surface that three.js has worked out from the game's own material.
@if pixel.normal & !hull
#ifdef LIMN_HAS_NORMALS
normal = limn_seen_normal;
@if pixel.geometry_normal
geometry_normal = nonPerturbedNormal * mat3(viewMatrix);
@end
@if !double_sided
#elif defined(DOUBLE_SIDED)
normal *= gl_FrontFacing ? 1.0 : -1.0;
@end
#endif
@end
@if pixel.sun_shadow
#if defined(LIMN_HAS_LIGHTS) && defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
if (receiveShadow) {
    DirectionalLightShadow limn_sun = directionalLightShadows[0];
    sun_shadow = getShadow(directionalShadowMap[0], limn_sun.shadowMapSize, limn_sun.shadowIntensity, limn_sun.shadowBias, limn_sun.shadowRadius, vDirectionalShadowCoord[0]);
}
#endif
@end
@if game.normal
#ifdef USE_NORMALMAP_TANGENTSPACE
normal = nonPerturbedNormal * mat3(viewMatrix);
tangent = tbn[0] * mat3(viewMatrix);
bitangent = tbn[1] * mat3(viewMatrix) * LIMN_GREEN;
#endif
@end
@insert base_calls
albedo *= diffuseColor.rgb;
alpha *= diffuseColor.a;
#ifdef STANDARD
@if pixel.roughness
roughness *= roughnessFactor;
@end
@if game.metallic
metallic *= metalnessFactor;
#else
metallic = 0.0;
@elif pixel.metallic
metallic = max(metallic, metalnessFactor);
@end
#endif
#ifdef LIMN_HAS_LIGHTS
@if game.emission
emission *= totalEmissiveRadiance;
#else
emission = vec3(0.0);
@else
emission += totalEmissiveRadiance;
@end
#endif
