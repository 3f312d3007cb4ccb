/* Room that an emitter's particles cannot leave, found without looking at any of them. */
#include "scene/emitter_table.h"
#include "scene/space.h"

/* The birthplaces and velocities that are possible, in the world. */
typedef struct launches {
    limn_box places, velocities;
    float scale; /* the largest */
} launches;

static limn_box around(vec3s center, vec3s reach) {
    limn_box box;
    limn_put3(box.min, glms_vec3_sub(center, reach));
    limn_put3(box.max, glms_vec3_add(center, reach));
    return box;
}

static limn_box birthplaces(const limn_emitter_table *table) {
    const float *extent = table->rows[LIMN_ROW_EXTENT];
    const limn_emitter_shape shape = (limn_emitter_shape)table->rows[LIMN_ROW_BIRTH][0];
    const float radius = shape == LIMN_EMIT_POINT ? 0 : extent[3];
    const vec3s round = limn_xyz(radius, shape == LIMN_EMIT_SPHERE ? radius : 0, radius);
    return around(limn_xyz(0, 0, 0),
                  shape == LIMN_EMIT_BOX ? glms_vec3_scale(limn_v3(extent), 0.5F) : round);
}

/* The box holds rest too, since a particle has gone nowhere at birth. */
static limn_box velocities(const limn_emitter_table *table) {
    const float *aim = table->rows[LIMN_ROW_AIM], most = 1 + table->rows[LIMN_ROW_LIFE][2];
    const float speed = glms_vec3_norm(limn_v3(aim)) * most, spread = glm_rad(aim[3]);
    const float outward = fabsf(table->rows[LIMN_ROW_BIRTH][1]) * most;
    const vec3s way = limn_unit(limn_v3(aim), limn_xyz(0, 1, 0));
    limn_box box;
    for (int axis = 0; axis < 3; axis++) {
        const float angle = acosf(glm_clamp(way.raw[axis], -1, 1));
        box.min[axis] = speed * fminf(cosf(fminf(angle + spread, GLM_PIf)), 0) - outward;
        box.max[axis] = speed * fmaxf(cosf(fmaxf(angle - spread, 0)), 0) + outward;
    }
    return box;
}

static launches all_launches(const limn_emitter_table *table) {
    const limn_box places = birthplaces(table), speeds = velocities(table);
    const float *history = table->rows[LIMN_ROW_HISTORY];
    launches all = {limn_box_empty(), limn_box_empty(), 0};
    for (size_t key = 0; key < (size_t)history[3]; key++) {
        limn_vec4 *rows = table->rows + (size_t)history[2] + 4 * key;
        limn_mat4 pose = {0};
        for (int i = 0; i < 12; i++)
            pose[i % 4 * 4 + i / 4] = rows[1 + i / 4][i % 4];
        const limn_box placed = limn_box_transform(&places, pose);
        limn_box_merge(&all.places, &placed);
        limn_box_add(&all.places, limn_v3(pose + 12));
        pose[12] = pose[13] = pose[14] = 0;
        const limn_box turned = limn_box_transform(&speeds, pose);
        limn_box_merge(&all.velocities, &turned);
        all.scale = glm_max(all.scale, rows[0][1]);
    }
    return all;
}

static float coasting_time(float drag, float life) {
    return drag * life > 1 ? 1 / drag : life;
}

/* No less than the furthest that a speed takes a particle one way. Gravity, which acts the same way
 * if it is positive, is scaled by something between the two `scales`. */
static float furthest(float speed, float gravity, vec2s scales, float drag, float life) {
    const float coast = coasting_time(drag, life);
    if (gravity >= 0)
        return speed * coast + gravity * scales.y * life * fminf(life / 2, coast);
    const float pull = -gravity * scales.x, rising = speed < pull * coast ? speed / pull : coast;
    return rising * (speed - pull * rising / 2);
}

/* The least and the most. */
static vec2s scale_range(const limn_emitter_table *table) {
    const float *history = table->rows[LIMN_ROW_HISTORY];
    vec2s range = {{FLT_MAX, 0}};
    for (size_t key = 0; key < (size_t)history[3]; key++) {
        const float scale = table->rows[(size_t)history[2] + 4 * key][1];
        range = (vec2s){{glm_min(range.x, scale), glm_max(range.y, scale)}};
    }
    return range;
}

