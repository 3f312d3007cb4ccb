/* Reads numbers, switches, words and colours out of a YAML tree. */
#include <stdlib.h>

#include "base/math.h"
#include "base/text.h"
#include "base/yaml.h"

ptrdiff_t limn_yaml_find(const limn_yaml *map, const char *key) {
    for (size_t i = 0; map && map->kind == LIMN_YAML_MAP && i < map->count; i++)
        if (map->keys[i]->text[0] == key[0] && strcmp(map->keys[i]->text, key) == 0)
            return (ptrdiff_t)i;
    return -1;
}

const limn_yaml *limn_yaml_get(const limn_yaml *map, const char *key) {
    const ptrdiff_t index = limn_yaml_find(map, key);
    return index < 0 ? NULL : map->items[index];
}

bool limn_yaml_is(const limn_yaml *node, const char *text) {
    return node && node->kind == LIMN_YAML_SCALAR && strcmp(node->text, text) == 0;
}

bool limn_yaml_expected(const limn_yaml *node, const char *name, const char *what,
                        limn_error *error) {
    if (node->kind == LIMN_YAML_SCALAR)
        return limn_fail_at(error, node->place, "'%s' must be %s, not '%.80s'", name, what,
                            node->text);
    if (node->kind == LIMN_YAML_LIST)
        return limn_fail_at(error, node->place, "'%s' must be %s, not a list of %zu", name, what,
                            node->count);
    return limn_fail_at(error, node->place, "'%s' must be %s, not %s", name, what,
                        node->kind == LIMN_YAML_MAP ? "a mapping" : "empty");
}

bool limn_yaml_number(const limn_yaml *node, const char *name, double *value, limn_error *error) {
    const char *end = limn_parse_number(node->text, value);
    return (end && !*end && fabs(*value) <= FLT_MAX) ||
           limn_yaml_expected(node, name, "a number", error);
}

bool limn_yaml_bool(const limn_yaml *node, const char *name, bool *value, limn_error *error) {
    static const char *const words[] = {"false", "true", "off", "on", "no", "yes"};
    for (size_t i = 0; i < LIMN_COUNT(words); i++) {
        if (limn_same_word(node->text, words[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return limn_yaml_expected(node, name, "true or false", error);
}

bool limn_yaml_choice(const limn_yaml *node, const char *name, const char *const *words, int *index,
                      limn_error *error) {
    if (node->kind != LIMN_YAML_SCALAR)
        return limn_yaml_expected(node, name, "a word", error);
    const int found = limn_find_word(words, node->text);
    if (found >= 0) {
        *index = found;
        return true;
    }
    limn_error choices;
    limn_error_choices(&choices, words, node->text);
    return limn_fail_at(error, node->place, "%s: %s", name, choices.message);
}

bool limn_yaml_floats(const limn_yaml *node, const char *name, float *values, size_t count,
                      limn_error *error) {
    static const char *const wanted[] = {"", "a number", "a list of 2 numbers",
                                         "a list of 3 numbers", "a list of 4 numbers"};
    const bool listed = node->kind == LIMN_YAML_LIST && node->count == count;
    for (size_t i = 0; i < count; i++) {
        double value = 0;
        if (!limn_yaml_number(listed ? node->items[i] : node, name, &value, error))
            return !listed && count < LIMN_COUNT(wanted) &&
                   limn_yaml_expected(node, name, wanted[count], error);
        values[i] = (float)value;
    }
    return true;
}

static bool read_hex_color(const char *digits, limn_vec4 color) {
    const size_t length = strlen(digits), width = length == 3 ? 1 : 2;
    if ((length != 3 && length != 6 && length != 8) ||
        strspn(digits, "0123456789abcdefABCDEF") != length)
        return false;
    for (size_t i = 0; i < length / width; i++) {
        const char pair[] = {digits[i * width], digits[i * width + width - 1], '\0'};
        const float level = (float)strtol(pair, NULL, 16) / 255;
        color[i] = i < 3 ? limn_srgb_decode(level) : level;
    }
    return true;
}

bool limn_yaml_color(const limn_yaml *node, const char *name, limn_vec4 color, limn_error *error) {
    color[3] = 1;
    const bool ok = node->text[0] == '#'
                        ? read_hex_color(node->text + 1, color)
                        : limn_yaml_floats(node, name, color, node->count == 4 ? 4 : 3, NULL);
    return ok || limn_yaml_expected(node, name, "a colour, as \"#rrggbb\" or [r, g, b]", error);
}
