/* The sun's shadow: up to three cascades, each a sphere round a stretch of the view, so that its
 * texels keep their size and place as the camera turns. */
#include "render/frame/frame.h"
#include "scene/space.h"

enum {
    FURTHEST_CASTER = 200, /* toward the sun, in radii of the shadowed part of the view */
    HORIZON = 10000,       /* in depths of the shadowed part of the view */
    STRAY_TEXELS = 8       /* how far the bias and the filter take a read from its point */
};

typedef struct ball {
    vec3s center;
    float radius;
} ball;

/* The first four are at the depth `from`. */
static vec3s corner_of_stretch(const limn_uniforms *view, float from, float to, int index) {
    const float depth = index & 4 ? to : from;
    vec3s corner = limn_xyz(0, 0, 0);
    for (int k = 0; k < 3; k++)
        if (k == 0 || index & k)
            corner = glms_vec3_add(
                corner, limn_step(glms_vec3(view->origin[k]), glms_vec3(view->ray[k]), depth));
    return corner;
}

static ball ball_of_stretch(const limn_uniforms *view, float from, float to) {
    vec3s corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = corner_of_stretch(view, from, to, i);
    /* The point on the axis that is as far from the near corners as from the far ones. */
    const vec3s start = glms_vec3_center(corners[0], corners[3]),
                end = glms_vec3_center(corners[4], corners[7]);
    const float along =
        0.5F + (glms_vec3_distance2(end, corners[4]) - glms_vec3_distance2(start, corners[0])) /
                   (2 * glms_vec3_distance2(start, end));
    ball made = {glms_vec3_lerpc(start, end, along), 0};
    for (int i = 0; i < 8; i++)
        made.radius = glm_max(made.radius, glms_vec3_distance(made.center, corners[i]));
    return made;
}

/* The light's own axes, and the depths that all the cascades share. */
typedef struct sunlight {
    mat4s turn;
    float top, bottom;
} sunlight;

/* Whether the thing is over the floor, or is planted in it where the floor hides its foot. */
static bool is_above(const limn_proxy *thing, const limn_proxy *floor) {
    const limn_box at_rest = limn_grown(thing->bounds, -glm_max(thing->batch->variant->reach, 0));
    const limn_box *box = &at_rest, *ground = &floor->bounds;
    const bool hidden = floor->entry->capacity == 0 &&
                        floor->batch->variant->look.blend == LIMN_BLEND_OPAQUE &&
                        box->min[0] >= ground->min[0] && box->max[0] <= ground->max[0] &&
                        box->min[2] >= ground->min[2] && box->max[2] <= ground->max[2];
    return box->min[1] > ground->min[1] -
                             (hidden ? glm_min(0.05F * limn_box_size(box).y, 0.4F) : 0) -
                             LIMN_LEVEL_WITHIN;
}

/* A level floor under everything shades nothing that is seen from above it, and would fill every
 * map. */
static void spare_the_floor(const limn_job *job) {
    limn_proxy *const first = job->plan->room.proxies, *const end =
                                                           first + job->plan->room.proxy_count;
    const limn_proxy *floor = NULL;
    for (const limn_proxy *thing = first; thing < end; thing++)
        if (limn_is_level(thing->batch->variant, &thing->bounds) &&
            (!floor || thing->bounds.min[1] < floor->bounds.min[1]))
            floor = thing;
    bool spared =
        floor && job->uniforms.sun_direction.y > 0 && job->eye.position.y > floor->bounds.min[1];
    for (const limn_proxy *thing = first; spared && thing < end; thing++)
        spared = is_above(thing, floor);
    for (limn_proxy *thing = first; spared && thing < end; thing++)
        thing->casts &= !limn_is_level(thing->batch->variant, &thing->bounds) ||
                        thing->bounds.min[1] > floor->bounds.min[1] + LIMN_LEVEL_WITHIN;
}

/* The casters that can shade anything within `lit`, a box along the sun's axes. An effect that does
 * not state its reach may move a caster over any of the scene. */
static limn_box caster_bounds(const limn_job *job, const sunlight *sun, const limn_box *lit) {
    const limn_room *room = &job->plan->room;
    limn_box bounds = limn_box_empty();
    for (const limn_proxy *thing = room->proxies; thing < room->proxies + room->proxy_count;
         thing++) {
        if (!thing->casts)
            continue;
        const limn_box *box = thing->batch->variant->reach < 0 ? &job->bounds : &thing->bounds;
        if (limn_box_holds(&bounds, box))
            continue;
        const limn_box turned = limn_box_transform(box, (const float *)sun->turn.raw);
        if (limn_boxes_meet(&turned, lit))
            limn_box_merge(&bounds, box);
    }
    return bounds;
}

/* Returns the box that holds whatever can shade the view, and fits the maps' depths to it. */
static limn_box face_the_sun(limn_job *job, ball view, sunlight *sun) {
    const vec3s toward = glms_vec3(job->uniforms.sun_direction), x = limn_across(toward),
                y = glms_vec3_cross(toward, x);
    sun->turn = glms_mat4_transpose(limn_axes(x, y, toward, limn_xyz(0, 0, 0)));
    limn_box lit = limn_box_empty();
    limn_box_add(&lit, limn_apply(&sun->turn, view.center, 1));
    lit = limn_grown(lit, view.radius);
    lit.max[2] += FURTHEST_CASTER * view.radius;
    limn_box bounds = caster_bounds(job, sun, &lit);
    /* The host's own may stand anywhere. */
    if (job->frame->draw_casters)
        bounds = limn_box_transform(&lit, (const float *)glms_mat4_transpose(sun->turn).raw);
    const limn_box casters = limn_box_transform(&bounds, (const float *)sun->turn.raw);
    const float margin =
        0.05F * glm_min(glms_vec3_norm(limn_box_size(&casters)), view.radius) + 1e-4F;
    sun->top = glm_min(casters.max[2], lit.max[2]) + margin;
    sun->bottom = glm_max(casters.min[2], lit.min[2]) - margin;
    job->uniforms.sunward[0] = glms_vec4(x, 0);
    job->uniforms.sunward[1] = glms_vec4(y, 0);
    job->uniforms.sunward[2] =
        glms_vec4_scale(glms_vec4(toward, -sun->top), 1 / (sun->bottom - sun->top));
    return bounds;
}

