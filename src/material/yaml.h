/* Layers, stacks and materials from YAML, and the key tables that scenes are read by. */
#ifndef LIMN_MATERIAL_YAML_H
#define LIMN_MATERIAL_YAML_H

#include "base/table.h"
#include "base/text.h"
#include "base/yaml.h"
#include "effect/library.h"
#include "material/layer.h"

/* Starts the YAML of a material that an export to Neverwinter Nights puts in its hak. */
#define LIMN_RECIPE_MARK "# How limn shows"

typedef struct limn_picture {
    limn_texture *texture;    /* a sprite file's whole sheet, or an animation's first frame */
    limn_texture *sheet;      /* an animation's, which only a material's albedo plays; or NULL */
    int grid[2], frame_count; /* of either sheet; 0 for a still picture */
    float fps;
} limn_picture;

/* A scene or preset file: where its names and its paths are looked up. */
typedef struct limn_scope {
    const limn_yaml *root;
    const char *name; /* a preset's */
    const char *folder;
    limn_library *library; /* where its effects are found; borrowed */
    limn_table materials;
    bool open; /* its objects are being placed, so placing it again would never end */
} limn_scope;

/* The way to files, which the core library does not open. Each reports its own failure. */
typedef struct limn_reader_files {
    const limn_picture *(*picture)(void *user, const limn_yaml *path);
    const limn_yaml *(*document)(void *user, const limn_yaml *path);
    bool (*used)(void *user, const char *path); /* an effect's file */
    void *user;
} limn_reader_files;

/* Starts zeroed but for the first three. Every error that it reports has its place. */
typedef struct limn_reader {
    limn_library *library;          /* the present scope's */
    limn_error *error;              /* never NULL */
    const limn_reader_files *files; /* or NULL */
    limn_arena arena;
    limn_scope *scope;
    limn_table documents;      /* trees, by path */
    limn_table scopes;         /* by tree */
    limn_table textures;       /* built-in ones, by name */
    limn_table panoramas;      /* materials, by the texture that they show */
    const limn_picture *sheet; /* the last sprite that was named as a texture */
    int depth;                 /* of materials that start from others */
    double last_time;          /* where the longest track so far ends or repeats */
    /* With `keep_going`, the first problem is kept and the others go to the log. */
    bool keep_going;
    limn_log log;
    limn_table checked; /* the effect files whose mistakes have been listed */
    size_t problem_count;
    limn_error first_problem;
} limn_reader;

void limn_reader_free(limn_reader *reader);
/* Goes into a scope, and returns the one that it left, to be entered again afterwards. */
limn_scope *limn_reader_enter(limn_reader *reader, limn_scope *scope);
/* Called after a failure: whether to go on to the next value. */
bool limn_reader_carry_on(limn_reader *reader);
/* Zeroed memory that lasts as long as the reader. */
void *limn_reader_alloc(limn_reader *reader, size_t count, size_t size);

/* Returns `ok`, and gives the error of a call that failed the place of a node. */
static inline bool limn_at(limn_reader *reader, const limn_yaml *node, bool ok) {
    if (!ok)
        limn_error_locate(reader->error, node->place);
    return ok;
}

/* Whether a node is of this kind; if not, it fails as limn_yaml_expected does. */
static inline bool limn_expect(limn_reader *reader, const limn_yaml *node, limn_yaml_kind kind,
                               const char *name, const char *what) {
    return node->kind == kind || limn_yaml_expected(node, name, what, reader->error);
}

/* `false`, `off`, `no` or `none`. */
bool limn_is_off(const limn_yaml *node);

typedef enum limn_field_type {
    LIMN_FIELD_FLOAT,
    LIMN_FIELD_VEC2,
    LIMN_FIELD_VEC3,
    LIMN_FIELD_DOUBLE,
    LIMN_FIELD_INT,
    LIMN_FIELD_INT2,
    LIMN_FIELD_BOOL,
    LIMN_FIELD_RGB,
    LIMN_FIELD_RGBA,
    LIMN_FIELD_CHOICE, /* an int or enum */
    LIMN_FIELD_TEXT,   /* the scalar's node */
    LIMN_FIELD_NODE,   /* any node, left for other code to read; NULL for an empty value */
    LIMN_FIELD_GROUP,  /* a mapping of `fields` */
    LIMN_FIELD_INLINE  /* `fields` are keys of this same mapping */
} limn_field_type;

/* One key of a mapping, and where its value goes. A table of them ends with a zeroed one. */
typedef struct limn_field {
    const char *name;
    limn_field_type type;
    size_t offset;
    const char *help;
    double min, max; /* both 0 for any number */
    const char *const *choices;
    const struct limn_field *fields;
    const char *schema; /* a node's forms, in the shorthand of load/schema.c */
} limn_field;

