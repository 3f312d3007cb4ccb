/* Triangles are measured in blocks, so that a plot takes or leaves most of them a block at a time.
 */
#include "scene/survey.h"

#include <stdlib.h>

#include "base/error.h"

enum { BLOCK = 32, MOST_KEPT = 1 << 23 }; /* triangles */

typedef struct facet {
    float area; /* doubled */
    float slope, low, high;
} facet;

typedef struct block {
    limn_box box;
    float slopes[2];
    double area;
} block;

struct limn_survey {
    limn_mesh *mesh;
    mat4s from_mesh;
    float winding; /* -1 if that mirrors it */
    size_t count;  /* of triangles */
    facet *facets;
    block *blocks;
};

/* One triangle, or the whole of a block. */
typedef struct limn_plot_strip {
    size_t first, end;
    double total; /* the area of the strips up to and with this one */
} strip;

static vec3s take_triangle(const limn_survey *survey, size_t triangle, limn_polygon *polygon) {
    limn_polygon_from_mesh(polygon, survey->mesh, 3 * triangle, &survey->from_mesh);
    return limn_unit(glms_vec3_scale(limn_polygon_fan_area(polygon, 1), survey->winding),
                     limn_xyz(0, 1, 0));
}

static float area_of(const limn_polygon *polygon) {
    float area = 0;
    for (int i = 1; i + 1 < polygon->count; i++)
        area += glms_vec3_norm(limn_polygon_fan_area(polygon, i));
    return area;
}

static void measure_triangle(limn_survey *survey, size_t triangle) {
    limn_polygon polygon;
    const vec3s normal = take_triangle(survey, triangle, &polygon);
    const limn_box box = limn_polygon_bounds(&polygon);
    const float slope = glm_deg(acosf(glm_clamp(normal.y, -1, 1)));
    survey->facets[triangle] = (facet){area_of(&polygon), slope, box.min[1], box.max[1]};
    block *whole = &survey->blocks[triangle / BLOCK];
    if (triangle % BLOCK == 0)
        *whole = (block){box, {slope, slope}, 0};
    limn_box_merge(&whole->box, &box);
    whole->slopes[0] = glm_min(whole->slopes[0], slope);
    whole->slopes[1] = glm_max(whole->slopes[1], slope);
    whole->area += survey->facets[triangle].area;
}

static void destroy_survey(void *value) {
    limn_survey *survey = value;
    limn_mesh_release(survey->mesh);
    free(survey->facets);
    free(survey->blocks);
    free(survey);
}

