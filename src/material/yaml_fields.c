/* Reads a mapping into a struct, by a table of its keys. */
#include <math.h>
#include <string.h>

#include "material/yaml.h"

enum { MOST_PROBLEMS = 100 };

bool limn_reader_carry_on(limn_reader *reader) {
    if (!reader->keep_going)
        return false;
    /* An empty message stands for a problem that was reported when it was first met. */
    if (!reader->error->message[0])
        return true;
    if (reader->problem_count++ == 0)
        reader->first_problem = *reader->error;
    else if (strcmp(reader->error->message, reader->first_problem.message) != 0)
        limn_warn(reader->log, "%s", reader->error->message);
    if (reader->problem_count == MOST_PROBLEMS) {
        limn_warn(reader->log, "stopping after %d problems", MOST_PROBLEMS);
        reader->keep_going = false;
    }
    return reader->keep_going;
}

void *limn_reader_alloc(limn_reader *reader, size_t count, size_t size) {
    void *memory = limn_arena_alloc(&reader->arena, count, size);
    if (!memory)
        limn_fail_memory(reader->error);
    return memory;
}

bool limn_is_off(const limn_yaml *node) {
    bool on = true;
    return limn_yaml_is(node, "none") || (node && limn_yaml_bool(node, "", &on, NULL) && !on);
}

static const limn_field *find_field(const limn_field *fields, const char *name, size_t *offset) {
    for (const limn_field *field = fields; field->name; field++) {
        const limn_field *found = NULL;
        if (field->type == LIMN_FIELD_INLINE)
            found = find_field(field->fields, name, offset);
        else if (field->name[0] == name[0] && strcmp(field->name, name) == 0)
            found = field;
        if (found) {
            *offset += field->offset;
            return found;
        }
    }
    return NULL;
}

const limn_field *limn_find_field(const limn_field *fields, const char *name) {
    size_t offset = 0;
    return find_field(fields, name, &offset);
}

static void offer_fields(limn_nearest *nearest, const limn_field *fields) {
    for (const limn_field *field = fields; field->name; field++) {
        if (field->type == LIMN_FIELD_INLINE)
            offer_fields(nearest, field->fields);
        else
            limn_nearest_offer(nearest, field->name);
    }
}

static bool check_range(const limn_field *field, const limn_yaml *node, double value,
                        limn_error *error) {
    /* Compared as floats, so that a value of 0.1 is within a bound of 0.1. */
    if (field->min == field->max || ((float)value >= (float)field->min && value <= field->max))
        return true;
    if (field->max == LIMN_FAR && value < field->min)
        return limn_fail_at(error, node->place, "'%s' must be at least %s, not %s", field->name,
                            limn_number(field->min).text, limn_number(value).text);
    return limn_fail_at(error, node->place, "'%s' must be from %s to %s, not %s", field->name,
                        limn_number(field->min).text, limn_number(field->max).text,
                        limn_number(value).text);
}

static bool read_floats(const limn_field *field, const limn_yaml *node, size_t count, void *out,
                        limn_error *error) {
    limn_vec4 values;
    if (!limn_yaml_floats(node, field->name, values, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!check_range(field, node, values[i], error))
            return false;
    memcpy(out, values, count * sizeof *values);
    return true;
}

static bool read_double(const limn_field *field, const limn_yaml *node, double *out,
                        limn_error *error) {
    double value;
    if (!limn_yaml_number(node, field->name, &value, error) ||
        !check_range(field, node, value, error))
        return false;
    *out = value;
    return true;
}

static bool read_int(const limn_field *field, const limn_yaml *node, int *out, limn_error *error) {
    double value;
    if (!read_double(field, node, &value, error))
        return false;
    if (value != floor(value) || fabs(value) > INT32_MAX)
        return limn_yaml_expected(node, field->name, "a whole number", error);
    *out = (int)value;
    return true;
}

static bool read_color(const limn_field *field, const limn_yaml *node, size_t count, void *out,
                       limn_error *error) {
    limn_vec4 color;
    if (!limn_yaml_color(node, field->name, color, error))
        return false;
    if (color[0] < 0 || color[1] < 0 || color[2] < 0 || color[3] < 0 || color[3] > 1)
        return limn_fail_at(error, node->place,
                            "'%s' must have no negative part, and an alpha of at most 1",
                            field->name);
    memcpy(out, color, count * sizeof *color);
    return true;
}

static bool read_field(limn_reader *reader, const limn_field *field, const limn_yaml *node,
                       void *out) {
    limn_error *error = reader->error;
    switch (field->type) {
    case LIMN_FIELD_FLOAT:
    case LIMN_FIELD_VEC2:
    case LIMN_FIELD_VEC3:
        return read_floats(field, node, field->type - LIMN_FIELD_FLOAT + 1U, out, error);
    case LIMN_FIELD_DOUBLE:
        return read_double(field, node, out, error);
    case LIMN_FIELD_INT:
        return read_int(field, node, out, error);
    case LIMN_FIELD_INT2:
        if (node->kind == LIMN_YAML_SCALAR)
            return read_int(field, node, out, error) &&
                   read_int(field, node, (int *)out + 1, error);
        if (node->kind != LIMN_YAML_LIST || node->count != 2)
            return limn_yaml_expected(node, field->name, "a list of 2 whole numbers", error);
        return read_int(field, node->items[0], out, error) &&
               read_int(field, node->items[1], (int *)out + 1, error);
    case LIMN_FIELD_BOOL:
        return limn_yaml_bool(node, field->name, out, error);
    case LIMN_FIELD_RGB:
    case LIMN_FIELD_RGBA:
        return read_color(field, node, field->type == LIMN_FIELD_RGB ? 3 : 4, out, error);
    case LIMN_FIELD_CHOICE:
        return limn_yaml_choice(node, field->name, field->choices, out, error);
    case LIMN_FIELD_GROUP:
        return limn_read_fields(reader, node, field->name, field->fields, out);
    default:
        if (field->type == LIMN_FIELD_TEXT &&
            !limn_expect(reader, node, LIMN_YAML_SCALAR, field->name, "text"))
            return false;
        *(const limn_yaml **)out = node->kind == LIMN_YAML_NULL ? NULL : node;
        return true;
    }
}

static bool read_pair(limn_reader *reader, const limn_yaml *key, const limn_yaml *value,
                      const char *what, const limn_field *fields, char *out) {
    size_t offset = 0;
    const limn_field *field = find_field(fields, key->text, &offset);
    if (field)
        return read_field(reader, field, value, out + offset);
    /* A place to keep anchors. */
    if (limn_starts_with(key->text, "x-"))
        return true;
    limn_nearest nearest = {.wrong = key->text};
    offer_fields(&nearest, fields);
    return limn_fail_at(reader->error, key->place, "unknown key '%.80s' in %s%s", key->text, what,
                        limn_nearest_hint(&nearest));
}

bool limn_read_fields(limn_reader *reader, const limn_yaml *map, const char *what,
                      const limn_field *fields, void *out) {
    if (map->kind == LIMN_YAML_NULL)
        return true;
    const bool is_list = map->kind == LIMN_YAML_LIST;
    if (map->kind != LIMN_YAML_MAP)
        return limn_fail_at(reader->error, map->place,
                            "%s must be a mapping of keys to values, not %s%.80s%s", what,
                            is_list ? "a list" : "'", map->text, is_list ? "" : "'");
    for (size_t i = 0; i < map->count; i++)
        if (!read_pair(reader, map->keys[i], map->items[i], what, fields, out) &&
            !limn_reader_carry_on(reader))
            return false;
    return true;
}
