/* Scatters copies of an object over the ground. The work is done in metres with Y up.
 *
 * Triangles are cut down to the area and the range of heights before any place is drawn, so only
 * the mask and the clumping ever turn one down. */
#include <limn/shapes.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "scene/check.h"
#include "scene/mesh_state.h"
#include "scene/moment.h"
#include "scene/motion.h"
#include "scene/noise.h"
#include "scene/survey.h"

enum { TRIES_EACH = 1000, TRIES_SPARE = 200000 };

/* What each of a place's random numbers decides. */
enum { TRIANGLE, FAN, ALONG, ACROSS, KEEP, SCALE, TURN, TILT, TILT_TURN, SHADE, WARMTH, SEED };

typedef struct ground {
    const limn_scatter *desc;
    limn_mesh *mesh;
    vec3s center;
    bool bounded;
    limn_plot plot;
} ground;

typedef struct place {
    uint64_t seed;
    limn_corner point;
    vec3s normal;
    float lush; /* 0 to 1, by patches */
} place;

limn_scatter limn_scatter_defaults(void) {
    return (limn_scatter){.count = 100,
                          .scale = {0.8F, 1.2F},
                          .height = {-LIMN_VAST, LIMN_VAST},
                          .slope = {0, 180},
                          .turn = 360,
                          .patch_size = 4};
}

static bool check(const limn_object *object, const limn_scatter *desc, limn_error *error) {
    const limn_limit limits[] = {
        {"area", desc->area, 2, 0, LIMN_VAST},
        {"scale", desc->scale, 2, 0, LIMN_VAST},
        {"tilt", desc->tilt, 2, 0, 180},
        {"height", desc->height, 2, -LIMN_VAST, LIMN_VAST},
        {"slope", desc->slope, 2, 0, 180},
        {"align", &desc->align, 1, 0, 1},
        {"turn", &desc->turn, 1, 0, 360},
        {"color_variation", &desc->color_variation, 1, 0, 1},
        {"clumping", &desc->clumping, 1, 0, 1},
        {"patch_size", &desc->patch_size, 1, 0.001F, LIMN_VAST},
    };
    if (desc->count < 1 || desc->count > LIMN_MAX_SCATTER)
        return limn_fail(error, "count must be from 1 to %d, not %zu", LIMN_MAX_SCATTER,
                         desc->count);
    if (desc->on && (desc->on == object || desc->on->instance_count > 0 || desc->on->emitter))
        return limn_fail(error,
                         "things can be scattered only on a single object, other than themselves");
    if (desc->mask && !desc->mask->pixels)
        return limn_fail(error, "a mask must be a picture, which %s is not", desc->mask->name);
    if ((desc->area[0] > 0) != (desc->area[1] > 0))
        return limn_fail(error, "area needs both a width and a depth");
    for (size_t i = 1; i < LIMN_COUNT(limits); i++) {
        const float *ends = limits[i].values;
        if (limits[i].count == 2 && ends[0] > ends[1])
            return limn_fail(error, "%s is the least and then the most, so write [%s, %s]",
                             limits[i].name, limn_number(ends[1]).text, limn_number(ends[0]).text);
    }
    return limn_check_limits(limits, LIMN_COUNT(limits), error);
}

static bool mark_plot(ground *land, const limn_survey *survey, limn_error *error) {
    const limn_scatter *desc = land->desc;
    const float slack = 0.05F;
    limn_plot *plot = &land->plot;
    *plot = (limn_plot){.survey = survey,
                        .box = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}},
                        .slopes = {0, INFINITY}};
    if (desc->on) {
        plot->slopes[0] = desc->slope[0] - slack;
        /* Only what grows square to a surface can grow on its walls and underside. */
        plot->slopes[1] = glm_min(desc->slope[1], desc->align > 0 ? 180 : 89) + slack;
        plot->box.min[1] = desc->height[0];
        plot->box.max[1] = desc->height[1];
    }
    for (int axis = 0; land->bounded && axis <= 2; axis += 2) {
        plot->box.min[axis] = land->center.raw[axis] - desc->area[axis / 2] / 2;
        plot->box.max[axis] = land->center.raw[axis] + desc->area[axis / 2] / 2;
    }
    return survey && limn_plot_measure(plot, error);
}

static float draw(const place *spot, int what) {
    return limn_random(spot->seed, what);
}

static void find_point(const ground *land, place *spot) {
    limn_polygon polygon;
    float left = limn_plot_pick(&land->plot, draw(spot, TRIANGLE), &polygon, &spot->normal) *
                 draw(spot, FAN);
    int i = 1;
    for (; i + 2 < polygon.count; i++) {
        left -= glms_vec3_norm(limn_polygon_fan_area(&polygon, i));
        if (left < 0)
            break;
    }
    const limn_corner edge =
        limn_corner_between(polygon.corners[i], polygon.corners[i + 1], draw(spot, ACROSS));
    spot->point = limn_corner_between(polygon.corners[0], edge, sqrtf(draw(spot, ALONG)));
}

static float patches(const ground *land, const place *spot, uint32_t which) {
    const vec3s point = glms_vec3_divs(spot->point.position, land->desc->patch_size);
    return glm_smoothstep(0.25F, 0.75F, limn_smooth_noise(land->desc->seed * 2U + which, point, 2));
}

