// Where each particle is. limn's own renderer runs the same text.
uniform highp sampler2D limn_emitter;
attribute float limn_trail_share; // from 0 to 1 on a trail; otherwise -1

vec4 limn_emitter_row(float row) {
    return texelFetch(limn_emitter, ivec2(row, 0), 0);
}

@insert vertex_functions

// This starts the vertex shader. Its variables hide three.js's own, so the rest draws one particle.
void main() {
    mat3 limn_axes;
    vec3 limn_middle, particle;
    vec4 limn_tint;
    if (!limn_place_particle(float(gl_InstanceID), limn_trail_share, limn_axes, limn_middle, limn_tint, particle)) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    particle.z -= float(gl_InstanceID) * 0.618034; // which the material adds to every seed
    mat4 modelMatrix = mat4(limn_axes);
    modelMatrix[3].xyz = limn_middle;
    vec3 position = position;
    if (limn_trail_share >= 0.0) {
        mat4 view_from_world = viewMatrix;
        vec3 limn_heading = limn_axes[1];
        float limn_edge = position.x;
        @include limn:targets/common/ribbon.glsl
        modelMatrix = limn_ribbon;
        position = vec3(0.0);
    }
    mat4 modelViewMatrix = viewMatrix * modelMatrix;
    #ifdef USE_COLOR_ALPHA
    vec4 color = color * limn_tint;
    #endif
