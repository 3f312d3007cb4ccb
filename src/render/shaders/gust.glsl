vec4 limn_where = limn.gusts[2 * limn_gust], limn_what = limn.gusts[2 * limn_gust + 1];
vec3 gust_position = limn_where.xyz;
float gust_age = limn_where.w, gust_duration = limn_what.x;
float gust_radius = limn_what.y, gust_strength = limn_what.z;
