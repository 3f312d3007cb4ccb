#include "binding.h"

#include <math.h>

#define DEGREES (180 / G_PI)
#define MAP_SUFFIX "_map"
/* With no tone map, an exposure of exactly 1 is drawn by other shaders than any other is. */
#define ALMOST_ONE 1.001F

float srgb_from_linear(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

float linear_from_srgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

float tidy_number(double value, double finest) {
    const double step = pow(10, floor(log10(fmax(fabs(value) / 100, finest))));
    return (float)(round(value / step) * step + 0.0);
}

const char *brief_numbers(session *s, const float *values, int count) {
    GString *text = g_string_new(count > 1 ? "[" : "");
    for (int i = 0; i < count; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        for (int precision = 6; precision <= 9; precision++) {
            const char format[] = {'%', '.', (char)('0' + precision), 'g', '\0'};
            g_ascii_formatd(digits, sizeof digits, format, values[i] + 0.0F);
            if ((float)g_ascii_strtod(digits, NULL) == values[i])
                break;
        }
        g_string_append_printf(text, "%s%s", i ? ", " : "", digits);
    }
    g_string_append(text, count > 1 ? "]" : "");
    return brief_take(s, g_string_free(text, FALSE));
}

/* "#rrggbb" if that is the same colour; otherwise linear numbers. */
static const char *color_text(session *s, const float *color, int count) {
    const char *hex = "";
    for (int i = 0; i < count - (count == 4 && color[3] == 1); i++) {
        const float level = 255 * (i < 3 ? srgb_from_linear(color[i]) : color[i]);
        if (level < 0 || level > 255.01F || fabsf(level - roundf(level)) > 0.01F)
            return brief_numbers(s, color, count);
        hex = brief(s, "%s%02x", hex, (unsigned)roundf(level));
    }
    return brief(s, "\"#%s\"", hex);
}

static const char *value_text(session *s, const limn_param *param, const float *value) {
    if (param->choices)
        return brief_quote(s, param->choices[(size_t)value[0]]);
    if (param->type == LIMN_BOOL)
        return value[0] != 0 ? "true" : "false";
    return (param->color ? color_text : brief_numbers)(s, value, limn_type_size(param->type));
}

static float *field_values(const binding *b) {
    void *owner = subject_light(b->s, b->what);
    owner = b->what.kind == SUBJECT_LIGHT ? owner : b->s->document->scene;
    return owner ? field_in(b->field, owner) : NULL;
}

static bool is_angle(const binding *b) {
    return b->field && field_is_angle(b->field);
}

static const limn_param *find_param(const limn_layer *layer, const char *name) {
    return layer ? limn_effect_find_param(limn_layer_effect(layer), name, NULL) : NULL;
}

void binding_get(const binding *b, limn_vec4 value) {
    const limn_layer *layer = subject_layer(b->s, b->what, b->layer);
    const limn_param *param = b->field ? NULL : find_param(layer, b->param->name);
    const float *v = b->field ? field_values(b) : param ? limn_layer_value(layer, param) : NULL;
    memset(value, 0, sizeof(limn_vec4));
    if (!v)
        return;
    if (!is_angle(b))
        memcpy(value, v, sizeof *v * (size_t)limn_type_size(b->param->type));
    else if (b->field->form == FIELD_AZIMUTH)
        value[0] = roundf(atan2f(v[2], v[0]) * DEGREES);
    else
        value[0] = roundf(atan2f(-v[1], hypotf(v[0], v[2])) * DEGREES);
}

static bool holds_picture(session *s, const char *key) {
    const char *text = limn_edit_get(s->edit, key).text;
    char *rest;
    g_ascii_strtod(text, &rest);
    return (*rest && *text != '#' && strpbrk(text, "./\\:")) ||
           limn_edit_get(s->edit, brief_path(s, key, "file")).kind != LIMN_EDIT_NONE;
}

/* A picture may be written under its name without "_map", as in `albedo: lava.png`. */
static const char *value_key(const binding *b) {
    session *s = b->s;
    const char *name = is_angle(b) ? "direction" : b->param->name;
    const char *owner =
        b->field && b->field->form == FIELD_TOP_LEVEL ? "" : layer_key(s, b->what, b->layer);
    const char *key = brief_path(s, owner, name);
    if (!g_str_has_suffix(key, MAP_SUFFIX))
        return key;
    const char *stem = brief(s, "%.*s", (int)(strlen(key) - strlen(MAP_SUFFIX)), key);
    return holds_picture(s, stem) ? stem : key;
}

bool binding_is_written(const binding *b) {
    const char *key = value_key(b);
    return limn_edit_get(b->s->edit, key).kind != LIMN_EDIT_NONE &&
           (b->param->type == LIMN_SAMPLER || !holds_picture(b->s, key));
}

bool binding_is_animated(const binding *b) {
    const limn_layer *layer = b->field ? NULL : subject_layer(b->s, b->what, b->layer);
    const limn_param *param = find_param(layer, b->param->name);
    return param && limn_layer_is_animated(layer, param);
}

bool keep_default_lighting(session *s) {
    static const char *const keys[] = {"sun", "ambient", "lights", "environment", "default_rig"};
    /* A map or model may bring its own light instead. */
    if (s->document->scene->sun.intensity == 0 || !s->document->scene->environment)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (limn_edit_get(s->edit, keys[i]).kind != LIMN_EDIT_NONE)
            return true;
    return limn_edit_set(s->edit, "default_rig", "true", &s->problem);
}

static void turn(float *direction, field_form form, float degrees) {
    const double azimuth =
        form == FIELD_AZIMUTH ? degrees / DEGREES : atan2f(direction[2], direction[0]);
    const double elevation = form == FIELD_ELEVATION
                                 ? degrees / DEGREES
                                 : atan2f(-direction[1], hypotf(direction[0], direction[2]));
    direction[0] = tidy_number(cos(elevation) * cos(azimuth), 1e-3);
    direction[1] = tidy_number(-sin(elevation), 1e-3);
    direction[2] = tidy_number(cos(elevation) * sin(azimuth), 1e-3);
}

/* As the loader would: one number fills a vector, and three leave a colour opaque. */
static bool set_slot(session *s, slot to, const float *value, int count) {
    const int size = limn_type_size(to.param->type);
    if (to.layer)
        return limn_layer_set(to.layer, to.param->name, value, (size_t)MIN(count, size),
                              &s->problem);
    for (int i = 0; i < size; i++)
        to.floats[i] = value[i < count ? i : 0];
    return true;
}

/* Passes a key's new value on to what shares its line, and makes again what is baked from it. */
static bool spread(const binding *b, const float *value, int count) {
    session *s = b->s;
    const GArray *followers =
        subject_may_be_shared(s, b->what) ? session_followers(s, value_key(b), value) : NULL;
    bool is_baked = b->param->baked;
    for (guint i = 0; followers && i < followers->len; i++) {
        const slot follower = g_array_index(followers, slot, i);
        is_baked |= follower.param->baked;
        if (!set_slot(s, follower, value, count))
            return false;
    }
    return !is_baked || s->host.prepare(s->host.user, s->document->scene, &s->problem);
}

static bool set_field(const binding *b, const float *value) {
    session *s = b->s;
    float *values = field_values(b);
    const bool is_sun = b->what.kind == SUBJECT_SUN;
    if (!values || (is_sun && !keep_default_lighting(s)))
        return false;
    if (!is_angle(b))
        memcpy(values, value, sizeof *value * (size_t)limn_type_size(b->param->type));
    else
        turn(values, b->field->form, value[0]);
    if (binding_has_switch(b) && *values == 1)
        *values = ALMOST_ONE;
    const char *text = !is_angle(b) ? value_text(s, b->param, values) : brief_numbers(s, values, 3);
    return limn_edit_set(s->edit, value_key(b), text, &s->problem) &&
           (is_angle(b) || spread(b, values, limn_type_size(b->param->type)));
}

static bool write_param(const binding *b, const float *value) {
    session *s = b->s;
    const char *key = value_key(b);
    return (!holds_picture(s, key) ||
            limn_edit_rename(s->edit, key, brief(s, "%s" MAP_SUFFIX, b->param->name),
                             &s->problem)) &&
           limn_edit_set(s->edit, key, value_text(s, b->param, value), &s->problem);
}

static bool set_uniform(const binding *b, const float *value) {
    const slot own = {subject_layer(b->s, b->what, b->layer), b->param, NULL};
    const int count = limn_type_size(b->param->type);
    return own.layer && set_slot(b->s, own, value, count) && write_param(b, value) &&
           spread(b, value, count);
}

void binding_set(const binding *b, const limn_vec4 value) {
    session *s = b->s;
    if (!s->edit)
        return;
    if (b->param->option)
        session_commit(s, write_param(b, value), SESSION_VALUES);
    else
        session_commit_live(s, (b->field ? set_field : set_uniform)(b, value), value_key(b));
}

bool binding_has_switch(const binding *b) {
    if (!b->field)
        return b->param->is_switch;
    return b->field->offset == offsetof(limn_scene, exposure) && b->what.kind == SUBJECT_PICTURE &&
           b->s->document->scene->tonemap == LIMN_TONEMAP_NONE;
}

bool binding_is_given(const binding *b) {
    if (b->field)
        return !binding_has_switch(b) || *field_values(b) != 1;
    const limn_layer *layer = subject_layer(b->s, b->what, b->layer);
    const limn_param *param = find_param(layer, b->param->name);
    return param && (!param->optional || limn_layer_is_given(layer, param));
}

void binding_switch(const binding *b, bool is_on) {
    session *s = b->s;
    limn_vec4 value;
    binding_get(b, value);
    if (!s->edit)
        return;
    if (is_on) {
        session_commit(s, (b->field ? set_field : write_param)(b, value), SESSION_STRUCTURE);
        return;
    }
    binding_reset(b);
    /* The value came from a preset or a model. */
    if (binding_is_given(b))
        session_commit(s, limn_edit_set(s->edit, value_key(b), "none", &s->problem),
                       SESSION_STRUCTURE);
}

void binding_set_picture(const binding *b, const char *picture) {
    session *s = b->s;
    if (!s->edit)
        return;
    const char *key = value_key(b);
    if (limn_edit_get(s->edit, key).kind == LIMN_EDIT_MAP && strcmp(picture, "none") != 0)
        key = brief_path(s, key, "file");
    session_commit(s, limn_edit_set(s->edit, key, picture, &s->problem), SESSION_STRUCTURE);
}

void binding_reset(const binding *b) {
    if (b->s->edit && binding_is_written(b))
        session_commit(b->s, layer_unset(b->s, b->what, b->layer, value_key(b)), SESSION_STRUCTURE);
}
