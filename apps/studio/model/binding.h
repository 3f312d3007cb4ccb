/* One value that a control shows: an effect's parameter, or a number in the scene itself. */
#ifndef STUDIO_BINDING_H
#define STUDIO_BINDING_H

#include "subject.h"

typedef enum field_form {
    FIELD_PLAIN,
    FIELD_TOP_LEVEL, /* its key is the scene's own, whatever it is shown beside */
    FIELD_AZIMUTH,   /* the angles stand for parts of the key "direction" */
    FIELD_ELEVATION
} field_form;

/* Floats in the scene or in a light, described as an effect would declare them. */
typedef struct field {
    subject_kind subject;
    field_form form;
    size_t offset;
    limn_param param;
} field;

extern const field scene_fields[];            /* ends in a zeroed one */
float *field_in(const field *f, void *owner); /* a light or the scene */
bool field_is_angle(const field *f);

typedef struct binding {
    session *s;
    subject what;
    int layer;
    const limn_param *param; /* found again by name after a reload */
    const field *field;      /* NULL for a layer's parameter */
} binding;

void binding_get(const binding *b, limn_vec4 value);
/* A uniform changes in place, so that nothing is loaded or compiled. */
void binding_set(const binding *b, const limn_vec4 value);
/* Whether having any value at all takes other shaders. Its slider then waits for a switch. */
bool binding_has_switch(const binding *b);
void binding_switch(const binding *b, bool is_on);
/* False for an optional value that its effect is doing without. */
bool binding_is_given(const binding *b);
/* `picture` is a YAML value. */
void binding_set_picture(const binding *b, const char *picture);
/* Removes it from the text. */
void binding_reset(const binding *b);
bool binding_is_written(const binding *b);
bool binding_is_animated(const binding *b);

/* A scene that names one light loses the default ones, so this first asks to keep them. */
bool keep_default_lighting(session *s);
/* One number, or a list of them, as a YAML value. */
const char *brief_numbers(session *s, const float *values, int count);
/* To three significant digits, or as many as show a step of `finest`. */
float tidy_number(double value, double finest);
float srgb_from_linear(float linear);
float linear_from_srgb(float encoded);

#endif
