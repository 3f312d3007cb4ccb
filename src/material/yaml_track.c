/* A parameter's value, and values that change with time. */
#include "base/math.h"
#include "material/yaml.h"

static bool read_components(const limn_yaml *node, const limn_param *param, limn_vec4 value,
                            limn_error *error) {
    if (param->choices) {
        int index = 0;
        const bool ok = limn_yaml_choice(node, param->name, param->choices, &index, error);
        value[0] = (float)index;
        return ok;
    }
    if (param->type == LIMN_BOOL) {
        bool on = limn_yaml_is(node, "1");
        const bool ok =
            on || limn_yaml_is(node, "0") || limn_yaml_bool(node, param->name, &on, error);
        value[0] = on;
        return ok;
    }
    if (param->color)
        return limn_yaml_color(node, param->name, value, error);
    const int size = limn_type_size(param->type);
    return limn_yaml_floats(node, param->name, value, size < 4 ? (size_t)size : 4, error) &&
           (param->type != LIMN_INT || value[0] == floorf(value[0]) ||
            limn_yaml_expected(node, param->name, "a whole number", error));
}

bool limn_read_value(limn_reader *reader, const limn_yaml *node, const limn_param *param,
                     limn_vec4 value) {
    memset(value, 0, sizeof(limn_vec4));
    if (!read_components(node, param, value, reader->error))
        return false;
    for (int i = 0; param->ranged && i < limn_type_size(param->type) && i < 4; i++)
        if (value[i] < param->min || value[i] > param->max)
            return limn_fail_at(reader->error, node->place, "'%s' must be from %s to %s, not %s",
                                param->name, limn_number(param->min).text,
                                limn_number(param->max).text, limn_number(value[i]).text);
    return true;
}

static bool is_keyed_by_time(const limn_yaml *node) {
    double time;
    return node->kind == LIMN_YAML_MAP && node->count > 0 &&
           limn_yaml_number(node->keys[0], "", &time, NULL);
}

bool limn_is_timed(const limn_yaml *node) {
    if (node->kind == LIMN_YAML_LIST)
        return node->count > 0 && node->items[0]->count > 0;
    return is_keyed_by_time(node) || limn_yaml_get(node, "keys");
}

typedef struct timed_entry {
    const limn_yaml *time, *value, *position, *look_at;
} timed_entry;

static const limn_field timed_entry_fields[] = {
    LIMN_FIELD(NODE, timed_entry, time, "Seconds."),
    LIMN_FIELD(NODE, timed_entry, value, "The value at that time."),
    LIMN_FIELD(NODE, timed_entry, position, "The value, on a path."),
    LIMN_FIELD(NODE, timed_entry, look_at, "What a camera on the path looks at."),
    {0}};

/* Finds the time and value of the index'th key. `rest` is room for the tail of a row. */
static bool split_key(limn_reader *reader, const limn_yaml *keys, size_t index, const char *name,
                      limn_yaml *rest, timed_entry *out) {
    const limn_yaml *item = keys->items[index];
    if (keys->kind == LIMN_YAML_MAP) {
        *out = (timed_entry){.time = keys->keys[index], .value = item};
        return true;
    }
    if (item->kind == LIMN_YAML_LIST && item->count >= 2) {
        *rest = *item;
        rest->items++;
        rest->count--;
        *out =
            (timed_entry){.time = item->items[0], .value = rest->count > 1 ? rest : *rest->items};
    } else if (item->kind == LIMN_YAML_MAP) {
        if (!limn_read_fields(reader, item, "a timed key", timed_entry_fields, out))
            return false;
        const limn_yaml *named = limn_yaml_get(item, name);
        out->value = named ? named : out->value;
    }
    return (out->time && out->value) ||
           limn_fail_at(reader->error, item->place,
                        "a key of '%s' needs a time and a value: {time: 0, value: ...}", name);
}

limn_key *limn_read_keys(limn_reader *reader, const limn_yaml *node, const limn_param *param) {
    if (node->count == 0) {
        limn_yaml_expected(node, param->name, "at least one time with its value", reader->error);
        return NULL;
    }
    limn_key *keys = limn_reader_alloc(reader, node->count, sizeof *keys);
    for (size_t i = 0; keys && i < node->count; i++) {
        limn_yaml rest;
        timed_entry entry = {0};
        if (!split_key(reader, node, i, param->name, &rest, &entry) ||
            !limn_yaml_number(entry.time, "time", &keys[i].time, reader->error) ||
            !limn_read_value(reader, entry.value, param, keys[i].value))
            return NULL;
        if (i > 0 && keys[i].time < keys[i - 1].time) {
            limn_fail_at(reader->error, entry.time->place, "times must rise, but %s follows %s",
                         entry.time->text, limn_number(keys[i - 1].time).text);
            return NULL;
        }
    }
    return keys;
}

