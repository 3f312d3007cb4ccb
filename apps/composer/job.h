/* One request, being answered. */
#ifndef LIMN_COMPOSER_JOB_H
#define LIMN_COMPOSER_JOB_H

#include <limn/export.h>

#include "reader/surroundings.h"

typedef struct request_keys {
    bool list, is_2d;
    const limn_yaml *sources, *engine, *name, *material, *preset, *post, *fog, *wind, *caustics,
        *options, *known, *pictures;
} request_keys;

typedef struct task {
    limn_error error;
    limn_loader loader;
    request_keys keys;
    limn_table broken;   /* the first mistake in each of the user's effects that has one */
    limn_table pictures; /* the game's own, by name */
    size_t material_count, material_capacity;
    limn_material **materials; /* to be exported; each is held */
    bool only_preview;         /* its preset is a material, with no objects of its own */
    limn_text out;             /* the answer so far */
    limn_text warnings;        /* the items of a list */
} task;

/* list.c and export.c */
bool answer_list(task *job);
bool answer_export(task *job);
/* scene.c: fills the loader's scene, and the job's materials. */
bool read_scene(task *job);

/* pictures.c */
const limn_picture *game_picture(void *user, const limn_yaml *name);
void release_picture(void *picture);
bool is_games_own(const task *job, const limn_texture *texture); /* which may be NULL */
/* The members that follow a texture file's name. */
bool print_texture(task *job, const limn_export_file *file);

/* json.c */
void json_key(limn_text *out, const char *key);
void json_text(limn_text *out, const char *key, const char *text); /* NULL gives null */
void json_bool(limn_text *out, const char *key, bool value);
void json_number(limn_text *out, const char *key, double value);
void json_numbers(limn_text *out, const char *key, const float *values, int count);
void json_bytes(limn_text *out, const char *key, const void *bytes, size_t size);
/* Begins a list or an object. In all of these, `key` is NULL for an item of a list. */
void json_open(limn_text *out, const char *key, const char *bracket);
/* Whether the text is the base64 of exactly `size` bytes. */
bool from_base64(const char *text, uint8_t *bytes, size_t size);

#endif