/* After the member comes the help, then any other designators. */
#define LIMN_FIELD_AS(key, kind, owner, member, ...)                                               \
    {                                                                                              \
        .name = (key), .type = LIMN_FIELD_##kind, .offset = offsetof(owner, member),               \
        .help = __VA_ARGS__                                                                        \
    }
#define LIMN_FIELD(kind, owner, member, ...)                                                       \
    LIMN_FIELD_AS(#member, kind, owner, member, __VA_ARGS__)

#define LIMN_FAR 1e9 /* a bound for lengths, rates and times that have no natural one */

/* Sets the members of `out` that the mapping names. `what` is "a light" and the like. */
bool limn_read_fields(limn_reader *reader, const limn_yaml *map, const char *what,
                      const limn_field *fields, void *out);
const limn_field *limn_find_field(const limn_field *fields, const char *name);

extern const limn_field limn_map_fields[], limn_track_fields[];

/* One value of a parameter: a number, switch, choice, vector or colour, within its range. */
bool limn_read_value(limn_reader *reader, const limn_yaml *node, const limn_param *param,
                     limn_vec4 value);
/* Whether a node holds values at times, and not just one value. */
bool limn_is_timed(const limn_yaml *node);
/* {TIME: VALUE, ...}, [{time, value}, ...] or [[TIME, VALUE...], ...], in the reader's arena. */
limn_key *limn_read_keys(limn_reader *reader, const limn_yaml *node, const limn_param *param);
/* Those keys, or a mapping of limn_track_fields. The caller releases it. */
limn_track *limn_read_track(limn_reader *reader, const limn_yaml *node, const limn_param *param);
/* Replaces `path` unless `node` is NULL. A timed entry may hold its value under `name`. */
bool limn_read_path(limn_reader *reader, const limn_yaml *node, const char *name,
                    limn_track **path);

/* A file or "builtin:NAME". Borrowed until the reader is freed. */
const limn_picture *limn_read_picture(limn_reader *reader, const limn_yaml *node);
/* Sets a map's transform as glTF does: scale, then rotation, then offset. */
void limn_map_transform(limn_map *map, const limn_vec2 scale, float radians,
                        const limn_vec2 offset);
/* Whether a key names a parameter, or a texture without its "_map". */
bool limn_has_param(const limn_layer *layer, const char *key);
/* One key and its value. `what` names the owner, and `nearest` holds its other keys. */
bool limn_read_param(limn_reader *reader, limn_layer *layer, const limn_yaml *key,
                     const limn_yaml *value, const char *what, limn_nearest *nearest);
/* Changes a layer by a mapping of its parameters, or by true or false. */
bool limn_amend_layer(limn_reader *reader, limn_layer *layer, const limn_yaml *node);
/* A new layer, changed by `values` unless that is NULL. Errors in the name are reported at `at`. */
limn_layer *limn_read_layer(limn_reader *reader, const char *effect, const limn_yaml *at,
                            const limn_yaml *values);
/* NAME or {NAME: VALUES}. */
limn_layer *limn_read_effect(limn_reader *reader, const limn_yaml *entry);
/* A list appends its effects; a mapping changes those that are there, and appends the rest. */
bool limn_read_stack(limn_reader *reader, const limn_yaml *node, limn_stack *stack,
                     bool for_screen);
/* Gives a layer's grid the shape of a sprite's sheet, unless it was set. */
bool limn_fit_sheet(limn_reader *reader, limn_layer *layer, const limn_picture *sheet);

limn_material *limn_copy_named(const limn_material *origin, const char *name, limn_error *error);
/* A new material from a mapping. With no `name` it takes that of what it starts from. */
limn_material *limn_read_material(limn_reader *reader, const limn_yaml *node, const char *name);
/* Changes a material by every key of a mapping but `preset` and `from`. */
bool limn_amend_material(limn_reader *reader, limn_material *material, const limn_yaml *node);

/* A new scope, which lasts as long as the reader. */
limn_scope *limn_scope_create(limn_reader *reader, const limn_yaml *root, const char *path);
/* The one scope of a preset's tree, whose effects are looked for beside its file. */
limn_scope *limn_preset_scope(limn_reader *reader, const limn_yaml *root);
/* The scope of a built-in preset, or of a YAML file. */
limn_scope *limn_read_preset(limn_reader *reader, const limn_yaml *name);
/* One of a scope's `materials`, read when it is first asked for. Borrowed. */
limn_material *limn_scope_material(limn_reader *reader, limn_scope *scope, const char *name,
                                   const limn_yaml *at);
bool limn_scope_has_read(const limn_scope *scope, const char *name);
/* The material that has the preset's own name. Borrowed. */
limn_material *limn_preset_material(limn_reader *reader, const limn_yaml *name);
/* The embedded FOLDER/NAME.yaml. A misspelt name is answered with the nearest one. */
const char *limn_builtin_yaml(const char *folder, const char *name, limn_error *error);

#endif
