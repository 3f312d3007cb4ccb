/* Limits on a scene as a whole, which keys that are each in range can multiply past. */
#include "reader/reader.h"
#include "scene/emitter.h"

bool limn_within_limit(limn_loader *loader, double count, int limit, const char *what) {
    if (count <= limit)
        return true;
    /* Everything after would fail in the same way. */
    loader->reader.keep_going = false;
    return limn_fail(loader->reader.error, "the scene has more than the limit of %d %s", limit,
                     what);
}

bool limn_check_material_count(limn_loader *loader) {
    size_t count = loader->materials.count;
    if (loader->hooks->material_count)
        count += loader->hooks->material_count(loader);
    return limn_within_limit(loader, (double)count, LIMN_MAX_MATERIALS, "materials");
}

bool limn_check_copies(limn_loader *loader, double count) {
    return limn_within_limit(loader, count, LIMN_MAX_COPIES, "instances and particles");
}

bool limn_check_shape_vertices(limn_loader *loader, double count) {
    return limn_within_limit(loader, count, LIMN_MAX_SHAPE_VERTICES, "vertices in its shapes");
}

static double copies_of(const limn_object *object) {
    return (double)(object->emitter ? limn_emitter_capacity(object->emitter, 0)
                                    : object->instance_count);
}

bool limn_tally_parts(limn_loader *loader, limn_parts parts, size_t repeats) {
    limn_tally *tally = &loader->tally;
    *tally = parts.before;
    for (size_t i = parts.object; i < loader->scene->object_count; i++) {
        const limn_object *object = loader->scene->objects[i];
        const double copies = fmax(copies_of(object), 1) * (double)repeats;
        tally->copies += copies;
        tally->triangles += copies * (double)object->mesh->data.index_count / 3;
    }
    return limn_check_copies(loader, tally->copies) &&
           limn_within_limit(loader, tally->triangles, LIMN_MAX_TRIANGLES,
                             "triangles, counting every copy") &&
           limn_check_material_count(loader);
}
