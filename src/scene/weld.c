#include "scene/weld.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/table.h"
#include "scene/space.h"

limn_weld *limn_mesh_welds(const limn_mesh *mesh, limn_error *error) {
    const limn_mesh_data *data = &mesh->data;
    limn_weld *welds = limn_alloc(data->vertex_count, sizeof *welds, error);
    size_t *firsts = limn_alloc(data->vertex_count, sizeof *firsts, error);
    limn_table places = {0};
    bool ok = welds && firsts;
    for (size_t i = 0; ok && i < data->vertex_count; i++) {
        /* Adding zero makes -0 and 0 the same bytes. */
        const vec3s place = glms_vec3_adds(limn_v3(data->positions + 3 * i), 0);
        const limn_weld *first = limn_table_find(&places, place.raw, sizeof place.raw);
        ok = first || limn_table_store(&places, place.raw, sizeof place.raw, &welds[i], error);
        firsts[i] = first ? (size_t)(first - welds) : i;
        float *sum = welds[firsts[i]].normal;
        limn_put3(sum, glms_vec3_add(limn_v3(sum), limn_v3(data->normals + 3 * i)));
    }
    for (size_t i = 0; ok && i < data->vertex_count; i++) {
        limn_put3(welds[i].normal,
                  limn_unit(limn_v3(welds[firsts[i]].normal), limn_v3(data->normals + 3 * i)));
        memcpy(welds[i].uv, data->uvs + 2 * firsts[i], sizeof welds[i].uv);
    }
    limn_table_free(&places, NULL);
    free(firsts);
    if (!ok)
        free(welds);
    return ok ? welds : NULL;
}
