// The code that limn shares with other engines keeps GLSL's names.
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define mat3 float3x3
#define mat4 float4x4
#define mix lerp
#define fract frac
#define dFdx ddx
#define dFdy ddy

// The effects work in right-handed space, with texture coordinates from the top left.
// Each matrix of theirs is held transposed.
static const float4x4 limn_flip = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1);
float3 limn_turn(float3 v) { return float3(v.xy, -v.z); }
float2 limn_upend(float2 uv) { return float2(uv.x, 1.0 - uv.y); }
#define limn_read(map, uv) SAMPLE_TEXTURE2D(map, sampler##map, limn_upend(uv))
#define limn_read_level(map, uv, level) SAMPLE_TEXTURE2D_LOD(map, sampler##map, limn_upend(uv), level)
#define limn_mod(x, y) ((x) - (y) * floor((x) / (y)))
