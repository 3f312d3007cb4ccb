#include "subject.h"

limn_material *subject_material(const session *s, subject what) {
    const bool exists = what.kind == SUBJECT_MATERIAL && what.index < s->document->material_count;
    return exists ? s->document->materials[what.index] : NULL;
}

limn_light *subject_light(const session *s, subject what) {
    const limn_scene *scene = s->document->scene;
    const bool exists = what.kind == SUBJECT_LIGHT && what.index < scene->light_count;
    return exists ? scene->lights[what.index] : NULL;
}

limn_stack *subject_stack(const session *s, subject what) {
    limn_material *material = subject_material(s, what);
    if (material)
        return &material->effects;
    if (what.kind == SUBJECT_EFFECTS)
        return &s->document->scene->effects;
    return what.kind == SUBJECT_PICTURE ? &s->document->scene->post : NULL;
}

/* A panorama has no values to tune. */
static limn_layer *sky_layer(const limn_material *sky) {
    limn_layer *first = sky && sky->effects.count > 0 ? sky->effects.layers[0] : NULL;
    return first && strcmp(layer_name(first), "sky") == 0 ? first : NULL;
}

limn_layer *subject_layer(const session *s, subject what, int layer) {
    const limn_stack *stack = subject_stack(s, what);
    const limn_material *material = subject_material(s, what);
    if (layer != OWN_LAYER)
        return stack && (size_t)layer < stack->count ? stack->layers[layer] : NULL;
    if (material)
        return material->base;
    if (what.kind == SUBJECT_SKY)
        return sky_layer(s->document->scene->sky);
    if (what.kind == SUBJECT_FOG)
        return s->document->scene->fog;
    return what.kind == SUBJECT_CAUSTICS ? s->document->scene->caustics : NULL;
}

const char *subject_key(session *s, subject what) {
    static const char *const keys[] = {
        [SUBJECT_SUN] = "sun", [SUBJECT_SKY] = "sky",           [SUBJECT_WIND] = "wind",
        [SUBJECT_FOG] = "fog", [SUBJECT_CAUSTICS] = "caustics", [SUBJECT_EFFECTS] = "",
        [SUBJECT_PICTURE] = ""};
    const void *thing = subject_material(s, what);
    thing = thing ? thing : subject_light(s, what);
    const char *key = thing ? limn_document_key(s->document, thing) : keys[what.kind];
    return key ? brief(s, "%s", key) : NULL;
}

const char *layer_name(const limn_layer *layer) {
    return limn_effect_name(limn_layer_effect(layer));
}

subject subject_find(session *s, subject what, const char *key) {
    const limn_document *document = s->document;
    const bool is_material = what.kind == SUBJECT_MATERIAL;
    for (size_t i = 0; is_material && key && i < document->material_count; i++)
        if (g_strcmp0(limn_document_key(document, document->materials[i]), key) == 0)
            return (subject){SUBJECT_MATERIAL, i};
    if (is_material ? subject_material(s, what) != NULL
                    : what.kind != SUBJECT_LIGHT || subject_light(s, what))
        return what;
    for (size_t i = 0; document->scene->object_count > 0 && i < document->material_count; i++)
        if (document->materials[i] == document->scene->objects[0]->material)
            return (subject){SUBJECT_MATERIAL, i};
    return (subject){document->material_count > 0 ? SUBJECT_MATERIAL : SUBJECT_SUN, 0};
}
