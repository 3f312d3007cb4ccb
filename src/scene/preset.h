/* Presets that have been read, and their copies in a scene. */
#ifndef LIMN_SCENE_PRESET_H
#define LIMN_SCENE_PRESET_H

#include <limn/preset.h>

struct limn_preset {
    limn_scene *parts; /* about the origin, in metres with Y up */
    double duration;
};

/* What a copy keeps for one of its objects or lights. */
typedef struct limn_copied_part {
    limn_track *path; /* its own, which is turned with the copy; or NULL */
    /* As they were when the copy last showed in full. */
    bool hidden;
    float intensity;
} limn_copied_part;

typedef struct limn_preset_copy {
    limn_placed handle;
    limn_preset *preset;
    limn_object **objects; /* as many as the preset has */
    limn_light **lights;
    limn_copied_part *parts; /* the objects', then the lights' */

    /* Times, which are infinite while it is neither played nor stopped. */
    double start, stop, fade_start, fade_end, end;
    /* How the last frame left it. */
    bool emitters_shown, meshes_shown;
    float brightness;
    bool ended; /* gone, as far as the game can tell, and to be freed by the next frame */
} limn_preset_copy;

/* placed.c */

/* NULL if it has gone. */
limn_preset_copy *limn_find_copy(const limn_scene *scene, limn_placed placed);
/* Adds a copy whose paths and animations begin at `delay`. */
limn_preset_copy *limn_add_copy(limn_scene *scene, limn_preset *preset, const limn_vec3 position,
                                double delay, limn_error *error);
/* Removes a copy's objects and lights, and frees it. The caller takes it off the scene's list. */
void limn_destroy_copy(limn_scene *scene, limn_preset_copy *copy);
/* For a scene whose objects and lights have been destroyed. */
void limn_free_presets(limn_scene *scene);

/* played.c */

/* Shows, fades and frees the copies that were played or stopped, for a frame at this time. With
 * `objects_in_use`, one that ends now is only hidden, and the next call frees it. */
void limn_advance_presets(limn_scene *scene, double time, bool objects_in_use);

#endif
