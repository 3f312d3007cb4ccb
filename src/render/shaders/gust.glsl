@ Opens the loop over gusts, and names the current one. The renderer lists only those that are alive.
@if renderer
for (int limn_gust = 0; limn_gust < limn.counts.x; limn_gust++) {
    vec4 limn_where = limn.gusts[2 * limn_gust];
    vec3 limn_what = limn.gusts[2 * limn_gust + 1].xyz;
@else
@if nwn
for (int limn_gust = 0; limn_gust < windPointSourcesCount; limn_gust++) {
@else
for (int limn_gust = 0; limn_gust < 8; limn_gust++) {
@end
    vec4 limn_where = limn_gust_place(limn_gust);
    if (limn_where.w < 0.0 || limn_where.w >= 1.0) {
        continue;
    }
    @if this.gust_duration | this.gust_radius | this.gust_strength
    vec3 limn_what = limn_gust_shape(limn_gust);
    @end
@end
    @if this.gust_position
    vec3 gust_position = limn_where.xyz;
    @end
    @if this.gust_age
    float gust_age = limn_where.w;
    @end
    @if this.gust_duration
    float gust_duration = limn_what.x;
    @end
    @if this.gust_radius
    float gust_radius = limn_what.y;
    @end
    @if this.gust_strength
    float gust_strength = limn_what.z;
    @end
