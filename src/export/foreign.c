#include "export/foreign.h"

#include <string.h>

#include "base/math.h"

static const char *raw_name(limn_exporter *exporter, const limn_uniform *uniform) {
    const char *name = limn_export_format(exporter, "%s_value", uniform->name);
    for (const limn_uniform *other = exporter->piece.uniforms; other; other = other->next)
        if (strcmp(other->name, name) == 0)
            return limn_export_format(exporter, "limn_raw_%s", uniform->name);
    return name;
}

const char *limn_declare_as_floats(limn_exporter *exporter, limn_text *out,
                                   const limn_uniform *uniform, bool padded) {
    const int size = limn_type_size(uniform->type);
    const bool pads = padded && (size == 2 || size == 3), casts = uniform->type < LIMN_FLOAT;
    const char *name = pads || casts ? raw_name(exporter, uniform) : uniform->name;
    limn_text_printf(out, "uniform %s %s; // %s\n",
                     limn_type_name(pads    ? LIMN_VEC4
                                    : casts ? LIMN_FLOAT
                                            : uniform->type),
                     name, limn_export_help(exporter, uniform));
    if (pads)
        limn_text_printf(out, "#define %s %s.%.*s\n", uniform->name, name, size, "xyz");
    else if (casts)
        limn_text_printf(out, "#define %s %s(%s)\n", uniform->name, limn_type_name(uniform->type),
                         name);
    return name;
}

void limn_export_check_slot(limn_exporter *exporter, const limn_uniform *uniform, size_t slot,
                            size_t slots) {
    if (slot < slots)
        return;
    /* An input belongs to no effect, so the last one with a texture is named. */
    const char *effect = uniform->group;
    for (const limn_uniform *u = exporter->piece.uniforms; u && !uniform->param; u = u->next)
        effect = u->file ? u->group : effect;
    limn_refuse(&exporter->make, (limn_place){0},
                "%s: %s cannot take '%s': a shader there holds only %zu textures",
                exporter->piece.title, exporter->backend->engine.name, effect, slots);
}

bool limn_export_is_new(limn_exporter *exporter, const char *file) {
    const bool is_new = !limn_table_get(&exporter->names, file);
    limn_export_take(exporter, file);
    return is_new;
}

void limn_export_flag_shell(limn_exporter *exporter) {
    limn_piece *piece = &exporter->piece;
    const limn_scene *scene = exporter->desc->scene;
    if (!piece->object || piece->look.liquid == LIMN_ON || piece->look.blend >= LIMN_BLEND_ALPHA ||
        !limn_composition_has(&exporter->composition, "calls.limn_scene_color"))
        return;
    const limn_box shell = limn_object_bounds(scene, piece->object, 0);
    for (size_t i = 0; i < scene->object_count; i++) {
        if (limn_material_look(scene->objects[i]->material).blend < LIMN_BLEND_ALPHA)
            continue;
        const limn_box box = limn_object_bounds(scene, scene->objects[i], 0);
        bool is_inside = true;
        for (int axis = 0; axis < 3; axis++) {
            const float middle = (box.min[axis] + box.max[axis]) / 2;
            is_inside &= middle > shell.min[axis] && middle < shell.max[axis];
        }
        if (is_inside) {
            limn_export_flag(exporter, "shell");
            return;
        }
    }
}
