/* One export in progress. A failure jumps out; text lasts until the export ends.
 *
 * Each material, and each screen effect, is a piece. It is composed once to learn which uniforms it
 * uses. The backend then describes those in parts of text, and each of its files is composed from a
 * template that inserts them. Templates are in targets/, and share targets/common/. */
#ifndef LIMN_EXPORT_EXPORTER_H
#define LIMN_EXPORT_EXPORTER_H

#include <limn/export.h>
#include <limn/particles.h>

#include "base/math.h"
#include "base/yaml.h"
#include "compose/composer.h"

enum { LIMN_MAX_PARTS = 32, LIMN_EXPORTED_GUSTS = 8 };

typedef struct limn_exporter limn_exporter;

typedef struct limn_backend_file {
    /* A % stands for the piece's name. A name that starts with + adds the text to that part.
     * A file with no text is left out. */
    const char *name;
    const char *template; /* within targets/; NULL ends a list */
    const char *flags;
} limn_backend_file;

/* A warning or an error, for a piece whose shaders set the flag. */
typedef struct limn_limit {
    const char *flag; /* NULL ends a list */
    const char *reason;
    bool refuses; /* otherwise it is a warning */
} limn_limit;

/* How one kind of piece is written. */
typedef struct limn_layout {
    const char *shaders[2];          /* the templates whose needs decide the uniforms */
    const limn_backend_file *passes; /* for each pass of a screen effect, and for its end */
    const limn_backend_file *files;
    const limn_limit *limits;
    /* The rest are for screen effects and sprites, and may be NULL. */
    const char *flags;                         /* in place of the backend's */
    void (*describe)(limn_exporter *exporter); /* in place of the backend's */
    void (*declare)(limn_exporter *exporter);  /* makes the part "parameters" anew for each pass */
    const limn_backend_file *hull; /* a material's, for a hull; NULL if the engine draws none */
    size_t hull_limit;             /* 0 if it draws any number */
    void (*adapt)(limn_exporter *exporter); /* may give a material's piece a `copy` to export */
    bool merges; /* the scene's screen effects are also written together, as one piece */
} limn_layout;

typedef struct limn_backend {
    limn_engine engine;
    const char *flags; /* the engine's name is one too */
    const limn_dialect *dialect;
    const char *texture_extension;
    const char *float_extension; /* NULL if floats are cut down to 8 bits */
    bool decodes_by_texture; /* so a picture that is read as colour and as data needs two files */
    /* The text of the file that tells the engine how to import a texture. Either may be NULL. */
    const char *(*import_settings)(limn_exporter *exporter, const limn_binding *binding,
                                   bool may_compress);
    limn_layout material;
    const limn_layout *screen; /* NULL if the engine has no place for screen effects */
    const limn_layout *sprite; /* NULL if it takes no 2D export */
    void (*describe)(limn_exporter *exporter);    /* adds parts, from the uniforms */
    void (*write_scene)(limn_exporter *exporter); /* may be NULL */
    void (*write_kit)(limn_exporter *exporter);   /* may be NULL */
    void (*write_hak)(limn_exporter *exporter);   /* in place of the scene; may be NULL */
    const char *clock_period; /* the seconds after which its clock wraps; NULL for an hour */
    /* What a piece's name becomes in its files' names; NULL if it stays as it is. */
    const char *(*fit_name)(limn_exporter *exporter, const char *name);
} limn_backend;

typedef struct limn_uniform {
    const char *name, *help;
    limn_type type;
    limn_vec4 value;
    const limn_param *param; /* NULL for an input, which the game feeds, or for a pass */
    const char *group;       /* the effect's name, or "limn" for an input */
    const limn_layer *layer; /* NULL for an input */
    bool is_pass;
    const limn_map *map; /* with these two, for a sampler that has a texture */
    const char *file;
    bool srgb; /* the file holds sRGB bytes */
    struct limn_uniform *next;
} limn_uniform;

