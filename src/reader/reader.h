/* Reads objects and lights from YAML into a scene. That is all of a preset, and most of a scene. */
#ifndef LIMN_READER_READER_H
#define LIMN_READER_READER_H

#include <limn/particles.h>
#include <limn/preset.h>
#include <limn/shapes.h>

#include "base/math.h"
#include "material/yaml.h"
#include "scene/survey.h"

enum {
    LIMN_SCENE_VERSION = 1,
    LIMN_MAX_OBJECTS = 1000000,
    LIMN_MAX_LIGHTS = 65536,
    LIMN_MAX_MATERIALS = 100000,
    LIMN_MAX_COPIES = 10000000,
    LIMN_MAX_TRIANGLES = 2000000000,
    LIMN_MAX_SHAPE_VERTICES = 10000000,
    LIMN_MAX_PRESET_DEPTH = 16
};

/* What a frame of the scene would draw. */
typedef struct limn_tally {
    double copies, triangles;
} limn_tally;

typedef struct limn_model_keys {
    const limn_yaml *file, *animation, *effects, *materials;
    double speed, start;
} limn_model_keys;

typedef struct limn_loader limn_loader;

/* What limn-io does for a loader, besides limn_reader_files. Each reports its own failure. */
typedef struct limn_loader_hooks {
    /* The tree of a file of rows. */
    const limn_yaml *(*list)(limn_loader *loader, const limn_yaml *name);
    /* A new material from an MTR file. */
    limn_material *(*material)(limn_loader *loader, const limn_yaml *name);
    /* Adds a model about the origin. */
    bool (*add_model)(limn_loader *loader, const limn_model_keys *keys);

    /* The hooks from here on may be NULL. */

    /* Adds a map in its place, since it cannot be moved once it is read. */
    bool (*add_map)(limn_loader *loader, const limn_model_keys *keys,
                    const limn_placement *placement);
    /* Records for limn_document_key that a material or light is changed under LIST.INDEX.KEY.NAME.
     * With no `list` that is materials.NAME. `key` and `name` may be NULL. */
    bool (*note_key)(limn_loader *loader, const void *thing, const char *list, size_t index,
                     const char *key, const char *name);
    /* How many materials the document lists so far. */
    size_t (*material_count)(const limn_loader *loader);
} limn_loader_hooks;

/* One scene or preset being read. */
struct limn_loader {
    limn_reader reader;
    limn_scene *scene;
    const limn_loader_hooks *hooks;
    struct limn_import *import; /* for the hooks; NULL without limn-io */
    int depth;                  /* of presets within presets */
    size_t placed;              /* entries of `objects` so far, those of presets included */
    size_t shape_vertices;
    limn_tally tally;
    bool warned_of_lost_motion;
    /* What has been built, by the YAML that it was built from. */
    limn_table meshes, materials;
    limn_text key;
    limn_surveys surveys;
};

/* loader.c */

/* A loader that refuses every file. `error` cannot be NULL. */
limn_loader limn_loader_for(limn_scene *scene, limn_error *error);
/* Frees what it keeps, but not its scene. */
void limn_loader_free(limn_loader *loader);
/* Calls the hook, if there is one. */
bool limn_note_key(limn_loader *loader, const void *thing, const char *list, size_t index,
                   const char *key, const char *name);
bool limn_check_version(limn_loader *loader, const limn_yaml *root);
/* Parses a value that was not written in a file. Its errors name `origin`, which may be NULL. */
const limn_yaml *limn_parse_argument(limn_reader *reader, const char *origin, const char *text);
/* Starts `loader->key` with the present scope and another pointer. */
void limn_key_begin(limn_loader *loader, const void *pointer);
/* Adds a node, which may be NULL, so that two keys are equal if their nodes say the same. */
void limn_key_add(limn_loader *loader, const limn_yaml *node);
void *limn_key_find(const limn_loader *loader, const limn_table *table);
bool limn_key_store(limn_loader *loader, limn_table *table, void *value);

/* preset.c */

/* A preset that takes the loader's scene, once a scope has been read into that. */
limn_preset *limn_read_whole_preset(limn_loader *loader, limn_scope *scope);

/* The entries of `objects` and `lights`. */

/* Where an object, light or instance stands. */
typedef struct limn_pose_keys {
    limn_vec3 position, rotation, scale;
} limn_pose_keys;

typedef struct limn_placement_keys {
    limn_pose_keys pose;
    limn_vec3 spin;
    const limn_yaml *path;
    bool face_path;
} limn_placement_keys;

typedef struct limn_shape_keys {
    limn_shape shape;
    const limn_yaml *size, *heightmap, *points;
    bool divided; /* more finely than its entry says */
} limn_shape_keys;

/* The objects and lights that one entry made: the scene's, from these indices to the end. */
typedef struct limn_parts {
    size_t object, light;
    limn_tally before;
} limn_parts;

/* `name` is the key that the list is under. */
bool limn_read_objects(limn_loader *loader, const limn_yaml *node, const char *name);
/* Adds the objects and lights of a preset about the origin. Errors are reported at `name`; a NULL
 * `scope` is one that has been reported already. */
