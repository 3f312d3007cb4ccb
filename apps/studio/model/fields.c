/* The numbers of the sun, lights, wind and picture, which have no effect file to declare them. */
#include "binding.h"

#define NUMBER(key, low, high, usual, in, text)                                                    \
    {                                                                                              \
        .name = (key), .help = (text), .unit = (in), .type = LIMN_FLOAT, .ranged = true,           \
        .min = (low), .max = (high), .initial = {                                                  \
            (usual)                                                                                \
        }                                                                                          \
    }
#define COLOR(key, text)                                                                           \
    { .name = (key), .help = (text), .unit = "", .type = LIMN_VEC3, .color = true }
#define IN_SCENE(member) offsetof(limn_scene, member)

const field scene_fields[] = {
    {SUBJECT_SUN, FIELD_AZIMUTH, IN_SCENE(sun.direction),
     NUMBER("azimuth", -180, 180, 90, "degrees", "The way the light travels, from +X toward +Z.")},
    {SUBJECT_SUN, FIELD_ELEVATION, IN_SCENE(sun.direction),
     NUMBER("elevation", -89, 89, 45, "degrees", "The sun's height above the horizon.")},
    {SUBJECT_SUN, FIELD_PLAIN, IN_SCENE(sun.color), COLOR("color", "The sunlight's colour.")},
    {SUBJECT_SUN, FIELD_PLAIN, IN_SCENE(sun.intensity),
     NUMBER("intensity", 0, 20, 1, "", "1 makes a white surface that faces it white.")},
    {SUBJECT_SUN, FIELD_TOP_LEVEL, IN_SCENE(ambient),
     COLOR("ambient", "Light from all sides, in shadow too.")},
    {SUBJECT_LIGHT,
     FIELD_PLAIN,
     offsetof(limn_light, placement.transform[12]),
     {.name = "position", .help = "Where the light is.", .unit = "m", .type = LIMN_VEC3}},
    {SUBJECT_LIGHT, FIELD_PLAIN, offsetof(limn_light, color),
     COLOR("color", "The light's colour.")},
    {SUBJECT_LIGHT, FIELD_PLAIN, offsetof(limn_light, intensity),
     NUMBER("intensity", 0, 100, 1, "", "Its brightness at the centre.")},
    {SUBJECT_LIGHT, FIELD_PLAIN, offsetof(limn_light, radius),
     NUMBER("radius", 0.1F, 500, 10, "m", "Where it has faded to nothing.")},
    {SUBJECT_WIND, FIELD_AZIMUTH, IN_SCENE(wind.direction),
     NUMBER("azimuth", -180, 180, 90, "degrees", "The way it blows, from +X toward +Z.")},
    {SUBJECT_WIND, FIELD_PLAIN, IN_SCENE(wind.speed),
     NUMBER("speed", 0, 40, 2, "m/s", "It drives water, plants, particles and fog.")},
    {SUBJECT_PICTURE, FIELD_PLAIN, IN_SCENE(exposure),
     NUMBER("exposure", 0.01F, 16, 1, "", "Multiplies all light, before tone mapping.")},
    {0},
};

float *field_in(const field *f, void *owner) {
    return (float *)(void *)((char *)owner + f->offset);
}

bool field_is_angle(const field *f) {
    return f->form >= FIELD_AZIMUTH;
}
