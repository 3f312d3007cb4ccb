#include <stdlib.h>

#include "base/counted.h"
#include "base/memory.h"
#include "scene/motion.h"

typedef struct posed_rig {
    limn_rig rig;
    bool posed;
    double time, loop;
} posed_rig;

limn_rig *limn_rig_create(size_t node_count, limn_error *error) {
    limn_rig *rig = limn_alloc_counted(sizeof(posed_rig), error);
    if (!rig)
        return NULL;
    rig->speed = 1;
    rig->nodes = limn_alloc(node_count, sizeof *rig->nodes, error);
    rig->pose = limn_alloc(node_count, sizeof *rig->pose, error);
    if (!rig->nodes || !rig->pose) {
        limn_rig_release(rig);
        return NULL;
    }
    rig->node_count = node_count;
    for (size_t i = 0; i < node_count; i++) {
        rig->nodes[i] = (limn_node){.parent = -1, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        limn_put16(rig->pose[i], glms_mat4_identity());
    }
    return rig;
}

limn_rig *limn_rig_retain(limn_rig *rig) {
    return limn_retain(rig);
}

void limn_rig_release(limn_rig *rig) {
    if (!limn_release(rig))
        return;
    for (size_t i = 0; i < rig->node_count; i++) {
        limn_track_release(rig->nodes[i].position_track);
        limn_track_release(rig->nodes[i].rotation_track);
        limn_track_release(rig->nodes[i].scale_track);
    }
    free(rig->nodes);
    free(rig->pose);
    limn_free_counted(rig);
}

/* Leaves `value` as it is without a track. A repeating one has its speed fitted to the loop. */
static void play(const limn_rig *rig, const limn_track *track, double time, double loop,
                 limn_vec4 value) {
    if (!track)
        return;
    const double period = track->period;
    const double speed =
        period > 0 && loop > 0 ? limn_loop_rate(rig->speed / period, loop) * period : rig->speed;
    limn_track_sample(track, rig->start + speed * limn_loop_time(time, loop), 0, value);
}

static mat4s parent_from_node(const limn_rig *rig, const limn_node *node, double time,
                              double loop) {
    vec4s position = glms_vec4(limn_v3(node->position), 0);
    vec4s scale = glms_vec4(limn_v3(node->scale), 0);
    versors rotation;
    memcpy(rotation.raw, node->rotation, sizeof rotation.raw);
    play(rig, node->position_track, time, loop, position.raw);
    play(rig, node->rotation_track, time, loop, rotation.raw);
    play(rig, node->scale_track, time, loop, scale.raw);
    mat4s matrix = glms_scale(glms_quat_mat4(glms_quat_normalize(rotation)), limn_v3(scale.raw));
    memcpy(matrix.raw[3], position.raw, sizeof(limn_vec3));
    return matrix;
}

static int parent_of(const limn_rig *rig, int node) {
    return rig->nodes[node].parent < node ? rig->nodes[node].parent : -1;
}

void limn_rig_pose(limn_rig *rig, double time, double loop) {
    posed_rig *last = (posed_rig *)rig;
    if (!rig || (last->posed && last->time == time && last->loop == loop))
        return;
    for (size_t i = 0; i < rig->node_count; i++) {
        const int parent = parent_of(rig, (int)i);
        const mat4s local = parent_from_node(rig, &rig->nodes[i], time, loop);
        limn_put16(rig->pose[i],
                   parent < 0 ? local : glms_mat4_mul(limn_m4(rig->pose[parent]), local));
    }
    last->posed = true;
    last->time = time;
    last->loop = loop;
}

mat4s limn_rig_node_at(const limn_rig *rig, int node, double time, double loop) {
    mat4s matrix = glms_mat4_identity();
    for (; node >= 0; node = parent_of(rig, node))
        matrix = glms_mat4_mul(parent_from_node(rig, &rig->nodes[node], time, loop), matrix);
    return matrix;
}
