// Declarations of what Neverwinter Nights' includes give a shader, under the switches that bring
// each in, a line each. The test puts this in place of each #include "NAME", after #define WITH_NAME.
#if defined(WITH_inc_standard) && !defined(HAS_STANDARD)
#define HAS_STANDARD
#define PI 3.14159
#ifndef FOG
#define FOG 0
#endif
#ifndef NORMAL_MAP
#define NORMAL_MAP 0
#endif
#if KEYHOLING_ENABLED == 0
#undef KEYHOLING
#define KEYHOLING 0
#endif
#if FOG == 1
#define WITH_inc_fog
#endif
#if KEYHOLING == 1
#define WITH_inc_random
#endif

uniform mat4 m_mv;
uniform mat4 m_proj;
uniform mat4 m_proj_inv;
uniform mat4 m_texture;
uniform mat4 m_view;
uniform mat4 m_view_inv;
uniform vec2 screenParams;
#define screenWidth (screenParams.x)
uniform sampler2D texUnit0;
uniform sampler2D texUnitEnv;
uniform samplerCube texUnitEnvCube;
uniform int worldtimerTimeOfDay;
uniform int numLights;
uniform int windPointSourcesCount;
uniform vec3 playerPosition;
uniform vec3 cameraPosition;
uniform vec3 cameraFocus;
uniform vec3 areaGlobalWind;
uniform vec3 windPointSourcesPosition[32];
uniform float windPointSourcesRadius[32];
uniform float windPointSourcesDuration[32];
uniform float windPointSourcesIntensity[32];
uniform float windPointSourcesTimeRemaining[32];
uniform vec3 lightAreaAmbient;
uniform vec3 lightAreaDiffuse;
uniform vec3 lightAreaDiffuseDirection;
uniform vec4 lightPosition[32];
uniform vec4 materialFrontDiffuse;
uniform vec4 materialFrontEmissive;
#if GAMMA_CORRECTION == 1
uniform vec4 lightColor[32];
uniform float lightMaxIntensityInv;
uniform float lightFalloffFactor;
#else
uniform vec4 lightAmbient[32];
uniform vec4 lightDiffuse[32];
uniform float lightQuadraticAtten[32];
#endif
varying vec3 vPosView;
varying vec3 vVertexNormal;
varying vec2 vVertexTexCoords;
#if NORMAL_MAP == 1
uniform sampler2D texUnit1;
varying vec3 vVertexTangent;
varying float fTextureHandedness;
#if FRAGMENT_LIGHTING == 0
varying vec3 VertexStaticLighting;
#endif
#endif

float sqr(float x) { return x * x; }
void ApplyStandardShader() {}
#if SHADER_TYPE == 1
attribute vec4 vPos;
#else
vec4 FragmentColor;
vec3 vFragmentNormal;
void SetupStandardShaderInputs() {}
#if KEYHOLING == 1
void ApplyKeyhole(inout vec4 color) {}
#endif
#endif
#endif

#if defined(WITH_inc_fog) && !defined(HAS_FOG)
#define HAS_FOG
uniform vec4 fogParams;
uniform vec4 fogColor;
#define fogStart (fogParams.y)
#if SHADER_TYPE == 1
void SetupFog() {}
#endif
void ApplyFog(inout vec4 color) {}
#endif

#if defined(WITH_inc_framebuffer) && !defined(HAS_FRAMEBUFFER)
#define HAS_FRAMEBUFFER
uniform sampler2D texFBColor;
uniform sampler2D texFBDepth;
#endif

#if defined(WITH_inc_random) && !defined(HAS_RANDOM)
#define HAS_RANDOM
uniform sampler2D texUnitNoise;
#endif
