// Declarations of what the Universal Render Pipeline's includes give a shader.
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define TEXTURE2D(name) Texture2D name
#define SAMPLER(name) SamplerState name
#define SAMPLE_TEXTURE2D(map, state, uv) map.Sample(state, uv)
#define SAMPLE_TEXTURE2D_LOD(map, state, uv, level) map.SampleLevel(state, uv, level)
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(v)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(v)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(v)
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE 1.0
#define _FORWARD_PLUS
#define URP_FP_DIRECTIONAL_LIGHTS_COUNT 1u
#define MAX_VISIBLE_LIGHTS 32u
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0u; lightIndex < count; ++lightIndex) {
#define LIGHT_LOOP_END }
#define PI 3.14159

float4 _Time, _ScaledScreenParams;
float4x4 UNITY_MATRIX_M, UNITY_MATRIX_V, UNITY_MATRIX_P;
struct InputData { float3 positionWS; float2 normalizedScreenSpaceUV; };
struct Light { float3 direction, color; float distanceAttenuation, shadowAttenuation; };

float4 TransformWorldToHClip(float3 position) { return 1.0; }
float4 TransformWorldToShadowCoord(float3 position) { return 1.0; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 toward_light) { return 1.0; }
float2 GetNormalizedScreenSpaceUV(float4 position) { return 1.0; }
float4 GetFullScreenTriangleVertexPosition(uint corner) { return 1.0; }
float2 GetFullScreenTriangleTexCoord(uint corner) { return 1.0; }
float3 SampleSceneColor(float2 uv) { return 1.0; }
float SampleSceneDepth(float2 uv) { return 1.0; }
float3 SampleSH(float3 normal) { return 1.0; }
float3 GlossyEnvironmentReflection(float3 direction, float3 position, float roughness, float occlusion, float2 uv) { return 1.0; }
Light GetMainLight(float4 shadow, float3 position, float4 mask) { return (Light)0; }
Light GetAdditionalLight(uint index, float3 position, float4 mask) { return (Light)0; }
int GetAdditionalLightsCount() { return 1; }
float ComputeFogFactor(float z) { return 1.0; }
float3 MixFog(float3 color, float fog) { return color; }
float3 MixFogColor(float3 color, float3 haze, float fog) { return color; }
