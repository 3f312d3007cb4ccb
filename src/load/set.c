/* Changes to a scene's tree from the command line. What aliases share is copied, not changed. */
#include <stdlib.h>

#include "load/loader.h"

typedef struct setter {
    limn_reader *reader;
    const limn_yaml *value;
} setter;

static limn_yaml *make_node(const setter *set, limn_yaml_kind kind, const char *text,
                            size_t length) {
    limn_yaml *node = limn_reader_alloc(set->reader, 1, sizeof *node);
    char *copy = node ? limn_reader_alloc(set->reader, length + 1, 1) : NULL;
    if (!copy)
        return NULL;
    *node = (limn_yaml){.kind = kind,
                        .amends = true,
                        .place = set->value->place,
                        .text = memcpy(copy, text, length)};
    return node;
}

/* A copy of a list or mapping with one child replaced, or added if `index` is its count. */
static const limn_yaml *with_child(const setter *set, const limn_yaml *node, size_t index,
                                   const limn_yaml *key, const limn_yaml *child) {
    if (!node || !child || (node->kind == LIMN_YAML_MAP && !key))
        return NULL;
    limn_yaml *copy = limn_reader_alloc(set->reader, 1, sizeof *copy);
    const limn_yaml **items = limn_reader_alloc(set->reader, node->count * 2 + 2, sizeof *items);
    if (!copy || !items)
        return NULL;
    *copy = *node;
    copy->count += index == node->count;
    copy->items = items;
    copy->keys = node->kind == LIMN_YAML_MAP ? items + copy->count : NULL;
    for (size_t i = 0; i < copy->count; i++) {
        items[i] = i == index ? child : node->items[i];
        if (copy->keys)
            copy->keys[i] = i < node->count ? node->keys[i] : key;
    }
    return copy;
}

/* Expands a short form into its mapping, so that a path can continue inside it. */
static const limn_yaml *spell_out(const setter *set, const limn_yaml *node, const char *under) {
    static const char *const short_forms[][2] = {
        {"material", "from"}, {"flicker", "kind"}, {"environment", "file"}};
    limn_yaml *empty = make_node(set, LIMN_YAML_MAP, "", 0);
    bool is_switch;
    if (!empty || !node || node->kind == LIMN_YAML_NULL ||
        limn_yaml_bool(node, "", &is_switch, NULL))
        return empty;
    empty->amends = false;
    /* A list's entry, such as "bloom", is the name of an effect. */
    if (!under)
        return with_child(set, empty, 0, node, make_node(set, LIMN_YAML_NULL, "", 0));
    const char *key = "file";
    for (size_t i = 0; i < LIMN_COUNT(short_forms); i++)
        if (strcmp(under, short_forms[i][0]) == 0)
            key = short_forms[i][1];
    return with_child(set, empty, 0, make_node(set, LIMN_YAML_SCALAR, key, strlen(key)), node);
}

static const limn_yaml *set_within(const setter *set, const limn_yaml *node, const char *under,
                                   const char *path);

/* `rest` is the path after this step: "" or ".more". */
static const limn_yaml *set_rest(const setter *set, const limn_yaml *node, const char *under,
                                 const char *rest) {
    return *rest ? set_within(set, node, under, rest + 1) : set->value;
}

static bool read_index(const char *step, size_t *index) {
    const char *axis = step[0] && !step[1] ? strchr("xyzw", step[0]) : NULL;
    if (axis)
        *index = *axis == 'w' ? 3 : (size_t)(*axis - 'x');
    else
        *index = strtoul(step, NULL, 10);
    return axis || strspn(step, "0123456789") == strlen(step);
}

static const limn_yaml *set_in_list(const setter *set, const limn_yaml *list, const char *under,
                                    const limn_yaml *step, const char *rest) {
    size_t index;
    if (read_index(step->text, &index)) {
        if (index < list->count && list->items)
            return with_child(set, list, index, NULL,
                              set_rest(set, list->items[index], NULL, rest));
        if (index == list->count)
            return with_child(set, list, index, NULL, set_rest(set, NULL, NULL, rest));
        limn_fail_at(set->reader->error, step->place,
                     "'%s' has %zu entries, counted from 0, so there is no entry %s", under,
                     list->count, step->text);
        return NULL;
    }
    /* An effect may come from a preset, so its change is made once the stack has been read. */
    if (strcmp(under, "effects") == 0 || strcmp(under, "post") == 0) {
        const limn_yaml *change = with_child(set, make_node(set, LIMN_YAML_MAP, "", 0), 0, step,
                                             set_rest(set, NULL, step->text, rest));
        return with_child(set, list, list->count, NULL, change);
    }
    limn_nearest nearest = {.wrong = step->text};
    for (size_t i = 0; i < list->count; i++) {
        const limn_yaml *name = limn_yaml_get(list->items[i], "name");
        if (limn_yaml_is(name, step->text))
            return with_child(set, list, i, NULL, set_rest(set, list->items[i], NULL, rest));
        if (name)
            limn_nearest_offer(&nearest, name->text);
    }
    limn_fail_at(set->reader->error, step->place, "no entry of '%s' has the name '%s'%s", under,
                 step->text, limn_nearest_hint(&nearest));
    return NULL;
}

