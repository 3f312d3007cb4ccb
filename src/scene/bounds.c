/* The space that objects take up. */
#include "scene/bounds.h"

#include "scene/emitter.h"
#include "scene/mesh_state.h"
#include "scene/state.h"

enum { TRAIL_COPIES = 4 };

static mat4s joint_pose(const limn_object *object, size_t joint) {
    const limn_rig *rig = object->placement.rig;
    const int node = object->mesh->data.joints[joint].node;
    return node >= 0 && (size_t)node < rig->node_count ? limn_m4(rig->pose[node])
                                                       : glms_mat4_identity();
}

limn_box limn_object_local_bounds(const limn_object *object) {
    if (!object)
        return limn_box_empty();
    if (!limn_is_skinned(object))
        return object->mesh->bounds;
    limn_box box = limn_box_empty();
    for (size_t i = 0; i < object->mesh->data.joint_count; i++) {
        limn_mat4 pose;
        limn_put16(pose, joint_pose(object, i));
        const limn_box moved =
            limn_box_transform(&limn_state_of_mesh(object->mesh)->joint_bounds[i], pose);
        limn_box_merge(&box, &moved);
    }
    return box;
}

vec3s limn_posed_position(const limn_object *object, size_t vertex) {
    const limn_mesh_data *data = &object->mesh->data;
    const vec3s rest = limn_v3(data->positions + 3 * vertex);
    if (!limn_is_skinned(object))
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

static void visit_particles(void *user, const limn_instance *particles, size_t count) {
    const limn_copies *all = user;
    for (size_t i = 0; i < count; i++) {
        const mat4s world = limn_m4(particles[i].transform);
        all->visit(all, &world, all->user);
    }
}

void limn_visit_copies(const limn_scene *scene, double time, limn_copies all) {
    const limn_object *object = all.object;
    limn_mat4 placed;
    limn_placement_at(&object->placement, time, scene->loop, placed);
    const mat4s world = limn_m4(placed);
    all.local = limn_object_local_bounds(object);
    all.billboard = limn_material_look(object->material).billboard > LIMN_BILLBOARD_OFF;
    if (object->emitter) {
        limn_emitter_visit(scene, object, time, -1, visit_particles, &all);
        /* A trail counts as a row of smaller and smaller copies. */
        for (int i = 1; object->emitter->particles.trail > 0 && i <= TRAIL_COPIES; i++)
            limn_emitter_visit(scene, object, time, (float)i / TRAIL_COPIES, visit_particles, &all);
        return;
    }
    if (!object->instanced)
        all.visit(&all, &world, all.user);
    for (size_t i = 0; i < object->instance_count; i++) {
        const mat4s copy = glms_mat4_mul(world, limn_m4(object->instances[i].transform));
        all.visit(&all, &copy, all.user);
    }
}

float limn_billboard_reach(const limn_box *local, const mat4s *world) {
    float squared = 0;
    for (int i = 0; i < 3; i++) {
        const float extent = glm_max(-local->min[i], local->max[i]);
        squared += extent * extent * glms_vec3_norm2(limn_v3(world->raw[i]));
    }
    return sqrtf(squared);
}

static void add_to_box(const limn_copies *all, const mat4s *world, void *box) {
    if (all->billboard) {
        const float reach = limn_billboard_reach(&all->local, world);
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
    if (!scene || !object)
        return limn_box_empty();
    limn_box box = limn_box_empty();
    limn_visit_copies(scene, time,
                      (limn_copies){.object = object, .visit = add_to_box, .user = &box});
    return box;
}

limn_box limn_scene_bounds(const limn_scene *scene, double time) {
    if (!scene)
        return limn_box_empty();
    limn_box box = limn_box_empty();
    for (size_t i = 0; i < scene->object_count; i++)
        if (!scene->objects[i]->hidden)
            limn_visit_copies(
                scene, time,
                (limn_copies){.object = scene->objects[i], .visit = add_to_box, .user = &box});
    return box;
}