const limn_survey *limn_survey_of(limn_surveys *surveys, limn_mesh *mesh, const mat4s *from_mesh,
                                  limn_error *error) {
    char key[sizeof mesh + sizeof *from_mesh];
    memcpy(key, &mesh, sizeof mesh);
    memcpy(key + sizeof mesh, from_mesh, sizeof *from_mesh);
    limn_survey *survey = limn_table_find(&surveys->by_ground, key, sizeof key);
    if (survey)
        return survey;
    if (surveys->triangles > MOST_KEPT)
        limn_surveys_free(surveys);
    survey = limn_alloc(1, sizeof *survey, error);
    if (!survey)
        return NULL;
    const size_t count = mesh->data.index_count / 3;
    *survey = (limn_survey){.mesh = limn_mesh_retain(mesh),
                            .from_mesh = *from_mesh,
                            .winding = glms_mat4_det(*from_mesh) < 0 ? -1 : 1,
                            .count = count,
                            .facets = limn_alloc(count, sizeof(facet), error),
                            .blocks = limn_alloc(count / BLOCK + 1, sizeof(block), error)};
    if (!survey->facets || !survey->blocks ||
        !limn_table_store(&surveys->by_ground, key, sizeof key, survey, error)) {
        destroy_survey(survey);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        measure_triangle(survey, i);
    surveys->triangles += count;
    return survey;
}

void limn_surveys_free(limn_surveys *surveys) {
    limn_table_free(&surveys->by_ground, destroy_survey);
    *surveys = (limn_surveys){0};
}

static float cut_triangle(const limn_plot *plot, size_t triangle, limn_polygon *polygon,
                          vec3s *normal) {
    static const int axes[] = {1, 0, 2};
    *normal = take_triangle(plot->survey, triangle, polygon);
    for (size_t i = 0; i < LIMN_COUNT(axes); i++)
        limn_polygon_clip(polygon, axes[i], plot->box.min[axes[i]], plot->box.max[axes[i]]);
    return area_of(polygon);
}

/* How much of one range lies in another. In this order, so that the least of several holds. */
typedef enum overlap { NONE, SOME, ALL } overlap;

static overlap compare(float low, float high, float least, float most) {
    if (high < least || low > most)
        return NONE;
    return low >= least && high <= most ? ALL : SOME;
}

static overlap least(overlap a, overlap b) {
    return a < b ? a : b;
}

static overlap compare_axis(const limn_plot *plot, int axis, float low, float high) {
    return compare(low, high, plot->box.min[axis], plot->box.max[axis]);
}

static bool add_strip(limn_plot *plot, size_t first, size_t end, double area, limn_error *error) {
    if (!(area > 0))
        return true;
    plot->total += area;
    const strip added = {first, end, plot->total};
    return LIMN_PUSH(plot->strips, plot->count, plot->capacity, added, error);
}

/* `across` is how much of its block lies within the plot along X and Z. */
static float area_within(const limn_plot *plot, size_t triangle, overlap across) {
    const facet *one = &plot->survey->facets[triangle];
    if (compare(one->slope, one->slope, plot->slopes[0], plot->slopes[1]) == NONE)
        return 0;
    const overlap within = least(across, compare_axis(plot, 1, one->low, one->high));
    if (within != SOME)
        return within == ALL ? one->area : 0;
    limn_polygon polygon;
    vec3s normal;
    return cut_triangle(plot, triangle, &polygon, &normal);
}

static bool add_block(limn_plot *plot, size_t first, limn_error *error) {
    const block *whole = &plot->survey->blocks[first / BLOCK];
    const size_t end = first + BLOCK < plot->survey->count ? first + BLOCK : plot->survey->count;
    const float *min = whole->box.min, *max = whole->box.max;
    const overlap across =
        least(compare_axis(plot, 0, min[0], max[0]), compare_axis(plot, 2, min[2], max[2]));
    const overlap steep =
        compare(whole->slopes[0], whole->slopes[1], plot->slopes[0], plot->slopes[1]);
    const overlap within = least(least(across, steep), compare_axis(plot, 1, min[1], max[1]));
    if (within == ALL)
        return add_strip(plot, first, end, whole->area, error);
    for (size_t i = first; within == SOME && i < end; i++)
        if (!add_strip(plot, i, i + 1, area_within(plot, i, across), error))
            return false;
    return true;
}

bool limn_plot_measure(limn_plot *plot, limn_error *error) {
    for (size_t first = 0; first < plot->survey->count; first += BLOCK)
        if (!add_block(plot, first, error))
            return false;
    if (plot->count == 0)
        return limn_fail(error, "none of the ground lies within the area, height and slope given");
    plot->guide = limn_alloc(plot->count, sizeof *plot->guide, error);
    const double share = plot->total / (double)plot->count;
    for (size_t i = 0, at = 0; plot->guide && i < plot->count; i++) {
        while (at + 1 < plot->count && plot->strips[at].total <= share * (double)i)
            at++;
        plot->guide[i] = at;
    }
    return plot->guide != NULL;
}

float limn_plot_pick(const limn_plot *plot, double share, limn_polygon *polygon, vec3s *normal) {
    const double target = share * plot->total;
    size_t at = plot->guide[(size_t)(share * (double)plot->count)];
    while (at + 1 < plot->count && plot->strips[at].total <= target)
        at++;
    double total = at > 0 ? plot->strips[at - 1].total : 0;
    size_t triangle = plot->strips[at].first;
    for (; triangle + 1 < plot->strips[at].end; triangle++) {
        total += plot->survey->facets[triangle].area;
        if (total > target)
            break;
    }
    return cut_triangle(plot, triangle, polygon, normal);
}

void limn_plot_free(limn_plot *plot) {
    free(plot->strips);
    free(plot->guide);
}
