@ Opens the loop over gusts, and names the one at hand.
@if nwn
for (int limn_gust = 0; limn_gust < windPointSourcesCount; limn_gust++) {
@else
for (int limn_gust = 0; limn_gust < 8; limn_gust++) {
@end
    vec4 limn_where = limn_gust_place(limn_gust);
    if (limn_where.w < 0.0 || limn_where.w >= 1.0) {
        continue;
    }
    vec3 limn_what = limn_gust_shape(limn_gust);
    vec3 gust_position = limn_where.xyz;
    float gust_age = limn_where.w;
    float gust_duration = limn_what.x;
    float gust_radius = limn_what.y;
    float gust_strength = limn_what.z;
