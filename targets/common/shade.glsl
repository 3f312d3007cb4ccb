@ Given lit_color, runs the shade stages. The pixel is then lit_color * limn_kept + limn_added, at
@ `alpha`: so an engine with no hook after its lighting can scale the surface beforehand instead.
vec3 limn_kept = vec3(1.0, 1.0, 1.0);
vec3 limn_added = vec3(0.0, 0.0, 0.0);
@if writes.reflection
vec3 limn_mirrored = limn_environment(reflect(-view_direction, normal), 0.0) * reflection;
limn_kept *= 1.0 - reflection;
limn_added += emission * reflection;
@end
@if has.shade
@insert shade_calls
limn_kept *= transmit;
limn_added *= transmit;
@if writes.reflection
limn_mirrored *= transmit;
@end
@if !blend.add & writes.see_through
limn_added += haze * (1.0 - see_through);
@elif !blend.add
limn_added += haze;
@end
@end
@if writes.behind
limn_added += behind;
@end
@if writes.reflection & blended
// Alpha must not scale a reflection, so alpha is raised until the reflection fits within it.
float limn_alpha = mix(alpha, 1.0, clamp(max(limn_mirrored.r, max(limn_mirrored.g, limn_mirrored.b)), 0.0001, 1.0));
limn_kept *= alpha / limn_alpha;
limn_added = (limn_added * alpha + limn_mirrored) / limn_alpha;
alpha = limn_alpha;
@elif writes.reflection
limn_added += limn_mirrored;
@end