/* Where the pixels between two depths fall, along the sun's axes. */
static limn_box read_between(const limn_job *job, const sunlight *sun, float from, float to) {
    limn_box read = limn_box_empty();
    for (int i = 0; i < 8; i++)
        limn_box_add(&read,
                     limn_apply(&sun->turn, corner_of_stretch(&job->uniforms, from, to, i), 1));
    return read;
}

/* Only the part of the map that is `read` is cleared and drawn. */
static void fit_cascade(limn_job *job, const sunlight *sun, int index, ball covers, limn_box read) {
    const float size = (float)job->view->shadow_size;
    /* In steps, so that a model that breathes does not make its shadow crawl. */
    const float radius =
                    exp2f(ceilf(4 * log2f(glm_max(covers.radius * (1 + 8 / size), 1e-6F))) / 4),
                texel = 2 * radius / size;
    const vec3s center = limn_apply(&sun->turn, covers.center, 1);
    const float left = floorf(center.x / texel) * texel - radius,
                bottom = floorf(center.y / texel) * texel - radius;
    const float corner[2] = {left, bottom};
    float low[2], high[2];
    int *area = job->cascade_areas[index];
    for (int i = 0; i < 2; i++) {
        area[i] = (int)glm_clamp((read.min[i] - corner[i]) / texel - STRAY_TEXELS, 0, size - 1);
        const int end = (int)glm_clamp((read.max[i] - corner[i]) / texel + STRAY_TEXELS,
                                       (float)area[i] + 1, size);
        area[i + 2] = end - area[i];
        low[i] = corner[i] + (float)area[i] * texel;
        high[i] = corner[i] + (float)end * texel;
    }
    const mat4s box = glms_ortho(low[0], high[0], low[1], high[1], -sun->top, -sun->bottom);
    const mat4s clip_from_world = glms_mat4_mul(box, sun->turn);
    limn_put16(job->cascades[index].view, sun->turn);
    limn_put16(job->cascades[index].projection, box);
    job->uniforms.cascades[index] = (vec4s){{-left, -bottom, 0.5F / radius, texel}};
    limn_gather_casters(job, &clip_from_world, &job->plan->room.casters[index]);
}

/* The depths that the cascades share out, and the depth beyond which nothing is seen. */
typedef struct reach {
    float start, span, end;
} reach;

/* A view from afar has its shadows start where its subject does, though the ground may run on
 * beneath the camera. A nearer view keeps one span, so that it holds still as the camera turns. */
static reach shadow_reach(const limn_job *job) {
    const limn_plan *plan = job->plan;
    const float distance = glm_max(plan->scene->sun.shadow_distance, 1e-3F);
    const limn_box seen =
        limn_box_transform(&job->bounds, (const float *)job->eye.view_from_world.raw);
    const reach close = {glm_max(-seen.max[2], 0), distance, -seen.min[2]};
    float depths[2] = {FLT_MAX, 0};
    for (size_t i = 0; i < plan->room.proxy_count && depths[0] > 0.25F * distance; i++)
        limn_widen_depths(job, &plan->room.proxies[i].bounds, depths);
    const float start = depths[0], end = depths[1];
    if (start <= 0.25F * distance || start > end)
        return close;
    return (reach){start, glm_clamp(1.01F * end - start, 1e-3F, glm_max(distance, 4 * start)), end};
}

void limn_fit_shadows(limn_job *job) {
    static const float shares[LIMN_CASCADES] = {0.13F, 0.38F, 1};
    if (!job->view->shadow_size)
        return;
    /* Until a cascade is fitted, every point falls outside its map. */
    job->uniforms.shadow_ends =
        (vec4s){{FLT_MAX, FLT_MAX, FLT_MAX, 1 / (float)job->view->shadow_size}};
    job->uniforms.cascades[0] = (vec4s){{-1, -1, 1, 0}};
    spare_the_floor(job);
    const reach depths = shadow_reach(job);
    sunlight sun;
    const limn_box casters = face_the_sun(
        job, ball_of_stretch(&job->uniforms, depths.start, depths.start + depths.span), &sun);
    if (limn_box_is_empty(&casters))
        return;
    const ball all = {limn_box_center(&casters), 0.5F * glms_vec3_norm(limn_box_size(&casters))};
    for (float from = depths.start;
         job->cascade_count < LIMN_CASCADES && (from < depths.end || job->cascade_count == 0);) {
        const int index = job->cascade_count++;
        const float to = depths.start + depths.span * shares[index];
        const ball stretch = ball_of_stretch(&job->uniforms, from, to);
        const bool covers_all = all.radius < 1.3F * stretch.radius;
        /* The first map also serves all that is nearer, and the last may serve the rest. */
        const float horizon = HORIZON * (depths.start + depths.span);
        const float nearest = job->eye.ortho ? -horizon : 0;
        const bool is_open = covers_all || to >= depths.end;
        fit_cascade(job, &sun, index, covers_all ? all : stretch,
                    read_between(job, &sun, index > 0 ? from : nearest, is_open ? horizon : to));
        if (covers_all)
            break;
        job->uniforms.shadow_ends.raw[index] = to < depths.end ? to : FLT_MAX;
        from = to;
    }
}