typedef struct limn_piece {
    const char *name;              /* lower-case letters, digits and _; unique in the export */
    const char *title;             /* as the user knows it, for messages */
    const limn_material *material; /* NULL for a screen effect */
    const limn_object *object;     /* the first that shows the material, or NULL */
    limn_material *copy;           /* the material as a sprite wears it, or as `adapt` made it */
    limn_look look;
    const limn_layout *layout;
    limn_member members[LIMN_MAX_LAYERS];
    const char *conditions[LIMN_MAX_LAYERS]; /* as in limn_recipe */
    size_t member_count;
    const char *flags;
    limn_table words; /* that its shaders' templates use */
    limn_uniform *uniforms;
    size_t part_count;
    const char *part_names[LIMN_MAX_PARTS];
    limn_text *parts[LIMN_MAX_PARTS];
    struct {
        size_t count, causes[LIMN_MAX_LAYERS]; /* the member that asks for each */
        bool is_cause[LIMN_MAX_LAYERS];
        const char *names[LIMN_MAX_LAYERS];
        const char *flags; /* of their look */
        /* The look's flags, which start the piece's; then what a swap exchanges with the piece. */
        const char *look, *other_look;
        limn_look unworn;
        const limn_program *programs[LIMN_MAX_LAYERS];
    } hulls;
} limn_piece;

struct limn_exporter {
    limn_maker make;
    limn_arena arena;
    const limn_export_desc *desc;
    const limn_backend *backend;
    limn_export *result;
    size_t file_capacity;
    limn_moment moment;        /* the scene at time 0 */
    const limn_object *liquid; /* the first whose material is one, or NULL */
    const char *scene; /* starts the name of the scene's file; NULL if it has nothing to hold */
    size_t mesh_count; /* written so far */
    limn_piece piece;
    limn_composition composition; /* the latest */
    limn_table names;             /* taken by pieces */
    limn_table files;             /* the names of those added */
    limn_table known;             /* a material's piece name, or a texture's file, by address */
    limn_scratch *texts;
};

/* What the composer adds to an export, for an add-on or package within an engine. */
typedef struct limn_export_caller {
    const limn_yaml *options; /* a mapping, for the backend; or NULL */
    void (*finished)(void *user, const limn_piece *piece);
    void *user;
} limn_export_caller;

/* One of the caller's options, or NULL. */
static inline const limn_yaml *limn_export_option(const limn_exporter *exporter, const char *key) {
    return exporter->desc->caller ? limn_yaml_get(exporter->desc->caller->options, key) : NULL;
}

extern const limn_backend limn_glsl_backend, limn_raylib_backend, limn_godot3_backend,
    limn_godot4_backend, limn_three_backend;

/* Jumps out unless `ok`, keeping the message that is there. */
static inline void limn_export_require(limn_exporter *exporter, bool ok) {
    if (!ok)
        longjmp(exporter->make.escape, 1);
}

/* exporter.c */
limn_text *limn_export_text(limn_exporter *exporter);
const char *limn_export_format(limn_exporter *exporter, const char *format, ...) LIMN_PRINTF(2, 3);
/* The piece's part of that name, which starts empty. */
limn_text *limn_export_part(limn_exporter *exporter, const char *name);
/* A name for files and identifiers, made from any text; and one that no piece or texture has. */
const char *limn_export_word(limn_exporter *exporter, const char *wanted);
const char *limn_export_name(limn_exporter *exporter, const char *wanted);
/* Reserves a name, so that no piece or texture gets it. */
void limn_export_take(limn_exporter *exporter, const char *name);
/* The text that limn_export_note stored for an address, or NULL. */
const char *limn_export_known(const limn_exporter *exporter, const void *address);
void limn_export_note(limn_exporter *exporter, const void *address, const char *text);
/* Copies the name and the text or bytes, and takes its own reference to the texture. */
void limn_export_add(limn_exporter *exporter, limn_export_file file);
/* "1.0, 0.5", always with a point. */
const char *limn_export_floats(limn_exporter *exporter, const float *values, int count);
/* "true", "2", "0.5", or the components between `open` and `close`. */
const char *limn_export_value(limn_exporter *exporter, const limn_uniform *uniform,
                              const char *open, const char *close);

/* piece.c */
void limn_export_material(limn_exporter *exporter, const limn_material *material);
/* Leaves a material out, but reserves its name. */
void limn_export_skip(limn_exporter *exporter, const limn_material *material);
void limn_export_begin_piece(limn_exporter *exporter, const char *title, limn_layer *const *layers,
                             size_t count, const limn_layout *layout);
