/* The things in a scene that can be edited, and where the YAML keeps each of them. */
#ifndef STUDIO_SUBJECT_H
#define STUDIO_SUBJECT_H

#include "session.h"

typedef enum subject_kind {
    SUBJECT_MATERIAL,
    SUBJECT_LIGHT,
    SUBJECT_SUN,
    SUBJECT_SKY,
    SUBJECT_WIND,
    SUBJECT_FOG,
    SUBJECT_CAUSTICS,
    SUBJECT_EFFECTS, /* those that join every material */
    SUBJECT_PICTURE  /* tone and screen effects */
} subject_kind;

/* It outlasts a reload, which pointers into the document do not. */
typedef struct subject {
    subject_kind kind;
    size_t index; /* among the document's materials or the scene's lights */
} subject;

enum { OWN_LAYER = -1 }; /* a material's base, the sky, the fog or the caustics */

/* Each of these is NULL where the subject has none. */
limn_material *subject_material(const session *s, subject what);
limn_light *subject_light(const session *s, subject what);
limn_stack *subject_stack(const session *s, subject what);
limn_layer *subject_layer(const session *s, subject what, int layer);
/* The path under which keys change it. */
const char *subject_key(session *s, subject what);
/* The path under which keys change one of its layers. */
const char *layer_key(session *s, subject what, int layer);
const char *layer_name(const limn_layer *layer);
/* False only if no other thing can take values from its lines. */
bool subject_may_be_shared(session *s, subject what);
const char *subject_kind_title(subject_kind kind); /* of one that a scene has just one of */
/* A material that is written inside an object is called after the object. */
const char *subject_title(session *s, subject what);
/* The name of the material that it starts `from`, or "". */
const char *subject_origin(session *s, subject what);
/* What to edit for an object: its material, or the named one of which that is the only use. */
subject subject_of_object(session *s, const limn_object *object);
/* An object that is drawn with a material, or else with one made from it; for any other subject,
 * the first object. NULL if there is none. */
const limn_object *subject_drawn_object(session *s, subject what);
/* After a reload: the material that has `key`, which may be NULL; or `what` if it is still there;
 * or else the first thing that is drawn. */
subject subject_find(session *s, subject what, const char *key);

/* Each of these is one step of history. */
void stack_add(session *s, subject what, const char *effect);
void stack_remove(session *s, subject what, int layer);
void stack_move(session *s, subject what, int from, int to);
void stack_enable(session *s, subject what, int layer, bool enabled);

/* Removes a key; and an entry such as "flow: {}" that this leaves becomes "flow". */
bool layer_unset(session *s, subject what, int layer, const char *path);

#endif
