/* What the readers of models and maps share with the scene loader. */
#ifndef LIMN_IMPORT_IMPORT_H
#define LIMN_IMPORT_IMPORT_H

#include <limn/load.h>

#include "base/error.h"

/* One call of limn_load. */
typedef struct limn_import {
    limn_document *document;
    const limn_load_options *options; /* never NULL */
    limn_error *error;
    bool is_bare;      /* the input is not a scene or preset, so nobody chose its camera or light */
    bool has_camera;   /* a reader placed the scene's camera, so it needs no framing */
    bool has_views;    /* a reader took up the view that the options name */
    bool has_lighting; /* a reader brought its own light, so the default rig is left out */
    bool has_background;
    struct limn_import_cache *cache;
} limn_import;

/* One model or map to add to the scene. A reader turns it into metres with Y up through each
 * object's `offset` or its vertices, and copies `placement` onto its objects and lights.
 * The scene's own camera, lighting and background keys are applied afterwards, and win. */
typedef struct limn_model_request {
    const char *path;
    const uint8_t *bytes; /* the file's contents, with a zero byte after them */
    size_t size;
    limn_placement placement;
    const char *animation; /* NULL for the first, or "none" */
    double animation_speed;
    bool is_one_of_many; /* from an archive, so it need not have that animation */
} limn_model_request;

bool limn_read_model(limn_import *import, const limn_model_request *request); /* through Assimp */
bool limn_read_bsp(limn_import *import, const limn_model_request *request);
bool limn_read_mdl(limn_import *import, const limn_model_request *request);
/* All the models of an archive. The request needs no bytes. */
bool limn_read_hak(limn_import *import, const limn_model_request *request);

/* Each decodes a whole file that is in memory. A sprite becomes a sheet of `grid` cells. */
limn_texture *limn_decode_image(limn_import *import, const char *path, const uint8_t *bytes,
                                size_t size); /* the result may be shared, and must not change */
limn_texture *limn_decode_dds(const char *path, const uint8_t *bytes, size_t size,
                              limn_error *error);
limn_texture *limn_decode_plt(limn_import *import, const char *path, const uint8_t *bytes,
                              size_t size);
limn_texture *limn_decode_spr(limn_import *import, const char *path, const uint8_t *bytes,
                              size_t size, int grid[2], int *frame_count);
/* An NWN material by itself, with its textures and their TXI files. */
limn_material *limn_read_mtr(limn_import *import, const char *path);

/* Starts with an empty scene. `options` may be NULL. */
bool limn_import_begin(limn_import *import, const limn_load_options *options, limn_error *error);
/* The same, with effects from a library of the caller's. */
bool limn_import_begin_with(limn_import *import, limn_library *library,
                            const limn_load_options *options, limn_error *error);
/* Returns the document if `ok`; otherwise destroys it and returns NULL. */
limn_document *limn_import_end(limn_import *import, bool ok);

/* Reads a file, which may be in an archive, and lists it in the document. The caller frees the
 * bytes. */
uint8_t *limn_import_file(limn_import *import, const char *path, size_t *size);
/* Reads a picture once, however often it is asked for. The result is borrowed. */
limn_texture *limn_import_texture(limn_import *import, const char *path);
/* Finds `name` in the folder of `beside`, that folder's parent, or the search folders, whatever
 * its letter case or kind of slash. Returns a path to free, or NULL with no error set. A file in
 * an archive reaches only that archive and the search folders, by a name's last part. */
char *limn_import_find(limn_import *import, const char *beside, const char *name);
/* The same for any of several names. The nearest place wins, and there the earliest name. */
char *limn_import_find_any(limn_import *import, const char *beside, limn_strings names);
/* Lists a material in the document, renaming it if its name is taken. Takes its own reference. */
bool limn_import_material(limn_import *import, limn_material *material);
/* Adds to the fact of that name. */
bool limn_import_count(limn_import *import, const char *name, double number);
bool limn_import_fact(limn_import *import, const char *name, const char *text);
/* Says each distinct message once. */
void limn_import_warn(limn_import *import, const char *format, ...) LIMN_PRINTF(2, 3);

#endif
