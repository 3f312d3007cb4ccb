/* Loads an input as a document. Each is read as a scene; a model becomes a scene of one object. */
#ifndef LIMN_LOAD_LOADER_H
#define LIMN_LOAD_LOADER_H

#include "import/cache.h"
#include "reader/surroundings.h"

/* `kind` is one of a document's. */
static inline bool limn_input_is(const limn_loader *loader, const char *kind) {
    return strcmp(loader->import->document->kind, kind) == 0;
}

/* bare.c: a picture, material, model or map as a scene. */

/* Its tree. A folder stands for the one model in it. */
const limn_yaml *limn_open_bare(limn_loader *loader, const char *path);
/* Its YAML, which the caller frees. */
char *limn_bare_as_scene(const char *path, limn_error *error);

/* picture.c */

/* Writes its scene, as far as the file's name. */
bool limn_describe_picture(limn_import *import, const char *path, limn_text *yaml);
/* Fits that scene's view, and its size unless one was asked for, to the picture; or to a sprite's
 * frame and margins. */
bool limn_frame_picture(limn_loader *loader, const limn_yaml *root, double duration);
/* Whether the input is such a picture, and not a sprite. */
bool limn_is_plain_picture(const limn_loader *loader);

/* sources.c: the files that a scene names. */

/* Starts a loader that fills the import's scene, as a document or as a preset for a game. */
void limn_loader_open(limn_loader *loader, limn_import *import, bool for_document);
/* The file that a scalar names, as a path that lasts for the load. */
const char *limn_loader_path(limn_loader *loader, const limn_yaml *name, const char *what);
/* Parses a file once. */
const limn_yaml *limn_loader_document(limn_loader *loader, const char *path);

/* set.c: changes to a tree from the command line. */

/* A copy of `root` with the value at a dotted path replaced. */
const limn_yaml *limn_set_path(limn_reader *reader, const limn_yaml *root, const char *path,
                               const limn_yaml *value);
/* The same from "PATH=VALUE". `prefix` goes before the path. */
const limn_yaml *limn_set(limn_reader *reader, const limn_yaml *root, const char *prefix,
                          const char *assignment);

/* scene.c, camera.c and framing.c: the keys at the top of a scene. */

bool limn_read_scene(limn_loader *loader, const limn_yaml *root);
bool limn_read_camera(limn_loader *loader, const limn_yaml *node);
/* Places whatever of the camera `node`, which may be NULL, leaves open. */
void limn_frame_scene(limn_loader *loader, const limn_yaml *node, double duration);

/* models.c */

/* Adds a model about the origin, reading its file only the first time. */
bool limn_add_model(limn_loader *loader, const limn_model_keys *keys);
/* Reads a file into place. A map is added this way, since it cannot be moved once it is read. */
bool limn_add_file(limn_loader *loader, const limn_model_keys *keys,
                   const limn_placement *placement);

/* The key tables, which the schema is made from too. */
extern const limn_field limn_scene_fields[], limn_camera_fields[], limn_player_fields[],
    limn_volume_fields[];

#endif
