/* Runs effects/base/particles.glsl on the CPU, for sorting, exact bounds and picking. */
#include "material/layer.h"
#include "scene/emitter_table.h"
#include "scene/motion.h"

const limn_particle_motion *limn_object_particle_motion(const limn_object *object,
                                                        limn_error *error) {
    return limn_library_particle_motion(object->material->base->library, error);
}

bool limn_run_particles(const limn_kernel *kernel, const limn_emitter_table *table, size_t first,
                        float along, limn_particle_batch *batch) {
    if (first >= table->particle_count)
        return false;
    const size_t left = table->particle_count - first;
    batch->first = first;
    batch->count = left < LIMN_LANES ? left : LIMN_LANES;
    limn_column inputs[2];
    for (int i = 0; i < LIMN_LANES; i++) {
        inputs[0][i] = (float)((int)first + i);
        inputs[1][i] = along;
    }
    limn_run_kernel(kernel, &(limn_kernel_call){(int)batch->count, inputs, batch->outputs,
                                                table->rows[0], (int)table->row_count});
    return true;
}

static vec3s vector_at(const limn_column columns[3], size_t lane) {
    return limn_xyz(columns[0][lane], columns[1][lane], columns[2][lane]);
}

static void put_instance(const limn_particle_batch *batch, size_t lane, const mat4s *from_metres,
                         limn_instance *out) {
    const limn_whole_particles *all = &batch->whole;
    const mat4s placed = limn_axes(vector_at(all->axes[0], lane), vector_at(all->axes[1], lane),
                                   vector_at(all->axes[2], lane), vector_at(all->position, lane));
    limn_put16(out->transform, glms_mat4_mul(*from_metres, placed));
    for (int channel = 0; channel < 4; channel++)
        out->color[channel] = all->color[channel][lane];
    out->angle = all->roll[lane];
    out->age = all->spent[lane];
    out->seed = all->seed[lane];
}

void limn_emitter_visit(const limn_scene *scene, const limn_object *object, double time,
                        float along, limn_particle_visitor *visit, void *user) {
    const limn_particle_motion *motion = limn_object_particle_motion(object, NULL);
    limn_vec4 rows[LIMN_MOST_EMITTER_ROWS];
    const limn_emitter_table table = limn_emitter_table_at(scene, object, time, rows);
    const mat4s from_metres = limn_scene_from_metres(scene);
    limn_particle_batch batch;
    for (size_t first = 0;
         motion && limn_run_particles(motion->whole, &table, first, along, &batch);
         first += batch.count) {
        limn_instance particles[LIMN_LANES];
        size_t count = 0;
        for (size_t lane = 0; lane < batch.count; lane++)
            if (batch.whole.alive[lane] != 0)
                put_instance(&batch, lane, &from_metres, &particles[count++]);
        visit(user, particles, count);
    }
}

typedef struct particle_list {
    limn_instance *items;
    size_t count, capacity;
} particle_list;

static void collect(void *user, const limn_instance *particles, size_t count) {
    particle_list *list = user;
    const size_t room = list->capacity - list->count, kept = count < room ? count : room;
    memcpy(list->items + list->count, particles, kept * sizeof *particles);
    list->count += kept;
}

size_t limn_emitter_particles(const limn_scene *scene, const limn_object *object, double time,
                              limn_instance *particles, size_t capacity) {
    particle_list list = {particles, 0, capacity};
    limn_emitter_visit(scene, object, time, -1, collect, &list);
    return list.count;
}
