// limn's kit: ${effects}. Exported by limn; see limn-kit.md.
// You may use and change this file with no conditions.
@include limn:targets/common/needs.glsl
@need own.world_position own.normal own.vertex_color own.uv calls.limn_linear calls.limn_srgb
@need pixel.world_position pixel.sun_direction pixel.sun_color pixel.ambient_color

// 1 makes the tenths digit of a light's radius choose its flicker. It needs enhanced lighting.
#define LIMN_RADIUS_FLICKER 0
// The game's setting for how far past its radius a light reaches.
#define LIMN_LIGHT_RANGE 2.0
@insert settings

#define SHADER_TYPE 2
#define LIGHTING 1
#define KEYHOLING 1
#define FORCE_ALLOW_DISCARD 1
#include "inc_standard"
#include "inc_uniforms"
#include "inc_fog"
#include "inc_random"

// The game starts its fog 10 m past the camera's focus, less a metre for each unit of the area's fog amount.
#define limn_fog_strength (fogParams.x * max(floor(10.5 + distance(cameraPosition, cameraFocus) - fogParams.y), 0.0))
#if LIMN_RADIUS_FLICKER == 1 && GAMMA_CORRECTION == 1
int limn_flicker_kind = 0;
float limn_flicker_seed = 0.0;
#else
const int limn_flicker_kind = 0;
const float limn_flicker_seed = 0.0;
#endif

@include game.glsl
@include limn:targets/common/pixel_functions.glsl
void main() {
    FragmentColor = vec4(1.0);
    SetupStandardShaderInputs();
    @shader pixel
    @include engine.glsl
    vec3 world_position = limn_y_up * (m_view_inv * vec4(vPosView, 1.0)).xyz;
    vec3 normal = limn_y_up * (mat3(m_view_inv) * vFragmentNormal);
    vec4 vertex_color = vec4(limn_game_light(FragmentColor.rgb), FragmentColor.a);
    @include limn:targets/common/surface.glsl
    // Fog is off in the interface, whose models stand close to their camera.
    if (coverage < 0.5 && fogParams.x > 0.0) {
        discard;
    }
    #if GAMMA_CORRECTION == 1
    FragmentColor = vec4(albedo, alpha);
    #else
    FragmentColor = vec4(pow(albedo, vec3(1.0 / 2.2)), alpha);
    #endif
    ApplyStandardShader();

    @include limn:targets/common/before_lights.glsl
    vec3 lit_color = limn_linear(FragmentColor, true).rgb + albedo * ambient_color * (ambient_scale - 1.0);
    {
        vec3 light_direction = sun_direction, light_color = sun_color;
        @if pixel.light_distance
        float light_distance = 0.0;
        @end
        @include limn:src/render/shaders/light.glsl
    }
    for (int limn_light = 0; limn_light < numLights; limn_light++) {
        @include lamp.glsl
        #if LIMN_RADIUS_FLICKER == 1 && GAMMA_CORRECTION == 1
        float limn_tenths = floor(sqrt(abs(lightColor[limn_light].a)) / LIMN_LIGHT_RANGE * 10.0 + 0.25);
        limn_flicker_kind = int(limn_tenths) % 10;
        limn_flicker_seed = mod(floor(dot(m_view_inv * vec4(lightPosition[limn_light].xyz, 1.0), vec4(0.31, 0.47, 0.0, 0.0))), 1021.0);
        #endif
        @include limn:src/render/shaders/light.glsl
    }
    lit_color = max(lit_color, 0.0);
    @include limn:targets/common/shade.glsl
    // The last metres before the game stops drawing still fade, however thin the fog.
    float limn_edge_of_sight = fogParams.x * clamp(1.0 + (-vPosView.z - fogParams.z) / 10.0, 0.0, 1.0);
    gl_FragColor = vec4(mix(limn_srgb(lit_color * limn_kept + limn_added), fogColor.rgb, limn_edge_of_sight), FragmentColor.a);
}
