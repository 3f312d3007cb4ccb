/* Long lists of instances or lights: in the scene or in a file, as mappings or as bare rows. */
#include <stdlib.h>

#include "reader/reader.h"

const limn_field limn_rows_fields[] = {
    LIMN_FIELD(TEXT, limn_rows_keys, file, "A JSON or YAML file that holds the list."),
    LIMN_FIELD(NODE, limn_rows_keys, rows, "The list itself.", .schema = "array"),
    LIMN_FIELD(NODE, limn_rows_keys, columns, "What each number of a bare row is.",
               .schema = "[string"),
    LIMN_FIELD(BOOL, limn_rows_keys, srgb, "The columns r, g and b are sRGB, from 0 to 1."),
    {0}};

static bool find_columns(limn_reader *reader, const limn_yaml *names, const limn_column *known,
                         limn_rows *rows) {
    if (names && !limn_expect(reader, names, LIMN_YAML_LIST, "columns", "a list of names"))
        return false;
    const char *words[32] = {"skip"};
    for (size_t i = 0; known[i].name; i++)
        words[i + 1] = known[i].name;
    rows->column_count = names ? names->count : 3;
    rows->columns = limn_reader_alloc(reader, rows->column_count, sizeof *rows->columns);
    for (size_t i = 0; rows->columns && i < rows->column_count; i++) {
        int word = (int)i + 1;
        if (names && !limn_yaml_choice(names->items[i], "columns", words, &word, reader->error))
            return false;
        rows->columns[i] = word > 0 ? &known[word - 1] : NULL;
    }
    return rows->columns != NULL;
}

bool limn_open_rows(limn_loader *loader, limn_rows_keys keys, const limn_yaml *at,
                    const limn_column *known, limn_rows *rows) {
    limn_reader *reader = &loader->reader;
    if (!keys.file == !keys.rows)
        return limn_fail_at(reader->error, at->place, "give either 'file' or 'rows'");
    if (keys.file) {
        keys.rows = loader->hooks->list(loader, keys.file);
        if (!keys.rows)
            return false;
        /* A file may name its own columns. */
        if (limn_yaml_get(keys.rows, "rows")) {
            keys.columns = keys.columns ? keys.columns : limn_yaml_get(keys.rows, "columns");
            keys.rows = limn_yaml_get(keys.rows, "rows");
        }
    }
    rows->list = keys.rows;
    rows->srgb = keys.srgb;
    return limn_expect(reader, keys.rows, LIMN_YAML_LIST, "rows", "a list") &&
           find_columns(reader, keys.columns, known, rows);
}

bool limn_read_row(limn_loader *loader, const limn_rows *rows, size_t index, const char *what,
                   const limn_field *fields, void *out) {
    const limn_yaml *row = rows->list->items[index];
    limn_error *error = loader->reader.error;
    if (row->kind != LIMN_YAML_LIST)
        return limn_read_fields(&loader->reader, row, what, fields, out);
    if (row->count != rows->column_count)
        return limn_fail_at(error, row->place,
                            "this row has %zu values for %zu columns; name each in 'columns'",
                            row->count, rows->column_count);
    for (size_t i = 0; i < row->count; i++) {
        const limn_column *column = rows->columns[i];
        double value = 0;
        if (column && !limn_yaml_number(row->items[i], column->name, &value, error))
            return false;
        if (column && rows->srgb && strstr("r g b", column->name))
            value = limn_srgb_decode((float)value);
        for (int part = 0; column && part < column->count; part++)
            ((float *)((char *)out + column->offset))[part] = (float)value * column->factor;
    }
    return true;
}

typedef struct instance_keys {
    limn_pose_keys pose;
    limn_vec4 color;
    float roll, age, seed;
} instance_keys;

const limn_field limn_instance_fields[] = {
    LIMN_FIELD(INLINE, instance_keys, pose, "", .fields = limn_pose_fields),
    LIMN_FIELD(RGBA, instance_keys, color, "Multiplies the vertex colour."),
    LIMN_FIELD(FLOAT, instance_keys, roll, "Degrees that a billboard turns clockwise."),
    LIMN_FIELD(FLOAT, instance_keys, age, "As a particle's.", .max = 1),
    LIMN_FIELD(FLOAT, instance_keys, seed, "What effects vary it by.", .max = 1),
    {0}};

