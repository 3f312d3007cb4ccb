/* Every value of a document that a control can change, for comparing two loads of one scene. */
#include <math.h>

#include "binding.h"

static void list_stack(GPtrArray *layers, const limn_stack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        g_ptr_array_add(layers, stack->layers[i]);
}

/* In an order that two loads of it agree on. */
static GPtrArray *list_layers(const limn_document *document) {
    GPtrArray *layers = g_ptr_array_new();
    if (document->scene->fog)
        g_ptr_array_add(layers, document->scene->fog);
    if (document->scene->caustics)
        g_ptr_array_add(layers, document->scene->caustics);
    list_stack(layers, &document->scene->post);
    list_stack(layers, &document->scene->effects);
    const limn_material *distant[] = {document->scene->sky, document->scene->environment};
    for (size_t i = 0; i < G_N_ELEMENTS(distant); i++)
        if (distant[i])
            list_stack(layers, &distant[i]->effects);
    for (size_t i = 0; i < document->material_count; i++) {
        g_ptr_array_add(layers, document->materials[i]->base);
        list_stack(layers, &document->materials[i]->effects);
    }
    return layers;
}

void session_rewind(const session *s) {
    GPtrArray *layers = list_layers(s->document);
    for (guint i = 0; i < layers->len; i++)
        limn_layer_rewind(layers->pdata[i]);
    g_ptr_array_unref(layers);
}

static void list_params(GArray *slots, limn_layer *layer) {
    const limn_param *param;
    for (size_t i = 0; (param = limn_effect_param(limn_layer_effect(layer), i)); i++)
        if (!param->option && param->type != LIMN_SAMPLER && !limn_layer_is_animated(layer, param))
            g_array_append_vals(slots, &(slot){layer, param, NULL}, 1);
}

static void list_field(GArray *slots, const field *f, void *owner) {
    g_array_append_vals(slots, &(slot){NULL, &f->param, field_in(f, owner)}, 1);
}

static GArray *list_slots(const limn_document *document) {
    GArray *slots = g_array_new(FALSE, FALSE, sizeof(slot));
    GPtrArray *layers = list_layers(document);
    for (guint i = 0; i < layers->len; i++)
        list_params(slots, layers->pdata[i]);
    g_ptr_array_unref(layers);
    for (const field *f = scene_fields; f->param.name; f++) {
        if (f->subject == SUBJECT_LIGHT)
            for (size_t i = 0; i < document->scene->light_count; i++)
                list_field(slots, f, document->scene->lights[i]);
        else if (!field_is_angle(f))
            list_field(slots, f, document->scene);
    }
    return slots;
}

static const float *values_of(slot at) {
    return at.layer ? limn_layer_value(at.layer, at.param) : at.floats;
}

/* A colour is written as #rrggbb, and may read back a rounding error away. */
static bool is_near(float a, float b) {
    return fabsf(a - b) <= 1e-5F * fabsf(a);
}

static bool hold_alike(slot a, slot b) {
    bool same =
        !a.layer || limn_layer_is_given(a.layer, a.param) == limn_layer_is_given(b.layer, b.param);
    for (int i = 0; i < limn_type_size(a.param->type); i++)
        same = same && is_near(values_of(a)[i], values_of(b)[i]);
    return same;
}

bool documents_compare(const limn_document *live, const limn_document *fresh, const float *value,
                       GArray *differing) {
    GArray *ours = list_slots(live), *theirs = list_slots(fresh);
    bool is_alike = ours->len == theirs->len;
    for (guint i = 0; is_alike && i < ours->len; i++) {
        const slot a = g_array_index(ours, slot, i), b = g_array_index(theirs, slot, i);
        is_alike = !a.layer == !b.layer && strcmp(a.param->name, b.param->name) == 0;
        if (is_alike && !hold_alike(a, b) && (!value || is_near(*value, *values_of(b))))
            g_array_append_val(differing, a);
    }
    g_array_unref(ours);
    g_array_unref(theirs);
    return is_alike;
}