/* Begins the piece, given its `material`, with the stack and the look of `worn`. */
void limn_export_begin_material(limn_exporter *exporter, const limn_material *worn,
                                const limn_layout *layout);
/* The flags of the backend and of the piece's look. */
const char *limn_export_look_flags(limn_exporter *exporter);
void limn_export_set_part(limn_exporter *exporter, const char *name, const char *text);
/* Adds flags, with spaces between them, for the piece's templates. */
void limn_export_flag(limn_exporter *exporter, const char *flags);
/* In these two, `picture` is the current pass of a screen effect, or NULL for a material. */
void limn_export_survey(limn_exporter *exporter, const limn_function *picture);
void limn_export_write_files(limn_exporter *exporter, const limn_backend_file *file,
                             const char *stem, const limn_function *picture);
void limn_export_end_piece(limn_exporter *exporter);
/* hull.c: the first finds the material's hulls, and gathers their uniforms. */
void limn_export_survey_hulls(limn_exporter *exporter);
void limn_export_write_hulls(limn_exporter *exporter);
/* height/print.c: for a liquid, makes the part "height", a function in the engine's script. */
void limn_export_height(limn_exporter *exporter);
/* sprite.c */
void limn_export_sprite(limn_exporter *exporter, const limn_material *material);
/* Whether a sampler stands for the texture that the engine gives its sprite. */
bool limn_is_sprite_texture(const limn_exporter *exporter, const limn_binding *binding);
void limn_read_sprite(limn_composer *composer, limn_text *out, const limn_binding *binding,
                      const char *uv, const char *cell, const char *lod);
/* screen.c */
void limn_export_screen(limn_exporter *exporter, limn_layer *layer);
/* Where the layout merges, all of them as the piece "screen". An add-on or package gets only this.
 */
void limn_export_merged_screen(limn_exporter *exporter);

/* whole.c: sets the exporter's `scene`, before any piece is named. */
void limn_export_name_scene(limn_exporter *exporter);
/* Has the backend write the scene, or warns of what it leaves out. */
void limn_export_scene(limn_exporter *exporter);
/* The name of an object's material, or NULL if the object is to be left out. */
const char *limn_export_material_of(const limn_exporter *exporter, const limn_object *object);
size_t limn_export_light_count(const limn_exporter *exporter);
/* Where an object or a light is at time 0, in metres with Y up. They warn if it moves. */
void limn_export_place(limn_exporter *exporter, const limn_object *object, const char *name,
                       limn_mat4 matrix);
void limn_export_place_light(limn_exporter *exporter, const limn_light *light, limn_mat4 matrix);
/* An object's mesh, posed as at time 0 if it has a skin. */
const limn_mesh *limn_export_mesh(limn_exporter *exporter, const limn_object *object);
enum { LIMN_FLICKER_SECONDS = 10, LIMN_FLICKER_KEYS = 400 };
typedef struct limn_flicker_keys {
    float seconds; /* that the keys are spread evenly over, from 0 to one step short of it */
    bool once;     /* it then keeps its last value, and does not start again */
    float values[LIMN_FLICKER_KEYS];
} limn_flicker_keys;
/* Runs a light's effect on the CPU, for its brightness over time. False if it has none. */
bool limn_export_flicker(limn_exporter *exporter, size_t index, float steady,
                         limn_flicker_keys *keys);

/* words.c: adds those of a template, and of what it includes. */
void limn_export_template_words(limn_exporter *exporter, const char *path, limn_table *words);
bool limn_is_template_word(const limn_composer *composer, const char *name);
/* unseen.c */
void limn_drop_unseen(limn_piece *piece);

/* uniforms.c: adds what the latest composition uses to the piece's list. */
void limn_export_gather(limn_exporter *exporter);
/* Appends a uniform unless the piece has one of that name. Returns it if it is new. */
limn_uniform *limn_export_uniform(limn_exporter *exporter, const limn_uniform *uniform);
/* The uniform's help with its range and unit, safe within a // comment. */
const char *limn_export_help(limn_exporter *exporter, const limn_uniform *uniform);
/* Makes the part "parameters": a plain GLSL declaration of each uniform. */
void limn_export_declare(limn_exporter *exporter);

