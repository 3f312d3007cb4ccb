#include "base/track.h"
#include "scene/motion.h"

static const limn_mat4 identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

void limn_placement_init(limn_placement *placement) {
    *placement = (limn_placement){.node = -1};
    memcpy(placement->transform, identity, sizeof identity);
    memcpy(placement->offset, identity, sizeof identity);
}

void limn_placement_copy(limn_placement *to, const limn_placement *from) {
    const limn_placement copy = *from;
    limn_track_retain(copy.path);
    limn_rig_retain(copy.rig);
    limn_placement_clear(to);
    *to = copy;
}

void limn_placement_clear(limn_placement *placement) {
    limn_track_release(placement->path);
    limn_rig_release(placement->rig);
    limn_placement_init(placement);
}

float limn_turned(float degrees_a_second, double time, double loop) {
    const double turns =
        limn_loop_rate(degrees_a_second / 360.0, loop) * limn_loop_time(time, loop);
    return (turns - round(turns)) * LIMN_TAU;
}

vec3s limn_path_point(const limn_track *path, double clock) {
    limn_vec4 value;
    limn_track_value(path, clock, value);
    return limn_v3(value);
}

/* Sets `heading` unless the way between two points is straight up, or nothing. */
static bool head(vec3s from, vec3s to, vec3s up, vec3s *heading) {
    const vec3s way = glms_vec3_sub(to, from), level = limn_step(way, up, -glms_vec3_dot(way, up));
    *heading = limn_unit(level, *heading);
    return glms_vec3_norm2(level) > FLT_MIN;
}

vec3s limn_path_heading(const limn_track *path, double clock, vec3s up) {
    /* Looking this many seconds behind and ahead turns a corner into a quick, smooth turn. */
    const double reach = path->period > 0 ? fmin(0.15, path->period / 32) : 0.15;
    const limn_key *keys = path->keys;
    const size_t last = path->key_count - 1;
    const bool closed = glms_vec3_eqv(limn_v3(keys[0].value), limn_v3(keys[last].value));
    const double lap = closed ? path->period : 0;
    vec3s heading = glms_vec3_cross(limn_xyz(1, 0, 0), up);
    if (head(limn_path_point(path, limn_loop_time(clock - reach, lap)),
             limn_path_point(path, limn_loop_time(clock + reach, lap)), up, &heading))
        return heading;
    const size_t now = limn_track_key_before(path, clock);
    for (size_t i = now; i > 0; i--)
        if (head(limn_v3(keys[i - 1].value), limn_v3(keys[i].value), up, &heading))
            return heading;
    for (size_t i = now; i < last; i++)
        if (head(limn_v3(keys[i].value), limn_v3(keys[i + 1].value), up, &heading))
            break;
    return heading;
}

static mat4s follow_path(const limn_placement *placement, mat4s matrix, double time, double loop) {
    const double clock = limn_track_clock(placement->path, time, loop);
    const vec3s position =
        glms_vec3_add(limn_v3(matrix.raw[3]), limn_path_point(placement->path, clock));
    if (placement->face_path) {
        const vec3s up = placement->z_up ? limn_xyz(0, 0, 1) : limn_xyz(0, 1, 0);
        const vec3s ahead = limn_path_heading(placement->path, clock, up);
        const vec3s left = glms_vec3_cross(up, ahead);
        const mat4s turn = placement->z_up ? limn_axes(left, glms_vec3_negate(ahead), up, position)
                                           : limn_axes(left, up, ahead, position);
        matrix = glms_mat4_mul(turn, matrix);
    }
    limn_put3(matrix.raw[3], position);
    return matrix;
}

static bool spins(const limn_placement *placement) {
    return placement->spin[0] != 0 || placement->spin[1] != 0 || placement->spin[2] != 0;
}

static bool has_node(const limn_placement *placement) {
    return placement->rig && placement->node >= 0 &&
           (size_t)placement->node < placement->rig->node_count;
}

bool limn_placement_moves(const limn_placement *placement) {
    return placement->path || spins(placement) || has_node(placement);
}

static mat4s world_from_model(const limn_placement *placement, double time, double loop) {
    mat4s matrix = limn_m4(placement->transform);
    if (placement->path)
        matrix = follow_path(placement, matrix, time, loop);
    if (spins(placement)) {
        matrix = glms_rotate_y(matrix, limn_turned(placement->spin[1], time, loop));
        matrix = glms_rotate_x(matrix, limn_turned(placement->spin[0], time, loop));
        matrix = glms_rotate_z(matrix, limn_turned(placement->spin[2], time, loop));
    }
    return glms_mat4_mul(matrix, limn_m4(placement->offset));
}

void limn_placement_at(const limn_placement *placement, double time, double loop, limn_mat4 world) {
    if (!placement->rig && !limn_placement_moves(placement)) {
        limn_put16(world, glms_mat4_mul(limn_m4(placement->transform), limn_m4(placement->offset)));
        return;
    }
    limn_rig_pose(placement->rig, time, loop);
    mat4s matrix = world_from_model(placement, time, loop);
    if (has_node(placement))
        matrix = glms_mat4_mul(matrix, limn_m4(placement->rig->pose[placement->node]));
    limn_put16(world, matrix);
}

mat4s limn_placement_peek(const limn_placement *placement, double time, double loop) {
    const mat4s matrix = world_from_model(placement, time, loop);
    if (!has_node(placement))
        return matrix;
    return glms_mat4_mul(matrix, limn_rig_node_at(placement->rig, placement->node, time, loop));
}
