/* Turns materials and screen effects into an engine's own files. See docs/export.md. */
#ifndef LIMN_EXPORT_H
#define LIMN_EXPORT_H

#include <limn/progress.h>
#include <limn/render.h>

LIMN_BEGIN

typedef struct limn_engine {
    const char *name; /* "godot4" */
    const char *help;
} limn_engine;

/* The targets, in order; NULL past the last. */
const limn_engine *limn_engine_at(size_t index);

/* For Neverwinter Nights, a texture called "game:NAME" is the game's own: it is named, not saved.
 */
#define LIMN_GAME_TEXTURE "game:"

/* Text, or else a texture to be saved in the format that its name says. With neither, it is a .hak,
 * to be made of the export's other files. */
typedef struct limn_export_file {
    char *name; /* with no folder, and safe on any system */
    char *text;
    limn_texture *texture; /* may be a recipe, for limn_renderer_bake */
    bool color;            /* the texture holds sRGB colour */
    bool blended;          /* its alpha hides its colour */
    bool shared; /* a built-in texture, or glue: it is the same in any export that has this name */
    size_t size; /* of `text`, if that is binary; otherwise 0 */
} limn_export_file;

typedef struct limn_export {
    size_t count;
    limn_export_file *files;
} limn_export;

/* Zero is a good default for all but the first two. */
typedef struct limn_export_desc {
    const char *engine;
    const limn_scene *scene; /* gives fog, wind, light and meshes' sizes */
    limn_material *const *materials;
    size_t material_count;
    bool post; /* also the scene's screen effects */
    /* Also writes the objects that use those materials, and the point lights, as a scene of this
     * name, for an engine that has scenes. May be NULL. */
    const char *scene_name;
    bool kit;     /* for an engine whose stock shaders can be replaced: those too */
    limn_log log; /* hears of whatever the engine will show differently */
    /* Materials that are left out, but whose file names must stay free. */
    limn_material *const *others;
    size_t other_count;
    limn_progress progress; /* counts materials and screen effects */
    /* For an engine that knows assets by an id, not a path: exports with one seed share ids. Such
     * an export has a LIMN_SEED_FILE, which holds the seed in hexadecimal. */
    uint64_t seed;
    /* These two go with a scene_name. Without the first, every file starts with that name; with it,
     * only those of materials that have none. */
    bool own_names;
    bool only_preview; /* the meshes just show the materials, so nothing is said of losing them */
    /* Asked, for each material and screen effect, whether its files are to be named `own_name`,
     * which is NAME_for_OWNER, because another export needs `name`. May be NULL. */
    bool (*gives_way)(void *user, const char *name, const char *own_name);
    void *user;
    const char *owner;
    /* Each is "NAME: VALUE", and overrides what the scene gives. NULL ends them; it may be NULL. */
    const char *const *kit_settings;
    /* For Neverwinter Nights: the name of a hak, with a placeable for each object; or NULL. */
    const char *hak;
    const char *placeables; /* the text of a placeables.2da, for the hak to add rows to; or NULL */
    /* For a 2D game: each material goes on the engine's own sprites, screen effects have no depth,
     * and no scene is written. See docs/sprites-in-engines.md. */
    bool is_2d;
    const struct limn_export_caller *caller; /* for limn's own composer; otherwise NULL */
} limn_export_desc;

#define LIMN_SEED_FILE ".limn-seed"
/* Ends the name of a file that tells Godot how to import a texture. Godot then rewrites it. */
#define LIMN_IMPORT_EXTENSION ".import"

/* Makes the files in memory, with no OpenGL. What the engine cannot do is an error that names the
 * effect and the reason. */
limn_export *limn_export_create(const limn_export_desc *desc, limn_error *error);
void limn_export_destroy(limn_export *files);

/* The rest is part of limn-io. */

struct limn_document;
struct limn_load_options;

/* Zero is a good default for all but the engine. */
typedef struct limn_export_options {
    const char *engine;
    const char *material;   /* a name; NULL for all of the materials, and the screen effects */
    const char *scene_name; /* with all of the materials: as in limn_export_desc */
    bool kit;
    /* Also replaces links, and files that limn did not write for this input or that were changed.
     */
    bool force;
    /* Told the path of each file, once it is written. May be NULL. */
    void (*wrote)(void *user, const char *path);
    void *user;
    limn_log log;
    /* Counts to 1000, between one material or file and the next. Cancelling at any report leaves
     * the folder as it was. */
    limn_progress progress;
    /* What was loaded. It tells this export's files from another's, and gives a scene or preset
     * its scene_name. NULL stands for the first file that the document read, and names no scene. */
    const char *input;
    bool preview_fog, preview_post; /* limn_load_for_export keeps a preset's own */
    bool hak;                       /* for Neverwinter Nights: also packs the files, with models */
    const char *placeables; /* with a hak: the path of the module's placeables.2da, or NULL */
    bool is_2d;             /* as in limn_export_desc */
} limn_export_options;

/* limn_load, for an export with these options. A preset, which is a built-in one or any file with a
 * `preview`, comes without the objects, fog and screen effects that show it off, unless the load's
 * `sets` name them. The log hears of a scene's keys that no engine takes. `load` may be NULL. */
struct limn_document *limn_load_for_export(const char *input, const struct limn_load_options *load,
                                           const limn_export_options *options, limn_error *error);

/* Exports from a document into a folder, which is made if need be. After any failure the folder
 * is as it was. The renderer draws generated textures. */
bool limn_save_export(limn_renderer *renderer, const struct limn_document *document,
                      const char *folder, const limn_export_options *options, limn_error *error);

LIMN_END
#endif