/* inputs.c */
void limn_export_gather_inputs(limn_exporter *exporter);
/* The mean colour of the environment round a circle at that elevation, or else the background. */
vec3s limn_export_sky(limn_exporter *exporter, int degrees);

/* textures.c: gives a sampler its file. */
void limn_export_texture(limn_exporter *exporter, limn_uniform *uniform,
                         const limn_binding *binding);
/* Whether a sampler's file holds half floats, which are linear. */
bool limn_export_is_float(const limn_exporter *exporter, const limn_param *param,
                          const limn_texture *texture);

/* dialect.c: the parts of a limn_dialect that every GLSL engine shares. */
void limn_skip_binding(limn_composer *composer, limn_text *out, const limn_binding *binding);
void limn_declare_varying(limn_composer *composer, limn_text *out, limn_type type,
                          const char *name);
bool limn_call_exported(limn_composer *composer, limn_text *out, const limn_expr *call);
/* sampling.c */
void limn_read_exported(limn_composer *composer, limn_text *out, const limn_binding *binding,
                        const char *uv, const char *cell, const char *lod);

/* The fields of a limn_dialect for an engine that takes GLSL as it is. */
#define LIMN_GLSL_HOOKS                                                                            \
    .main_prefix = "", .varying_out = "v_", .varying_in = "v_",                                    \
    .declare_binding = limn_skip_binding, .declare_varying = limn_declare_varying,                 \
    .read_texture = limn_read_exported, .print_builtin = limn_call_exported,                       \
    .is_taken = limn_is_template_word

/* Whether Godot's sampler for the map is to clamp; otherwise it repeats. */
bool limn_godot_clamps(const limn_map *map);

/* glsl.c: what raylib shares with it. */
extern const limn_dialect limn_glsl_dialect;
#define LIMN_GLSL_MESH_SHADERS                                                                     \
    {"%.vert", "glsl/mesh.vert", NULL}, {"%.frag", "glsl/mesh.frag", NULL},                        \
        {"%.es.vert", "glsl/mesh.vert", "es"}, {                                                   \
        "%.es.frag", "glsl/mesh.frag", "es"                                                        \
    }

#define LIMN_GLSL_SPRITE_SHADERS                                                                   \
    {"%.vert", "glsl/sprite.vert", NULL}, {"%.frag", "glsl/sprite.frag", NULL},                    \
        {"%.es.vert", "glsl/sprite.vert", "es"}, {                                                 \
        "%.es.frag", "glsl/sprite.frag", "es"                                                      \
    }

/* three_maps.c: stand-ins for the maps of a game's own material, and reads of them. */
void limn_add_game_maps(limn_exporter *exporter);
bool limn_is_game_map(const limn_exporter *exporter, const limn_binding *binding);
void limn_read_game_map(limn_composer *composer, limn_text *out, const limn_binding *binding,
                        const char *uv, const char *cell, const char *lod);
/* three.c: adds a file of targets/three/glue, and all that it imports, unless the package asks. */
void limn_three_glue(limn_exporter *exporter, const char *name);
/* three_scene.c: the flags and parts for a material's page; and a module of a whole scene. */
void limn_describe_three_page(limn_exporter *exporter);
void limn_write_three_scene(limn_exporter *exporter);

/* godot.c: makes the part "parameters". */
void limn_declare_for_godot(limn_exporter *exporter);
/* Whether a parameter has a colour picker, and so is given as sRGB. */
bool limn_godot_picks(const limn_exporter *exporter, const limn_param *param);
/* godot_import.c */
const char *limn_godot3_import(limn_exporter *exporter, const limn_binding *binding,
                               bool may_compress);
const char *limn_godot4_import(limn_exporter *exporter, const limn_binding *binding,
                               bool may_compress);
/* godot_screen.c */
extern const limn_layout limn_godot3_screen, limn_godot4_screen;
/* godot_scene.c */
void limn_write_godot_scene(limn_exporter *exporter);
/* godot_mesh.c: an ArrayMesh's properties. */
void limn_print_godot_mesh(limn_exporter *exporter, limn_text *out, const limn_mesh *mesh);

#endif