typedef struct track_keys {
    const limn_yaml *keys, *points;
    int ease;
    double period, duration, speed, start;
    bool repeat, closed;
} track_keys;

static const char *const easings[] = {"linear", "step", "smooth", NULL};

const limn_field limn_track_fields[] = {
    LIMN_FIELD(NODE, track_keys, keys, "Values at times.", .schema = "array|object"),
    LIMN_FIELD(CHOICE, track_keys, ease, "How it moves between keys.", .choices = easings),
    LIMN_FIELD(DOUBLE, track_keys, period, "Repeats after this many seconds.", .max = LIMN_FAR),
    LIMN_FIELD(BOOL, track_keys, repeat, "Repeats after the last key."),
    LIMN_FIELD(NODE, track_keys, points, "A path's points, passed at an even speed.",
               .schema = "[vec3"),
    LIMN_FIELD(DOUBLE, track_keys, duration, "Seconds to pass all the points.", .max = LIMN_FAR),
    LIMN_FIELD(DOUBLE, track_keys, speed, "Metres a second along the points.", .min = 0.001,
               .max = LIMN_FAR),
    LIMN_FIELD(DOUBLE, track_keys, start, "When it leaves the first point.", .max = LIMN_FAR),
    LIMN_FIELD(BOOL, track_keys, closed, "Returns to the first point, and repeats."),
    {0}};

/* Times a path's points by the distance between them. */
static limn_key *read_points(limn_reader *reader, const track_keys *track, const limn_param *param,
                             size_t count) {
    const limn_yaml *points = track->points;
    if (points->kind != LIMN_YAML_LIST || points->count == 0) {
        limn_yaml_expected(points, "points", "a list of [x, y, z]", reader->error);
        return NULL;
    }
    limn_key *keys = limn_reader_alloc(reader, count, sizeof *keys);
    double length = 0;
    for (size_t i = 0; keys && i < count; i++) {
        if (!limn_read_value(reader, points->items[i % points->count], param, keys[i].value))
            return NULL;
        if (i > 0)
            length += glms_vec3_distance(limn_v3(keys[i].value), limn_v3(keys[i - 1].value));
        keys[i].time = length;
    }
    const double speed =
        track->duration > 0 && length > 0 ? length / track->duration : track->speed;
    for (size_t i = 0; keys && i < count; i++)
        keys[i].time = track->start + keys[i].time / speed;
    return keys;
}

static limn_track *read_track(limn_reader *reader, const limn_yaml *node, const limn_param *param,
                              track_keys track) {
    if (!track.keys && !track.points &&
        !limn_read_fields(reader, node, param->name, limn_track_fields, &track))
        return NULL;
    if (!track.keys == !track.points) {
        limn_fail_at(reader->error, node->place, "'%s' needs either 'keys' or 'points'",
                     param->name);
        return NULL;
    }
    const size_t count = track.keys ? track.keys->count : track.points->count + track.closed;
    const limn_key *keys = track.keys ? limn_read_keys(reader, track.keys, param)
                                      : read_points(reader, &track, param, count);
    if (!keys)
        return NULL;
    const double end = keys[count - 1].time;
    if (track.period == 0 && (track.repeat || track.closed))
        track.period = fmax(end, 0);
    reader->last_time = fmax(reader->last_time, track.period > 0 ? track.period : end);
    limn_track *made =
        limn_track_create(keys, count, (limn_easing)track.ease, track.period, reader->error);
    limn_at(reader, node, made);
    return made;
}

limn_track *limn_read_track(limn_reader *reader, const limn_yaml *node, const limn_param *param) {
    const bool is_bare = node->kind == LIMN_YAML_LIST || is_keyed_by_time(node);
    return read_track(reader, node, param, (track_keys){.keys = is_bare ? node : NULL, .speed = 1});
}

bool limn_read_path(limn_reader *reader, const limn_yaml *node, const char *name,
                    limn_track **path) {
    if (!node)
        return true;
    const limn_param param = {.name = name, .type = LIMN_VEC3};
    const bool untimed = node->kind == LIMN_YAML_LIST && node->count > 0 &&
                         node->items[0]->kind == LIMN_YAML_LIST && node->items[0]->count == 3;
    limn_track_release(*path);
    *path = untimed ? read_track(reader, node, &param, (track_keys){.points = node, .speed = 1})
                    : limn_read_track(reader, node, &param);
    return *path != NULL;
}
