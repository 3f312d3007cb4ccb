/* The ground that things are scattered on, in metres with Y up. A survey measures a mesh once, and
 * each scatter takes from it the plot that it may use. */
#ifndef LIMN_SCENE_SURVEY_H
#define LIMN_SCENE_SURVEY_H

#include <limn/shapes.h>

#include "base/table.h"
#include "scene/polygon.h"

typedef struct limn_survey limn_survey;

/* Surveys that are kept for later scatters. Starts zeroed. */
typedef struct limn_surveys {
    limn_table by_ground;
    size_t triangles;
} limn_surveys;

/* Borrowed until the next call. */
const limn_survey *limn_survey_of(limn_surveys *surveys, limn_mesh *mesh, const mat4s *from_mesh,
                                  limn_error *error);
void limn_surveys_free(limn_surveys *surveys);

/* What lies within a box, at slopes in a range of degrees. Starts with those and the survey. */
typedef struct limn_plot {
    const limn_survey *survey;
    limn_box box;
    float slopes[2];
    double total; /* twice its area */
    size_t count, capacity;
    struct limn_plot_strip *strips;
    size_t *guide; /* for each equal share of the area, the strip where it starts */
} limn_plot;

/* Free the plot whether or not it succeeds. */
bool limn_plot_measure(limn_plot *plot, limn_error *error);
/* The part of one triangle that lies `share` of the way through the area. Returns twice its own. */
float limn_plot_pick(const limn_plot *plot, double share, limn_polygon *polygon, vec3s *normal);
void limn_plot_free(limn_plot *plot);

/* limn_object_scatter, for one of many. */
bool limn_scatter_surveyed(const limn_scene *scene, limn_object *object,
                           const limn_scatter *scatter, limn_surveys *surveys, limn_error *error);

#endif
