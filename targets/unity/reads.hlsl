// The effects work in right-handed space, with texture coordinates from the top left.
// Each matrix of theirs is held transposed.
static const mat4 limn_flip = mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1);
vec3 limn_turn(vec3 v) { return vec3(v.xy, -v.z); }
vec2 limn_upend(vec2 uv) { return vec2(uv.x, 1.0 - uv.y); }
#define limn_read(map, uv) SAMPLE_TEXTURE2D(map, sampler##map, limn_upend(uv))
#define limn_read_level(map, uv, level) SAMPLE_TEXTURE2D_LOD(map, sampler##map, limn_upend(uv), level)
#define limn_mod(x, y) ((x) - (y) * floor((x) / (y)))