bool limn_add_preset_parts(limn_loader *loader, limn_scope *scope, const limn_yaml *name);
bool limn_read_lights(limn_loader *loader, const limn_yaml *node);
mat4s limn_pose_matrix(const limn_pose_keys *pose);
/* Fills an empty placement, which the caller clears. */
bool limn_read_placement(limn_loader *loader, const limn_placement_keys *keys,
                         limn_placement *placement);

/* What `material:` names or holds; `node` may be NULL. These three results are borrowed. */
limn_material *limn_object_material(limn_loader *loader, const limn_yaml *node);
/* The material with an object's own `effects` and `materials`, either of which may be NULL. */
limn_material *limn_override(limn_loader *loader, limn_material *material, const limn_yaml *effects,
                             const limn_yaml *changes);
/* The material as a blended billboard, but for what it says itself. */
limn_material *limn_particle_material(limn_loader *loader, limn_material *material);
/* limn_override, on the material itself. */
bool limn_override_in_place(limn_loader *loader, limn_material *material, const limn_yaml *effects,
                            const limn_yaml *changes);
/* Amends a material; or replaces it, if the change names another to start from. */
bool limn_change_material(limn_loader *loader, limn_material *material, const limn_yaml *change);
/* Whether a material has this name, perhaps with the number that made it unique. */
bool limn_material_is_called(const limn_material *material, const char *name);

/* Makes `loader->key` the one that equal shapes share. */
void limn_shape_key(limn_loader *loader, const limn_yaml *entry, const limn_shape_keys *keys);
/* For an entry that gives no `rings`, once the shape has its `segments`. */
int limn_default_rings(const limn_yaml *entry, const limn_shape *shape);
/* Borrowed. `keys` holds what `entry` says over the defaults of its kind. */
limn_mesh *limn_read_shape(limn_loader *loader, const limn_yaml *entry, limn_shape_keys *keys);
/* Gives a lone plane or quad with no `segments` enough of them, if its material moves vertices. */
bool limn_divide_sheet(limn_loader *loader, const limn_yaml *entry, limn_shape_keys *keys,
                       limn_object *object);
bool limn_read_particles(limn_loader *loader, const limn_yaml *node, limn_object *object);
bool limn_read_scatter(limn_loader *loader, const limn_yaml *node, const limn_object *ground,
                       limn_object *object);

/* One column of a bare row: a float of the struct that the row stands for. */
typedef struct limn_column {
    const char *name;
    size_t offset;
    float factor;
    int count; /* of floats that it fills */
} limn_column;

typedef struct limn_rows_keys {
    const limn_yaml *file, *rows, *columns;
    bool srgb;
} limn_rows_keys;

typedef struct limn_rows {
    const limn_yaml *list;
    bool srgb; /* the columns r, g and b are encoded */
    size_t column_count;
    const limn_column **columns; /* NULL for one that is skipped */
} limn_rows;

/* Finds the list that `keys` holds or names. `known` starts with x, y and z, the default columns.
 */
bool limn_open_rows(limn_loader *loader, limn_rows_keys keys, const limn_yaml *at,
                    const limn_column *known, limn_rows *rows);
/* Reads a bare row by its columns, or a mapping by `fields`. */
bool limn_read_row(limn_loader *loader, const limn_rows *rows, size_t index, const char *what,
                   const limn_field *fields, void *out);
bool limn_read_instances(limn_loader *loader, const limn_yaml *node, limn_object *object);

limn_parts limn_parts_begin(const limn_loader *loader);
/* Adds a copy of an object or light to the scene. */
limn_object *limn_copy_object(limn_loader *loader, const limn_object *from);
limn_light *limn_copy_light(limn_loader *loader, const limn_light *from);
/* Moves parts that were made about the origin to where their entry stands. */
bool limn_place_parts(limn_loader *loader, limn_parts parts, const limn_placement *placement);
/* Repeats parts that were made about the origin, once for each instance. */
bool limn_repeat_parts(limn_loader *loader, limn_parts parts, const limn_instance *instances,
                       size_t count);

/* limits.c and forecast.c. Passing a limit ends the load, even one that reports every problem. */

bool limn_within_limit(limn_loader *loader, double count, int limit, const char *what);
bool limn_check_material_count(limn_loader *loader);
bool limn_check_copies(limn_loader *loader, double count);
bool limn_check_shape_vertices(limn_loader *loader, double count);
/* Fails early if the text of a list, which may be NULL, already exceeds those last two limits. */
bool limn_forecast_objects(limn_loader *loader, const limn_yaml *list);
/* Counts parts into the scene's totals, as they will be once repeated. */
bool limn_tally_parts(limn_loader *loader, limn_parts parts, size_t repeats);

/* The key tables, which the schema is made from too. */
extern const limn_field limn_light_fields[], limn_object_fields[], limn_pose_fields[],
    limn_placement_fields[], limn_shape_fields[], limn_particle_fields[], limn_ground_fields[],
    limn_scatter_fields[], limn_rows_fields[], limn_instance_fields[];

#endif
