/* A mesh in the form that Godot 4.3 and later keep in a scene file. */
#include "base/math.h"
#include "export/exporter.h"

/* Positions, normals, tangents, colours, two uv sets and indices; then the format's version. */
#define SURFACE_FORMAT (0x103FULL | 1ULL << 35)
#define MOST_SHORT_INDICES 65536

static void add_bytes(limn_text *out, uint32_t value, int count) {
    for (int i = 0; i < count; i++, value >>= 8)
        limn_text_append(out, &(uint8_t){(uint8_t)value}, 1);
}

/* Prints the bytes in base 64, and empties them. */
static void print_array(limn_text *out, const char *key, limn_text *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    limn_text_printf(out, ",\n\"%s\": PackedByteArray(\"", key);
    for (size_t i = 0; i < bytes->length; i += 3) {
        const size_t count = bytes->length - i < 3 ? bytes->length - i : 3;
        uint32_t bits = 0;
        for (size_t k = 0; k < count; k++)
            bits |= (uint32_t)(uint8_t)bytes->bytes[i + k] << (16 - 8 * k);
        char group[] = "====";
        for (size_t k = 0; k <= count; k++)
            group[k] = digits[bits >> (18 - 6 * k) & 63];
        limn_text_add(out, group);
    }
    limn_text_add(out, "\")");
    bytes->length = 0;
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
    /* This corner would mark a compressed mesh. The next one along is the same direction. */
    if (side != 0 && at[0] * 65535 < 1 && at[1] >= 1)
        at[0] = 1;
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
        "\"vertex_count\": %zu,\n\"index_count\": %zu",
        limn_export_floats(exporter, mesh->bounds.min, 3),
        limn_export_floats(exporter, limn_box_size(&mesh->bounds).raw, 3), SURFACE_FORMAT,
        data->vertex_count, data->index_count);
    limn_text *bytes = limn_export_text(exporter);
    for (size_t i = 0; i < data->vertex_count; i++)
        add_floats(bytes, data->positions + 3 * i, 3);
    for (size_t i = 0; i < data->vertex_count; i++) {
        add_direction(bytes, data->normals + 3 * i, 0);
        add_direction(bytes, data->tangents + 4 * i, data->tangents[4 * i + 3] < 0 ? -1 : 1);
    }
    print_array(out, "vertex_data", bytes);
    for (size_t i = 0; i < data->vertex_count; i++)
        add_attributes(bytes, data, i);
    print_array(out, "attribute_data", bytes);
    for (size_t i = 0; i < data->index_count; i++) /* Godot's triangles are clockwise */
        add_bytes(bytes, data->indices[i - i % 3 + 2 - i % 3],
                  data->vertex_count <= MOST_SHORT_INDICES ? 2 : 4);
    print_array(out, "index_data", bytes);
    limn_text_add(out, "\n}]\n");
}
