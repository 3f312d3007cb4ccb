/* A mesh in the form that Godot 4.2 and later keep in a scene file. */
#include "base/math.h"
#include "export/exporter.h"

/* Positions, normals, tangents, colours, two uv sets and indices; then the format's version. */
#define SURFACE_FORMAT (0x103FULL | 1ULL << 35)
#define MOST_SHORT_INDICES 65536

static void add_bytes(limn_text *out, uint32_t value, int count) {
    for (int i = 0; i < count; i++, value >>= 8)
        limn_text_printf(out, "%s%u", out->length && out->bytes[out->length - 1] == '(' ? "" : ", ",
                         (unsigned)(value & 255));
}

static void add_floats(limn_text *out, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        add_bytes(out, bits, 4);
    }
}

/* Folds a direction onto a square. A tangent's `side` takes half of the second number's range. */
static void add_direction(limn_text *out, const float *v, float side) {
    const float size = fmaxf(fabsf(v[0]) + fabsf(v[1]) + fabsf(v[2]), 1e-20F);
    float at[2];
    for (int i = 0; i < 2; i++) {
        const float folded = copysignf(1 - fabsf(v[1 - i]) / size, v[i]);
        at[i] = 0.5F + 0.5F * (v[2] >= 0 ? v[i] / size : folded);
    }
    if (side != 0)
        at[1] = 0.5F + copysignf(0.5F * fmaxf(at[1], 1.0F / 32767), side);
    for (int i = 0; i < 2; i++)
        add_bytes(out, (uint32_t)(glm_clamp_zo(at[i]) * 65535), 2);
}

static void add_attributes(limn_text *out, const limn_mesh_data *data, size_t vertex) {
    for (size_t i = 0; i < 4; i++)
        add_bytes(
            out, data->colors ? lroundf(glm_clamp_zo(data->colors[4 * vertex + i]) * 255) : 255, 1);
    add_floats(out, data->uvs + 2 * vertex, 2);
    if (data->flex)
        add_floats(out, (float[]){data->flex[vertex], 0}, 2);
    else
        add_floats(out, (data->uvs1 ? data->uvs1 : data->uvs) + 2 * vertex, 2);
}

void limn_print_godot_mesh(limn_exporter *exporter, limn_text *out, const limn_mesh *mesh) {
    const limn_mesh_data *data = &mesh->data;
    limn_text_printf(
        out,
        "_surfaces = [{\n\"aabb\": AABB(%s, %s),\n\"format\": %llu,\n\"primitive\": 3,\n"
        "\"vertex_count\": %zu,\n\"index_count\": %zu,\n"
        "\"vertex_data\": PackedByteArray(",
        limn_export_floats(exporter, mesh->bounds.min, 3),
        limn_export_floats(exporter, limn_box_size(&mesh->bounds).raw, 3), SURFACE_FORMAT,
        data->vertex_count, data->index_count);
    for (size_t i = 0; i < data->vertex_count; i++)
        add_floats(out, data->positions + 3 * i, 3);
    for (size_t i = 0; i < data->vertex_count; i++) {
        add_direction(out, data->normals + 3 * i, 0);
        add_direction(out, data->tangents + 4 * i, data->tangents[4 * i + 3] < 0 ? -1 : 1);
    }
    limn_text_add(out, "),\n\"attribute_data\": PackedByteArray(");
    for (size_t i = 0; i < data->vertex_count; i++)
        add_attributes(out, data, i);
    limn_text_add(out, "),\n\"index_data\": PackedByteArray(");
    for (size_t i = 0; i < data->index_count; i++) /* Godot's triangles are clockwise */
        add_bytes(out, data->indices[i - i % 3 + 2 - i % 3],
                  data->vertex_count <= MOST_SHORT_INDICES ? 2 : 4);
    limn_text_add(out, ")\n}]\n");
}
