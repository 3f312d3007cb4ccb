/* An emitter in a Godot 4 scene: the values of targets/godot/particles.gdshader. */
#include "base/math.h"
#include "export/exporter.h"
#include "scene/moment.h"

static void print_ramp(limn_exporter *exporter, limn_text *out, const char *name,
                       const limn_ramp *ramp) {
    float times[LIMN_MAX_RAMP_KEYS];
    limn_vec4 values[LIMN_MAX_RAMP_KEYS];
    for (size_t i = 0; i < ramp->count; i++) {
        times[i] = (float)ramp->keys[i].time;
        memcpy(values[i], ramp->keys[i].value, sizeof *values);
    }
    limn_text_printf(out,
                     "shader_parameter/%s_count = %zu\n"
                     "shader_parameter/%s_times = PackedFloat32Array(%s)\n"
                     "shader_parameter/%s_values = PackedVector4Array(",
                     name, ramp->count, name, limn_export_floats(exporter, times, (int)ramp->count),
                     name);
    for (size_t i = 0; i < ramp->count; i++)
        limn_text_printf(out, "%s%s", i ? ", " : "", limn_export_floats(exporter, values[i], 4));
    limn_text_add(out, ")\n");
}

void limn_print_godot_particles(limn_exporter *exporter, limn_text *out,
                                const limn_particles *particles) {
    const vec3s wind =
        glms_vec3_scale(limn_state_get(&exporter->moment.state, LIMN_NAME_WIND), particles->wind);
#define FIELD(name)                                                                                \
    { #name, (const float *)&particles->name, sizeof particles->name / sizeof(float) }
    const struct {
        const char *name;
        const float *values;
        int count;
    } fields[] = {FIELD(radius),
                  FIELD(area),
                  FIELD(life),
                  FIELD(life_variation),
                  FIELD(velocity),
                  FIELD(speed_variation),
                  FIELD(spread),
                  FIELD(outward),
                  FIELD(gravity),
                  FIELD(drag),
                  {"wind", wind.raw, 3},
                  FIELD(turbulence),
                  FIELD(turbulence_rate),
                  FIELD(angle),
                  FIELD(spin),
                  FIELD(stretch),
                  FIELD(size_variation)};
#undef FIELD
    limn_text_printf(out, "shader_parameter/shape = %d\n", (int)particles->shape);
    for (size_t i = 0; i < LIMN_COUNT(fields); i++)
        limn_text_printf(out,
                         fields[i].count > 1 ? "shader_parameter/%s = Vector3(%s)\n"
                                             : "shader_parameter/%s = %s\n",
                         fields[i].name,
                         limn_export_floats(exporter, fields[i].values, fields[i].count));
    print_ramp(exporter, out, "size", &particles->size);
    print_ramp(exporter, out, "color", &particles->color);
}