/* The lowest and highest that the ground is, for any particle. */
static vec2s ground_levels(const limn_emitter_table *table, const launches *all) {
    const float height = table->rows[LIMN_ROW_GROUND][1];
    if (table->rows[LIMN_ROW_DOWNWIND][3] == 0)
        return (vec2s){{height, height}};
    return (vec2s){{all->places.min[1] + fminf(height, 0) * all->scale,
                    all->places.max[1] + fmaxf(height, 0) * all->scale}};
}

static limn_box flights(const limn_emitter_table *table, const launches *all, float life) {
    const float *gravity = table->rows[LIMN_ROW_GRAVITY], drag = gravity[3];
    const vec2s scales = scale_range(table);
    const limn_ground ground = (limn_ground)table->rows[LIMN_ROW_GROUND][0];
    limn_box box = all->places;
    for (int axis = 0; axis < 3; axis++) {
        const float up = all->velocities.max[axis], down = -all->velocities.min[axis];
        box.min[axis] -= furthest(down, -gravity[axis], scales, drag, life);
        if (axis == 1 && ground != LIMN_GROUND_NONE)
            box.max[1] = fmaxf(box.max[1], ground_levels(table, all).y);
        if (axis == 1 && ground == LIMN_GROUND_BOUNCE)
            box.max[1] += furthest(fmaxf(up, down), gravity[1], scales, 0, life);
        else
            box.max[axis] += furthest(up, gravity[axis], scales, drag, life);
    }
    return box;
}

/* How far the wind's gusts and turbulence can take a particle, along any axis. */
static float drift(const limn_emitter_table *table, float scale, float life) {
    const float *gusts = table->rows[LIMN_ROW_GUSTS];
    float reach = table->rows[LIMN_ROW_BIRTH][2] * scale;
    for (size_t i = 0; i < (size_t)gusts[1]; i++) {
        const float *force = table->rows[(size_t)gusts[0] + 2 * i + 1];
        reach +=
            1.25F * table->rows[LIMN_ROW_WIND][3] * fabsf(force[2]) * fminf(force[1] / 2, life);
    }
    return reach;
}

static float top_speed(const limn_emitter_table *table, const launches *all, float life) {
    const float *gravity = table->rows[LIMN_ROW_GRAVITY], *birth = table->rows[LIMN_ROW_BIRTH];
    const vec3s launch = glms_vec3_maxv(glms_vec3_negate(limn_v3(all->velocities.min)),
                                        limn_v3(all->velocities.max));
    const float falling = glms_vec3_norm(limn_v3(gravity)) * coasting_time(gravity[3], life);
    const float wandering = 17 * birth[2] * birth[3];
    return glms_vec3_norm(launch) + (falling + wandering) * all->scale +
           glms_vec3_norm(limn_v3(table->rows[LIMN_ROW_WIND]));
}

float limn_largest_particle(const limn_emitter_table *table) {
    const float *ramps = table->rows[LIMN_ROW_RAMPS];
    float largest = 0;
    for (size_t i = 0; i < (size_t)ramps[1]; i++)
        largest = glm_max(largest, table->rows[(size_t)ramps[0] + i][1]);
    return largest * scale_range(table).y * (1 + table->rows[LIMN_ROW_LIFE][3]);
}

limn_box limn_emitter_bounds(const limn_emitter_table *table, float radius) {
    if (table->particle_count == 0)
        return limn_box_empty();
    const float life = -table->rows[(size_t)table->rows[LIMN_ROW_HISTORY][0]][1]; /* the oldest's */
    const float *lives = table->rows[LIMN_ROW_LIFE], *wind = table->rows[LIMN_ROW_WIND];
    const float seconds = fminf(life, lives[0] * (1 + lives[1]));
    const launches all = all_launches(table);
    limn_box box = flights(table, &all, seconds);
    const float wander = drift(table, all.scale, seconds);
    const float size = radius * (limn_largest_particle(table) +
                                 table->rows[LIMN_ROW_LOOK][2] * top_speed(table, &all, seconds));
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] += fminf(wind[axis], 0) * seconds - wander - size;
        box.max[axis] += fmaxf(wind[axis], 0) * seconds + wander + size;
    }
    if (table->rows[LIMN_ROW_GROUND][0] != LIMN_GROUND_NONE)
        box.min[1] = fmaxf(box.min[1], ground_levels(table, &all).x - size);
    return box;
}
