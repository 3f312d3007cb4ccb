/* An emitter in a frame.
 *
 * Its rows go into the table, after one texel of what its particles share, and the vertex shader
 * works out each particle from its index. Where a variant does not do that, the same motion is run
 * here: the particles become instances, and the points of their trails go into the table. */
#include "render/frame/frame.h"

static vec3s vector_at(const limn_column columns[3], size_t lane) {
    return limn_xyz(columns[0][lane], columns[1][lane], columns[2][lane]);
}

static void put_instance(const limn_whole_particles *all, size_t lane, limn_gpu_instance *out) {
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            out->rows[row][axis] = all->axes[axis][row][lane];
        out->rows[row][3] = all->position[row][lane];
    }
    for (int channel = 0; channel < 4; channel++)
        out->tint[channel] = all->color[channel][lane];
    out->roll = all->roll[lane];
    out->age = all->spent[lane];
    out->seed = all->seed[lane];
}

/* Each point is its place, and then its way and width. */
static void add_trails(limn_room *room, const limn_entry *entry, const limn_particle_batch *heads) {
    for (int point = 0; point < LIMN_TRAIL_POINTS; point++) {
        limn_particle_batch points;
        limn_run_particles(entry->batch->variant->motion->whole, &entry->emitter, heads->first,
                           (float)point / (LIMN_TRAIL_POINTS - 1), &points);
        const limn_whole_particles *all = &points.whole;
        limn_vec4 *texels = room->table + room->texel_count + 2 * (size_t)point;
        for (size_t lane = 0; lane < heads->count; lane++, texels += LIMN_TRAIL_TEXELS) {
            limn_put3(texels[0], vector_at(all->position, lane));
            limn_put3(texels[1], vector_at(all->axes[1], lane));
        }
    }
    room->texel_count += heads->count * LIMN_TRAIL_TEXELS;
}

static void make_instances(limn_room *room, limn_entry *entry) {
    const limn_kernel *kernel = entry->batch->variant->motion->whole;
    const bool has_trails = limn_has_trails(entry->object);
    limn_particle_batch batch;
    entry->count = 0;
    for (size_t first = 0; limn_run_particles(kernel, &entry->emitter, first, -1, &batch);
         first += batch.count) {
        for (size_t lane = 0; lane < batch.count; lane++) {
            limn_gpu_instance *out = &entry->instances[entry->count];
            *out = entry->self;
            put_instance(&batch.whole, lane, out);
            out->trail = has_trails ? (float)(room->texel_count + lane * LIMN_TRAIL_TEXELS) : 0;
            entry->count += batch.whole.alive[lane] != 0;
        }
        if (has_trails)
            add_trails(room, entry, &batch);
    }
}

static void bound(const limn_plan *plan, limn_entry *entry, const limn_mesh_extent *local) {
    const float radius = glms_vec3_norm(
        glms_vec3_maxv(glms_vec3_negate(limn_v3(local->box.min)), limn_v3(local->box.max)));
    const limn_mesh_extent reach = {limn_emitter_bounds(&entry->emitter, radius), -1};
    const mat4s in_place = glms_mat4_identity();
    entry->rest_bounds = limn_placed_bounds(&reach, &in_place);
    const limn_variant *variant = entry->batch->variant;
    entry->largest_scale = variant->moves ? limn_largest_particle(&entry->emitter) : 0;
    if (!variant->color.reads_level)
        return;
    limn_box column = entry->rest_bounds;
    for (int axis = 0; axis < 3; axis += 2)
        column.min[axis] = column.max[axis] = entry->self.rows[axis][3];
    entry->self.water_level = limn_volume_level(plan->scene, &column);
}

void limn_place_emitter(const limn_job *job, limn_entry *entry, const limn_mesh_extent *local) {
    limn_plan *plan = job->plan;
    limn_room *room = &plan->room;
    const bool in_shader = entry->batch->variant->moves_particles;
    limn_vec4 rows[LIMN_MOST_EMITTER_ROWS];
    entry->emitter = limn_emitter_table_at(plan->scene, entry->object, job->frame->time,
                                           in_shader ? room->table + room->texel_count + 1 : rows);
    bound(plan, entry, local);
    if (!in_shader) {
        make_instances(room, entry);
        entry->emitter.rows = NULL;
        return;
    }
    const limn_gpu_instance *self = &entry->self;
    limn_put_row(room->table[room->texel_count], self->water_level, self->own_values,
                 self->first_joint, 0);
    entry->count = entry->emitter.particle_count;
    room->texel_count += entry->count > 0 ? 1 + entry->emitter.row_count : 0;
}

size_t limn_list_particles(limn_entry *entry, limn_blended *list) {
    const limn_kernel *kernel = entry->batch->variant->motion->position;
    limn_particle_batch batch;
    const limn_particle_places *all = &batch.places;
    size_t count = 0;
    for (size_t first = 0; limn_run_particles(kernel, &entry->emitter, first, -1, &batch);
         first += batch.count) {
        for (size_t lane = 0; lane < batch.count; lane++) {
            list[count] = (limn_blended){entry, NULL, vector_at(all->position, lane),
                                         (uint32_t)(first + lane)};
            count += all->alive[lane] != 0;
        }
    }
    return count;
}

float limn_emitter_texel(const limn_plan *plan, const limn_entry *entry) {
    return (float)(entry->emitter.rows - 1 - plan->room.table);
}
