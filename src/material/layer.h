/* The inside of a layer, for the composer and the renderer. */
#ifndef LIMN_MATERIAL_LAYER_H
#define LIMN_MATERIAL_LAYER_H

#include <limn/material.h>

#include "effect/evaluate.h"
#include "effect/program.h"
#include "material/clock.h"

/* A layer specialised as it stood when this was made. Counted, so that a renderer can go on
 * drawing what it prepared while the layer's options change. */
typedef struct limn_compiled {
    const limn_function *code; /* the effect's functions, as they were */
    limn_program *program;
    size_t map_count;
    limn_map *maps; /* by parameter, with default textures filled in */
    limn_value *slots;
    uint64_t varied; /* the layer's */
    /* What the slots were last worked out from. Shared slots hold another layer's values. */
    uint64_t revision;                       /* the layer's; 0 before the first time */
    double (*frame)[3];                      /* by name; NULL with shared slots */
    struct limn_compiled *forms[LIMN_FORMS]; /* a mesh's owns the others, once they are needed */
    limn_clock clocks[];
} limn_compiled;

struct limn_layer {
    limn_library *library;
    const limn_effect *effect;
    unsigned channels;
    bool enabled, tunable;
    bool open_options; /* limn_layer_portable folds none, so that a shader's user can set them */
    bool open_givens;  /* nor does it fold limn_given: see limn_is_told_given */
    unsigned keyings;  /* how many tracks it has been given */
    unsigned edition;  /* rises with each change that needs a shader or texture made again */
    uint64_t given;    /* a bit for each parameter */
    uint64_t varied;   /* likewise, for those that objects may have their own values of */
    uint64_t revision; /* rises from 1 each time that a parameter is set */
    limn_vec4 *values;
    limn_map *maps;
    limn_track **tracks;
    limn_compiled *compiled; /* NULL until it is next needed */
};

/* A name of the frame that follows a path, so that a rate made from it can be added up. */
typedef struct limn_course {
    limn_name name;
    const limn_track *path; /* NULL if it follows none */
    limn_mat4 world_from_path;
} limn_course;

enum { LIMN_MAX_COURSES = 2 };

/* One moment, as effects see it. */
typedef struct limn_moment {
    double time, loop;
    limn_state state; /* the names that hold for the frame */
    limn_course courses[LIMN_MAX_COURSES];
} limn_moment;

/* An empty map for each of an effect's parameters. Only a sampler's may be written. */
limn_map *limn_maps_create(const limn_effect *effect, limn_error *error);
void limn_maps_destroy(limn_map *maps, const limn_effect *effect);

limn_layer *limn_layer_of(limn_library *library, const limn_effect *effect, limn_error *error);

/* The layer called "flow" or "flow#2", or NULL. */
limn_layer *limn_find_layer(const limn_stack *stack, const char *name);

/* The layer and parameter that a key such as "flow.speed" names, or NULL. */
limn_layer *limn_material_find(const limn_material *material, const char *key,
                               const limn_param **param, limn_error *error);
/* The same for an array, such as "shield.hits", and its first element. */
limn_layer *limn_material_find_array(const limn_material *material, const char *key,
                                     const limn_param **first);
/* Checks numbers as limn_layer_set does, and spreads them over a parameter's components. */
bool limn_read_numbers(const limn_param *param, const float *values, size_t count, limn_vec4 value,
                       limn_error *error);
/* The same for as many elements of an array as the numbers make. */
bool limn_read_elements(const limn_param *first, const float *values, size_t count,
                        limn_vec4 *elements, limn_error *error);
bool limn_layer_vary(limn_layer *layer, const limn_param *param, limn_error *error);
size_t limn_alpha_index(const limn_layer *base);
size_t limn_albedo_map_index(const limn_layer *base);
/* Whether objects may have their own alpha, and it is opaque only for want of one. */
bool limn_can_fade(const limn_material *material);

/* As limn_setup.tunable. A copy starts without it. */
void limn_layer_set_tunable(limn_layer *layer, bool tunable);
/* The layer's present specialisation, borrowed. */
limn_compiled *limn_layer_compile(limn_layer *layer, limn_error *error);
limn_compiled *limn_layer_compile_as(limn_layer *layer, limn_form form, limn_error *error);
/* Finds whether the layer moves the vertices of a hull, and not those of the mesh itself. */
bool limn_layer_adds_hull(limn_layer *layer, bool *adds, limn_error *error);
limn_compiled *limn_compiled_retain(limn_compiled *compiled);
void limn_compiled_release(limn_compiled *compiled);
/* A specialisation with nothing moved to the CPU, for an export. The caller destroys it. */
limn_program *limn_layer_portable(limn_layer *layer, limn_form form, limn_error *error);

/* Works out the tracks and slots for a moment, and returns a machine that can run the stages.
 * For an effect that has only a `lamp`, that lasts until the next layer is updated. */
limn_machine limn_layer_update(limn_layer *layer, limn_compiled *compiled,
                               const limn_moment *moment);

static inline limn_form limn_form_of(const limn_look *look) {
    return look->sprite == LIMN_ON ? LIMN_AS_SPRITE : LIMN_AS_MESH;
}

/* Whether the shader holds both answers to limn_given. */
static inline bool limn_may_be_given(const limn_layer *layer, const limn_param *param) {
    return layer->tunable && !param->option && !param->is_switch && param->type != LIMN_SAMPLER;
}

/* Whether an export has a bool uniform, NAME_given, that says if the parameter is given. */
bool limn_is_told_given(const limn_layer *layer, const limn_param *param);
/* Whether it is how far an effect that plays once has got. */
bool limn_is_progress(const limn_param *param);
/* Whether it is a progress that is not given, so that the effect plays by itself. An export leaves
 * that to the game: there it counts as given unless it is negative. */
bool limn_plays_by_itself(const limn_layer *layer, const limn_param *param);

static inline size_t limn_param_index(const limn_layer *layer, const limn_param *param) {
    return (size_t)(param - layer->effect->params);
}

#endif