#define COLUMN(name, member, factor, count)                                                        \
    { name, offsetof(instance_keys, member), factor, count }
#define RADIAN ((float)(360 / LIMN_TAU))

static const limn_column instance_columns[] = {COLUMN("x", pose.position[0], 1, 1),
                                               COLUMN("y", pose.position[1], 1, 1),
                                               COLUMN("z", pose.position[2], 1, 1),
                                               COLUMN("yaw", pose.rotation[1], 1, 1),
                                               COLUMN("yaw_radians", pose.rotation[1], RADIAN, 1),
                                               COLUMN("rotation_x", pose.rotation[0], 1, 1),
                                               COLUMN("rotation_y", pose.rotation[1], 1, 1),
                                               COLUMN("rotation_z", pose.rotation[2], 1, 1),
                                               COLUMN("roll", roll, 1, 1),
                                               COLUMN("roll_radians", roll, RADIAN, 1),
                                               COLUMN("scale", pose.scale, 1, 3),
                                               COLUMN("scale_x", pose.scale[0], 1, 1),
                                               COLUMN("scale_y", pose.scale[1], 1, 1),
                                               COLUMN("scale_z", pose.scale[2], 1, 1),
                                               COLUMN("r", color[0], 1, 1),
                                               COLUMN("g", color[1], 1, 1),
                                               COLUMN("b", color[2], 1, 1),
                                               COLUMN("a", color[3], 1, 1),
                                               COLUMN("age", age, 1, 1),
                                               COLUMN("seed", seed, 1, 1),
                                               {0}};

static bool read_instance(limn_loader *loader, const limn_rows *rows, size_t index,
                          limn_instance *instance) {
    instance_keys keys = {
        .pose.scale = {1, 1, 1}, .color = {1, 1, 1, 1}, .seed = limn_random(0, index)};
    if (!limn_read_row(loader, rows, index, "an instance", limn_instance_fields, &keys))
        return false;
    *instance = (limn_instance){.angle = glm_rad(keys.roll), .age = keys.age, .seed = keys.seed};
    memcpy(instance->color, keys.color, sizeof keys.color);
    limn_put16(instance->transform, limn_pose_matrix(&keys.pose));
    return true;
}

/* An object's scale sizes each copy and leaves their places in metres, as it does for a scatter. */
static void scale_each_copy(limn_instance *instances, size_t count, const limn_mat4 placed) {
    const vec3s scale = glms_decompose_scalev(limn_m4(placed));
    for (size_t i = 0; glms_vec3_min(scale) > 0 && i < count; i++)
        for (int column = 0; column < 4; column++)
            for (int row = 0; row < 3; row++)
                instances[i].transform[4 * column + row] *=
                    (column < 3 ? scale.raw[column] : 1) / scale.raw[row];
}

bool limn_read_instances(limn_loader *loader, const limn_yaml *node, limn_object *object) {
    limn_reader *reader = &loader->reader;
    limn_rows_keys keys = {.file = node->kind == LIMN_YAML_SCALAR ? node : NULL,
                           .rows = node->kind == LIMN_YAML_LIST ? node : NULL};
    limn_rows rows;
    if ((node->kind == LIMN_YAML_MAP &&
         !limn_read_fields(reader, node, "instances", limn_rows_fields, &keys)) ||
        !limn_open_rows(loader, keys, node, instance_columns, &rows))
        return false;
    limn_instance *instances = limn_alloc(rows.list->count, sizeof *instances, reader->error);
    bool ok = instances != NULL;
    for (size_t i = 0; ok && i < rows.list->count; i++)
        ok = read_instance(loader, &rows, i, &instances[i]);
    if (ok)
        scale_each_copy(instances, rows.list->count, object->placement.transform);
    ok = ok && limn_object_set_instances(object, instances, rows.list->count, reader->error);
    free(instances);
    return ok;
}