static bool takes_root(const ground *land, place *spot) {
    const limn_scatter *desc = land->desc;
    limn_vec4 mask = {1, 1, 1, 1};
    vec2s uv = spot->point.uv;
    if (land->bounded)
        uv = (vec2s){{0.5F + (spot->point.position.x - land->center.x) / desc->area[0],
                      0.5F + (spot->point.position.z - land->center.z) / desc->area[1]}};
    if (desc->mask)
        limn_texture_sample(desc->mask, uv.x, uv.y,
                            !land->bounded && limn_state_of_mesh(land->mesh)->uvs_tile, mask);
    const float chance = draw(spot, KEEP);
    if (chance >= mask[0])
        return false;
    spot->lush = desc->clumping > 0 ? patches(land, spot, 0) : 1;
    return chance < mask[0] * glm_lerp(1, spot->lush * spot->lush, desc->clumping);
}

static mat4s stand(const limn_scatter *desc, const place *spot) {
    const vec3s upright = limn_xyz(0, 1, 0);
    const float tilt = glm_rad(glm_lerp(desc->tilt[0], desc->tilt[1], draw(spot, TILT)));
    const vec3s stem = limn_unit(glms_vec3_lerp(upright, spot->normal, desc->align), upright);
    const vec3s y = limn_lean(stem, cosf(tilt), draw(spot, TILT_TURN));
    const vec3s x = limn_lean(y, 0, (draw(spot, TURN) - 0.5F) * desc->turn / 360);
    /* Lush patches grow the larger ones. */
    const float size = glm_lerp(draw(spot, SCALE), spot->lush, 0.7F * desc->clumping);
    return glms_scale_uni(limn_axes(x, y, glms_vec3_cross(x, y), spot->point.position),
                          glm_lerp(desc->scale[0], desc->scale[1], size));
}

/* From cool and dark to warm and light, as foliage varies. */
static void tint(const ground *land, const place *spot, limn_vec4 color) {
    const float amount = land->desc->color_variation;
    const float patch = amount > 0 ? patches(land, spot, 1) - 0.5F : 0;
    const float shade = 1 + amount * (0.7F * patch + 0.5F * (draw(spot, SHADE) - 0.5F));
    const float warmth = amount * (patch + 0.5F * (draw(spot, WARMTH) - 0.5F));
    limn_put3(color, limn_xyz(shade * (1 + 0.8F * warmth), shade, shade * (1 - 0.6F * warmth)));
    color[3] = 1;
}

/* `placed` is metres from the object. */
static bool plant(const ground *land, const mat4s *placed, limn_instance *instances,
                  limn_error *error) {
    const mat4s object_from_metres = glms_mat4_inv(*placed);
    mat4s posture = *placed;
    limn_put3(posture.raw[3], limn_xyz(0, 0, 0));
    size_t count = 0;
    for (uint64_t tries = 0; count < land->desc->count; tries++) {
        if (tries > TRIES_SPARE + (uint64_t)count * TRIES_EACH)
            return limn_fail(error, "the mask leaves next to no ground to scatter on");
        place spot = {.seed = tries + land->desc->seed * 0x2545f4914f6cdd1dU};
        find_point(land, &spot);
        if (!takes_root(land, &spot))
            continue;
        limn_instance *instance = &instances[count++];
        limn_put16(
            instance->transform,
            glms_mat4_mul(object_from_metres, glms_mat4_mul(stand(land->desc, &spot), posture)));
        tint(land, &spot, instance->color);
        instance->seed = draw(&spot, SEED);
    }
    return true;
}

bool limn_scatter_surveyed(const limn_scene *scene, limn_object *object,
                           const limn_scatter *scatter, limn_surveys *surveys, limn_error *error) {
    if (!check(object, scatter, error))
        return false;
    const mat4s to_metres = limn_world_from_scene(scene);
    const mat4s placed = glms_mat4_mul(to_metres, limn_placement_peek(&object->placement, 0, 0));
    if (!isnormal(glms_mat4_det(placed)))
        return limn_fail(error, "an object with a scale of 0 cannot be scattered");

    ground land = {
        .desc = scatter, .center = limn_v3(placed.raw[3]), .bounded = scatter->area[0] > 0};
    limn_mesh *plane = NULL;
    mat4s from_mesh;
    if (scatter->on) {
        land.mesh = scatter->on->mesh;
        from_mesh = glms_mat4_mul(to_metres, limn_placement_peek(&scatter->on->placement, 0, 0));
    } else {
        limn_shape shape = limn_shape_defaults(LIMN_SHAPE_PLANE);
        for (int i = 0; i < 2; i++)
            shape.size[i] = land.bounded ? scatter->area[i] : LIMN_SCATTER_AREA;
        land.mesh = plane = limn_shape_create(&shape, error);
        from_mesh = glms_translate_make(land.center);
    }

    limn_instance *instances =
        land.mesh ? limn_alloc(scatter->count, sizeof *instances, error) : NULL;
    const bool ok =
        instances &&
        mark_plot(&land, limn_survey_of(surveys, land.mesh, &from_mesh, error), error) &&
        plant(&land, &placed, instances, error) &&
        limn_object_set_instances(object, instances, scatter->count, error);
    free(instances);
    limn_plot_free(&land.plot);
    limn_mesh_release(plane);
    return ok;
}

bool limn_object_scatter(const limn_scene *scene, limn_object *object, const limn_scatter *scatter,
                         limn_error *error) {
    if (!limn_not_null(scene, "scene", error) || !limn_not_null(object, "object", error) ||
        !limn_not_null(scatter, "scatter", error))
        return false;
    limn_surveys surveys = {0};
    const bool ok = limn_scatter_surveyed(scene, object, scatter, &surveys, error);
    limn_surveys_free(&surveys);
    return ok;
}
