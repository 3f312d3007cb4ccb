// Declarations of what Neverwinter Nights' includes give a shader, under the switches that
// bring each in. The test defines INC_NAME for each file that a shader includes.
#if SHADER_TYPE == 1
#define varying out
#else
#define varying in
#define gl_FragColor game_FragColor
out vec4 game_FragColor;
#endif
#define texture2D texture
#define PI 3.14159
#ifndef FOG
#define FOG 0
#endif
#ifndef NORMAL_MAP
#define NORMAL_MAP 0
#endif

uniform mat4 m_mv, m_proj, m_view, m_view_inv;
uniform vec2 screenParams;
#ifdef INC_inc_framebuffer
uniform sampler2D texFBColor, texFBDepth;
#endif
#ifdef INC_inc_random
uniform sampler2D texUnitNoise;
#endif
uniform int worldtimerTimeOfDay, numLights, windPointSourcesCount;
uniform vec3 playerPosition, cameraPosition, cameraFocus, areaGlobalWind, windPointSourcesPosition[32];
uniform float windPointSourcesRadius[32], windPointSourcesDuration[32];
uniform float windPointSourcesIntensity[32], windPointSourcesTimeRemaining[32];
uniform vec3 lightAreaAmbient, lightAreaDiffuse, lightAreaDiffuseDirection;
uniform vec4 lightPosition[32], materialFrontDiffuse, materialFrontEmissive;
#if GAMMA_CORRECTION == 1
uniform vec4 lightColor[32];
uniform float lightMaxIntensityInv, lightFalloffFactor;
#else
uniform vec4 lightAmbient[32], lightDiffuse[32];
uniform float lightQuadraticAtten[32];
#endif
varying vec3 vPosView, vVertexNormal;
varying vec2 vVertexTexCoords;
#if NORMAL_MAP == 1
varying vec3 vVertexTangent;
varying float fTextureHandedness;
#if FRAGMENT_LIGHTING == 0
varying vec3 VertexStaticLighting;
#endif
#endif
#if FOG == 1 || defined(INC_inc_fog)
uniform vec4 fogParams, fogColor;
#define fogStart (fogParams.y)
void SetupFog() {}
void ApplyFog(inout vec4 color) {}
#endif

float sqr(float x) { return x * x; }
void ApplyStandardShader() {}
#if SHADER_TYPE == 1
in vec4 vPos;
#else
uniform sampler2D texUnit0, texUnit1;
vec4 FragmentColor;
vec3 vFragmentNormal;
void SetupStandardShaderInputs() {}
void ApplyKeyhole(inout vec4 color) {}
#endif
