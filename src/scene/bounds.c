/* The space that objects take up: their boxes, and what a ray meets. */
#include "scene/motion.h"

/* One object, at one time, whose copies are being visited. */
typedef struct copies {
    const limn_object *object;
    limn_box local;
    bool billboard;
    void (*visit)(const struct copies *all, const mat4s *world, void *user);
    void *user;
} copies;

typedef struct ray {
    vec3s origin, direction;
    float distance; /* to the nearest hit so far */
} ray;

static mat4s joint_pose(const limn_object *object, size_t joint) {
    const limn_rig *rig = object->placement.rig;
    const int node = object->mesh->data.joints[joint].node;
    return node >= 0 && (size_t)node < rig->node_count ? limn_m4(rig->pose[node])
                                                       : glms_mat4_identity();
}

static bool is_skinned(const limn_object *object) {
    return object->mesh->data.joint_count > 0 && object->placement.rig;
}

limn_box limn_object_local_bounds(const limn_object *object) {
    if (!is_skinned(object))
        return object->mesh->bounds;
    limn_box box = limn_box_empty();
    for (size_t i = 0; i < object->mesh->data.joint_count; i++) {
        limn_mat4 pose;
        limn_put16(pose, joint_pose(object, i));
        const limn_box moved = limn_box_transform(&object->mesh->joint_bounds[i], pose);
        limn_box_merge(&box, &moved);
    }
    return box;
}

static void visit_particles(void *user, const limn_instance *particles, size_t count) {
    const copies *all = user;
    for (size_t i = 0; i < count; i++) {
        const mat4s world = limn_m4(particles[i].transform);
        all->visit(all, &world, all->user);
    }
}

static void visit_copies(const limn_scene *scene, double time, copies all) {
    const limn_object *object = all.object;
    limn_mat4 placed;
    limn_placement_at(&object->placement, time, scene->loop, placed);
    const mat4s world = limn_m4(placed);
    all.local = limn_object_local_bounds(object);
    all.billboard = limn_material_look(object->material).billboard > LIMN_BILLBOARD_OFF;
    if (object->emitter) {
        limn_emitter_visit(scene, object, time, visit_particles, &all);
        return;
    }
    if (object->instance_count == 0)
        all.visit(&all, &world, all.user);
    for (size_t i = 0; i < object->instance_count; i++) {
        const mat4s copy = glms_mat4_mul(world, limn_m4(object->instances[i].transform));
        all.visit(&all, &copy, all.user);
    }
}

/* How far a billboard reaches from its origin, whichever way it is turned. */
static float billboard_reach(const limn_box *local, const mat4s *world) {
    float squared = 0;
    for (int i = 0; i < 3; i++) {
        const float extent = glm_max(-local->min[i], local->max[i]);
        squared += extent * extent * glms_vec3_norm2(limn_v3(world->raw[i]));
    }
    return sqrtf(squared);
}

static void add_to_box(const copies *all, const mat4s *world, void *box) {
    if (all->billboard) {
        const float reach = billboard_reach(&all->local, world);
        limn_box_add(box, glms_vec3_subs(limn_v3(world->raw[3]), reach));
        limn_box_add(box, glms_vec3_adds(limn_v3(world->raw[3]), reach));
        return;
    }
    limn_mat4 matrix;
    limn_put16(matrix, *world);
    const limn_box moved = limn_box_transform(&all->local, matrix);
    limn_box_merge(box, &moved);
}

limn_box limn_object_bounds(const limn_scene *scene, const limn_object *object, double time) {
    limn_box box = limn_box_empty();
    visit_copies(scene, time, (copies){.object = object, .visit = add_to_box, .user = &box});
    return box;
}

limn_box limn_scene_bounds(const limn_scene *scene, double time) {
    limn_box box = limn_box_empty();
    for (size_t i = 0; i < scene->object_count; i++)
        if (!scene->objects[i]->hidden)
            visit_copies(scene, time,
                         (copies){.object = scene->objects[i], .visit = add_to_box, .user = &box});
    return box;
}

static vec3s posed_position(const limn_object *object, size_t vertex) {
    const limn_mesh_data *data = &object->mesh->data;
    const vec3s rest = limn_v3(data->positions + 3 * vertex);
    if (!is_skinned(object))
        return rest;
    vec3s position = limn_xyz(0, 0, 0);
    for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
        const size_t joint = data->joint_indices[i];
        const mat4s bind = limn_m4(data->joints[joint].joint_from_mesh);
        const mat4s pose = joint_pose(object, joint);
        position = limn_step(position, limn_apply(&pose, limn_apply(&bind, rest, 1), 1),
                             data->joint_weights[i]);
    }
    return position;
}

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
    if (along >= 0 && miss <= billboard_reach(local, world) * GLM_SQRT1_2f)
        line->distance = glm_min(line->distance, along);
}

static void meet_copy(const copies *all, const mat4s *world, void *user) {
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
        meet_triangle(&local, posed_position(object, indices[i]),
                      posed_position(object, indices[i + 1]),
                      posed_position(object, indices[i + 2]));
    line->distance = local.distance;
}

limn_object *limn_scene_pick(const limn_scene *scene, double time, const limn_vec3 origin,
                             const limn_vec3 direction, float *distance) {
    ray line = {limn_v3(origin), limn_unit(limn_v3(direction), limn_xyz(0, 0, -1)), FLT_MAX};
    limn_object *nearest = NULL;
    for (size_t i = 0; i < scene->object_count; i++) {
        limn_object *object = scene->objects[i];
        const float before = line.distance;
        if (!object->hidden)
            visit_copies(scene, time,
                         (copies){.object = object, .visit = meet_copy, .user = &line});
        if (line.distance < before)
            nearest = object;
    }
    if (nearest && distance)
        *distance = line.distance;
    return nearest;
}
