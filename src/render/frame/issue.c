/* Turns one draw of a frame into calls to the device. */
#include "render/frame/frame.h"

enum { MOST_DRAWN_APART = 32 };

static void issue_part(limn_job *job, limn_range range, uint32_t instances) {
    const uint32_t most = job->device->shortcuts.flush_triangles;
    limn_draw_range(range, instances);
    job->stats.draw_calls++;
    job->stats.triangles += (size_t)range.count / 3 * instances;
    if (most && job->stats.triangles >= job->triangles_flushed + most) {
        job->triangles_flushed = job->stats.triangles;
        limn_flush();
    }
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

const limn_gpu_mesh *limn_mesh_to_issue(const limn_draw_call *draw) {
    const limn_entry *entry = draw->entry;
    return entry->copies && !entry->object->ranges ? entry->copies : draw->batch->mesh;
}

static void name_particles(const limn_job *job, const limn_draw_call *draw,
                           const limn_gpu_mesh *mesh, float trail_width) {
    limn_particle_draw values = {.trail_width = trail_width};
    if (draw->batch->variant->moves_particles) {
        const limn_emitter_table *emitter = &draw->entry->emitter;
        const size_t texels =
            draw->shared ? 0 : least(1 + (uint32_t)emitter->row_count, LIMN_EMITTER_UNIFORMS);
        values.order = draw->listed ? (float)draw->first : 0;
        values.emitter = limn_emitter_texel(job->plan, draw->entry);
        values.count = (float)draw->count;
        values.copies = (float)mesh->copies;
        values.copies_a_vertex = mesh->copies > 1 ? 1 / (float)mesh->mesh->data.vertex_count : 0;
        values.texel_count = (float)texels;
        memcpy(values.texels, emitter->rows - 1, texels * sizeof *values.texels);
    }
    limn_pipeline_set_particles(job->bound, &values);
}

/* The shader reads no instance's attributes, and drops the copies that are left over. */
static void issue_particles(limn_job *job, const limn_draw_call *draw, const limn_range *ranges,
                            size_t count, uint32_t copies) {
    limn_point_at_instances(draw->buffer, 0);
    for (const limn_range *range = ranges; range < ranges + count; range++)
        issue_part(job, (limn_range){range->first, range->count * copies},
                   (draw->count + copies - 1) / copies);
}

/* A long draw goes in parts, on a device that asks for that. `trail_width` is 0 but for trails. */
static void issue_ranges(limn_job *job, const limn_draw_call *draw, const limn_range *ranges,
                         size_t count, float trail_width) {
    const limn_variant *variant = draw->batch->variant;
    const limn_gpu_mesh *mesh = trail_width > 0 ? variant->trail : limn_mesh_to_issue(draw);
    job->stats.instances += trail_width > 0 ? 0 : draw->count;
    if (variant->motion)
        name_particles(job, draw, mesh, trail_width);
    if (variant->moves_particles) {
        issue_particles(job, draw, ranges, count, mesh->copies);
        return;
    }
    const uint32_t whole = (uint32_t)mesh->mesh->data.index_count;
    const uint32_t most = job->device->shortcuts.flush_triangles;
    const uint32_t indices = most ? 3 * most : whole,
                   instances = most ? indices / (whole + 1) + 1 : draw->count;
    for (uint32_t first = 0; first < draw->count; first += instances) {
        limn_point_at_instances(draw->buffer, draw->first + first);
        for (const limn_range *range = ranges; range < ranges + count; range++)
            for (uint32_t done = 0; done < range->count; done += indices)
                issue_part(job,
                           (limn_range){range->first + done, least(range->count - done, indices)},
                           least(draw->count - first, instances));
    }
}

/* `order` is 0 for the mesh's own, or else one of its ordered copies. */
static void issue_whole(limn_job *job, const limn_draw_call *draw, uint32_t order) {
    const uint32_t count = (uint32_t)draw->batch->mesh->mesh->data.index_count;
    issue_ranges(job, draw, &(limn_range){order * count, count}, 1, 0);
}

void limn_issue(limn_job *job, const limn_draw_call *draw) {
    const limn_object *object = draw->entry->object;
    if (object->ranges)
        issue_ranges(job, draw, object->ranges, object->range_count, 0);
    else
        issue_whole(job, draw, 0);
}

void limn_issue_trails(limn_job *job, const limn_draw_call *draw) {
    const limn_range whole = {0, (uint32_t)draw->batch->variant->trail->mesh->data.index_count};
    const vec3s size = limn_box_size(&draw->batch->mesh->mesh->bounds);
    issue_ranges(job, draw, &whole, 1, glm_max(glm_max(size.x, size.z), FLT_MIN));
}

/* The ordered copy whose way is nearest to a direction in the world. */
static uint32_t order_along(const limn_gpu_instance *instance, vec3s direction) {
    uint32_t best = 0;
    float longest = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float along =
            glms_vec3_dot(direction, limn_xyz(instance->rows[0][axis], instance->rows[1][axis],
                                              instance->rows[2][axis]));
        best = fabsf(along) > longest ? 1 + 2 * axis + (along < 0) : best;
        longest = glm_max(longest, fabsf(along));
    }
    return best;
}

/* Depth comes out the same in any order, and near leaves spare those behind them their texture
 * reads. */
void limn_issue_depth(limn_job *job, const limn_draw_call *draw, vec3s direction) {
    if (!draw->batch->mesh->ordered || draw->entry->buffer || draw->batch->variant->motion ||
        draw->count > MOST_DRAWN_APART) {
        issue_whole(job, draw, 0);
        return;
    }
    limn_draw_call one = *draw;
    for (one.count = 1; one.first < draw->first + draw->count; one.first++)
        issue_whole(job, &one, order_along(&job->plan->room.instances[one.first], direction));
}