/* A backslash keeps a dot in a name, and a material's may end in ".001" without one. */
static size_t step_length(const char *path, const char *under) {
    size_t length = 0;
    while (path[length] && path[length] != '.')
        length += path[length] == '\\' && path[length + 1] ? 2 : 1;
    const bool is_material = under && strcmp(under, "materials") == 0 && path[length];
    const size_t digits = is_material ? strspn(path + length + 1, "0123456789") : 0;
    return digits > 0 && strchr(".", path[length + 1 + digits]) ? length + 1 + digits : length;
}

static const limn_yaml *make_step(const setter *set, const char *path, size_t length) {
    limn_yaml *step = make_node(set, LIMN_YAML_SCALAR, path, length);
    char *name = step ? (char *)step->text : NULL;
    for (size_t i = 0; name && i <= length; i++) {
        i += path[i] == '\\' && i + 1 < length;
        *name++ = (char)(i < length ? path[i] : '\0');
    }
    return step;
}

static const limn_yaml *set_within(const setter *set, const limn_yaml *node, const char *under,
                                   const char *path) {
    const size_t length = step_length(path, under);
    const limn_yaml *step = make_step(set, path, length);
    if (!step)
        return NULL;
    const bool absent = !node || node->kind == LIMN_YAML_NULL;
    if (absent && strcmp(step->text, "0") == 0)
        node = make_node(set, LIMN_YAML_LIST, "", 0);
    else if (absent || node->kind == LIMN_YAML_SCALAR)
        node = spell_out(set, node, under);
    if (!node)
        return NULL;
    if (node->kind == LIMN_YAML_LIST)
        return set_in_list(set, node, under ? under : "the list", step, path + length);
    const limn_yaml *old = limn_yaml_get(node, step->text);
    const size_t index = old ? (size_t)limn_yaml_find(node, step->text) : node->count;
    return with_child(set, node, index, step, set_rest(set, old, step->text, path + length));
}

const limn_yaml *limn_set_path(limn_reader *reader, const limn_yaml *root, const char *path,
                               const limn_yaml *value) {
    return root && value ? set_within(&(setter){reader, value}, root, "the scene", path) : NULL;
}

static bool is_path(const char *path, size_t length) {
    int steps = 1;
    for (size_t i = 0; i < length; i++) {
        if (path[i] == '.' && (i == 0 || i + 1 == length || path[i + 1] == '.'))
            return false;
        steps += path[i] == '.';
    }
    return length > 0 && steps <= LIMN_YAML_MAX_DEPTH;
}

const limn_yaml *limn_set(limn_reader *reader, const limn_yaml *root, const char *prefix,
                          const char *assignment) {
    const size_t length = strcspn(assignment, "=");
    limn_text origin = {0}, path = {0}, value = {0};
    limn_text_printf(&origin, "--set %.200s", assignment);
    limn_text_printf(&path, "%s%.*s", prefix, (int)length, assignment);
    const char *text = assignment + length + (assignment[length] != '\0');
    /* The shell has taken a colour's quotes, and a whole value is never a comment. */
    if (text[0] == '#')
        limn_text_quote(&value, text);
    else
        limn_text_add(&value, text);
    const limn_yaml *changed = NULL;
    if (origin.failed || path.failed || value.failed)
        limn_fail_memory(reader->error);
    else if (!assignment[length] || !is_path(assignment, length))
        limn_fail_in(reader->error, origin.bytes, "write KEY=VALUE, as in fog.density=0.5");
    else
        changed = limn_set_path(reader, root, path.bytes,
                                limn_parse_argument(reader, origin.bytes, value.bytes));
    limn_text_free(&origin);
    limn_text_free(&path);
    limn_text_free(&value);
    return changed;
}
