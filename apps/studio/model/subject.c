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

static limn_edit_value value_under(session *s, const char *owner, const char *key) {
    return limn_edit_get(s->edit, brief_path(s, owner, key));
}

const char *subject_origin(session *s, subject what) {
    const char *key = subject_material(s, what) ? subject_key(s, what) : NULL;
    return key ? value_under(s, key, "from").text : "";
}

bool subject_may_be_shared(session *s, subject what) {
    const limn_material *material = subject_material(s, what);
    if (what.kind == SUBJECT_SKY || session_may_have_aliases(s))
        return true;
    if (!material)
        return false;
    /* An object's effects are on all of a model's materials. */
    if (!g_str_has_prefix(subject_key(s, what), "materials."))
        return strstr(subject_key(s, what), ".materials.") && material->effects.count > 0;
    /* An object that adds to a named material draws a copy, with a number after that name. */
    for (size_t i = 0; i < s->document->material_count; i++)
        if (i != what.index && g_str_has_prefix(s->document->materials[i]->name, material->name))
            return true;
    return strstr(s->text, "from") != NULL;
}

const char *subject_kind_title(subject_kind kind) {
    static const char *const titles[] = {
        [SUBJECT_SUN] = "Sun",    [SUBJECT_SKY] = "Sky",           [SUBJECT_WIND] = "Wind",
        [SUBJECT_FOG] = "Fog",    [SUBJECT_CAUSTICS] = "Caustics", [SUBJECT_PICTURE] = "Picture",
        [SUBJECT_EFFECTS] = "All"};
    return titles[kind];
}

const char *subject_title(session *s, subject what) {
    static const char *const naming_keys[] = {"name", "shape", "model", "map", "preset"};
    if (what.kind != SUBJECT_MATERIAL)
        return what.kind == SUBJECT_LIGHT ? brief(s, "Light %zu", what.index + 1)
                                          : subject_kind_title(what.kind);
    const char *key = subject_key(s, what);
    if (!key || g_str_has_prefix(key, "materials.") || !g_str_has_suffix(key, ".material") ||
        strstr(key, ".materials.") || *value_under(s, key, "preset").text)
        return subject_material(s, what)->name;
    const char *object = brief(s, "%.*s", (int)(strrchr(key, '.') - key), key);
    for (size_t i = 0; i < G_N_ELEMENTS(naming_keys); i++)
        if (*value_under(s, object, naming_keys[i]).text)
            return value_under(s, object, naming_keys[i]).text;
    return "particles";
}

static subject find_material(const session *s, const limn_material *material) {
    subject what = {SUBJECT_MATERIAL, 0};
    while (subject_material(s, what) && subject_material(s, what) != material)
        what.index++;
    return what;
}

subject subject_of_object(session *s, const limn_object *object) {
    const limn_scene *scene = s->document->scene;
    const subject own = find_material(s, object->material);
    const char *from = s->edit ? subject_origin(s, own) : "";
    const limn_material *origin = *from ? limn_document_material(s->document, from, NULL) : NULL;
    if (!origin || g_str_has_prefix(subject_key(s, own), "materials."))
        return own;
    for (size_t i = 0; i < scene->object_count; i++)
        if (scene->objects[i]->material == origin)
            return own;
    for (subject other = {SUBJECT_MATERIAL, 0}; subject_material(s, other); other.index++)
        if (other.index != own.index && strcmp(subject_origin(s, other), from) == 0)
            return own;
    return find_material(s, origin);
}

/* By `from`, or as the numbered copy that an object draws when it adds to a named material. */
static bool is_made_from(session *s, subject what, const limn_material *origin) {
    const limn_material *material = subject_material(s, what);
    const char *number = strrchr(material->name, '_');
    const bool is_copy = number && g_ascii_isdigit(number[1]) &&
                         strcmp(material->name, brief(s, "%s%s", origin->name, number)) == 0;
    return is_copy || strcmp(subject_origin(s, what), origin->name) == 0;
}

/* A material is listed after the one that it is made from. */
const limn_object *subject_drawn_object(session *s, subject what) {
    const limn_scene *scene = s->document->scene;
    const limn_material *material = subject_material(s, what);
    for (size_t i = 0; i < scene->object_count; i++)
        if (!material || scene->objects[i]->material == material)
            return scene->objects[i];
    for (subject other = {SUBJECT_MATERIAL, 0}; material && s->edit && subject_material(s, other);
         other.index++) {
        const bool is_heir = other.index > what.index && is_made_from(s, other, material);
        const limn_object *object = is_heir ? subject_drawn_object(s, other) : NULL;
        if (object)
            return object;
    }
    return NULL;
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
    if (document->scene->object_count > 0)
        return subject_of_object(s, document->scene->objects[0]);
    return (subject){document->material_count > 0 ? SUBJECT_MATERIAL : SUBJECT_SUN, 0};
}
