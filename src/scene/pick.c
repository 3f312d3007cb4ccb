/* What a ray meets. */
#include "scene/bounds.h"

typedef struct ray {
    vec3s origin, direction;
    float distance; /* to the nearest hit so far */
} ray;

static bool meets_box(const ray *line, const limn_box *box) {
    float enter = 0, leave = line->distance;
    for (int i = 0; i < 3; i++) {
        const float origin = line->origin.raw[i], direction = line->direction.raw[i];
        if (direction == 0 && (origin < box->min[i] || origin > box->max[i]))
            return false;
        if (direction == 0)
            continue;
        const float a = (box->min[i] - origin) / direction, b = (box->max[i] - origin) / direction;
        enter = glm_max(enter, glm_min(a, b));
        leave = glm_min(leave, glm_max(a, b));
    }
    return enter <= leave * 1.0001F;
}

/* Moeller and Trumbore's test, from either side. cglm's own refuses small triangles. */
static void meet_triangle(ray *line, vec3s a, vec3s b, vec3s c) {
    const vec3s ab = glms_vec3_sub(b, a), ac = glms_vec3_sub(c, a);
    const vec3s p = glms_vec3_cross(line->direction, ac), from = glms_vec3_sub(line->origin, a);
    const float determinant = glms_vec3_dot(ab, p), slack = 1e-5F;
    if (determinant == 0)
        return;
    const vec3s q = glms_vec3_cross(from, ab);
    const float u = glms_vec3_dot(from, p) / determinant;
    const float v = glms_vec3_dot(line->direction, q) / determinant;
    const float distance = glms_vec3_dot(ac, q) / determinant;
    if (u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0)
        line->distance = glm_min(line->distance, distance);
}

/* A billboard faces whoever looks, so it is met as a disc. */
static void meet_billboard(ray *line, const limn_box *local, const mat4s *world) {
    const vec3s to = glms_vec3_sub(limn_v3(world->raw[3]), line->origin);
    const float along = glms_vec3_dot(to, line->direction);
    const float miss = glms_vec3_norm(limn_step(to, line->direction, -along));
    if (along >= 0 && miss <= limn_billboard_reach(local, world) * GLM_SQRT1_2f)
        line->distance = glm_min(line->distance, along);
}

static void meet_copy(const limn_copies *all, const mat4s *world, void *user) {
    ray *line = user;
    if (all->billboard) {
        meet_billboard(line, &all->local, world);
        return;
    }
    if (glms_mat4_det(*world) == 0)
        return;
    const mat4s inverse = glms_mat4_inv(*world);
    ray local = {limn_apply(&inverse, line->origin, 1), limn_apply(&inverse, line->direction, 0),
                 line->distance};
    if (!meets_box(&local, &all->local))
        return;
    const limn_object *object = all->object;
    const uint32_t *indices = object->mesh->data.indices;
    for (size_t i = 0; i < object->mesh->data.index_count; i += 3)
        meet_triangle(&local, limn_posed_position(object, indices[i]),
                      limn_posed_position(object, indices[i + 1]),
                      limn_posed_position(object, indices[i + 2]));
    line->distance = local.distance;
}

limn_object *limn_scene_pick(const limn_scene *scene, double time, const limn_vec3 origin,
                             const limn_vec3 direction, float *distance) {
    if (!scene || !origin || !direction)
        return NULL;
    ray line = {limn_v3(origin), limn_unit(limn_v3(direction), limn_xyz(0, 0, -1)), FLT_MAX};
    limn_object *nearest = NULL;
    for (size_t i = 0; i < scene->object_count; i++) {
        limn_object *object = scene->objects[i];
        const float before = line.distance;
        if (!object->hidden)
            limn_visit_copies(scene, time,
                              (limn_copies){.object = object, .visit = meet_copy, .user = &line});
        if (line.distance < before)
            nearest = object;
    }
    if (nearest && distance)
        *distance = line.distance;
    return nearest;
}
