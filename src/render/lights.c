/* Point lights: a few are built into the shaders, and more go through clusters. */
#include "material/use.h"
#include "render/frame.h"
#include "scene/space.h"

enum { LIGHTS_A_ROW = 512, ENTRIES_A_ROW = 1024, MOST_LIGHTS = 65536 };

static bool plan_clusters(limn_plan *plan, limn_error *error) {
    limn_lights *lights = &plan->lights;
    limn_clusters *clusters = lights->clusters = limn_plan_alloc(plan, 1, sizeof *clusters, error);
    if (!clusters)
        return false;
    /* Finer cells cost CPU time and spare pixels some, which pays only where the CPU fills those.
     */
    clusters->coarseness = plan->store->device.software && plan->targets.area[3] > 360 ? 1 : 2;
    const size_t rows =
        1024 / (size_t)(clusters->coarseness * clusters->coarseness) + lights->capacity / 64;
    clusters->entry_capacity = rows * ENTRIES_A_ROW;
    clusters->entries =
        limn_plan_alloc(plan, clusters->entry_capacity, sizeof *clusters->entries, error);
    lights->entry_image = limn_store_image(
        plan->store, (limn_image_desc){GL_R16UI, ENTRIES_A_ROW, .height = (int)rows}, error);
    lights->span_image =
        limn_store_image(plan->store,
                         (limn_image_desc){GL_RG32UI,
                                           LIMN_CLUSTER_COLUMNS * LIMN_CLUSTER_ROWS /
                                               (clusters->coarseness * clusters->coarseness),
                                           .height = LIMN_CLUSTER_SLICES},
                         error);
    return clusters->entries && lights->entry_image && lights->span_image;
}

bool limn_plan_lights(limn_plan *plan, limn_error *error) {
    const limn_scene *scene = plan->scene;
    limn_lights *lights = &plan->lights;
    size_t per_pixel = 0;
    if (scene->light_count > MOST_LIGHTS)
        return limn_fail(error, "the scene has %zu lights, and the limit is %d", scene->light_count,
                         MOST_LIGHTS);
    for (size_t i = 0; i < scene->light_count; i++) {
        per_pixel += !scene->lights[i]->per_vertex;
        limn_layer *flicker = scene->lights[i]->flicker;
        if (flicker)
            limn_layer_set_tunable(flicker, plan->setup.tunable);
        if (flicker && !(limn_check_use(flicker->effect, LIMN_ON_LIGHT, error) && limn_layer_compile(flicker, error)))
            return false;
    }
    const bool clustered = per_pixel > LIMN_DIRECT_LIGHTS;
    lights->per_vertex = per_pixel < scene->light_count;
    lights->direct = clustered ? 0 : (int)per_pixel;
    lights->capacity = (scene->light_count + LIGHTS_A_ROW - 1) / LIGHTS_A_ROW * LIGHTS_A_ROW;
    limn_text_printf(
        &plan->flags, " %s %s %s", scene->sun.intensity != 0 || plan->setup.tunable ? "sun" : "",
        lights->per_vertex ? "lights.vertex" : "", clustered ? "lights.clustered" : "");
    for (int i = 1; i <= lights->direct; i++)
        limn_text_printf(&plan->flags, " lights.%d", i);
    if (!(lights->list = limn_plan_alloc(plan, lights->capacity, sizeof *lights->list, error)))
        return false;
    const limn_image_desc list = {GL_RGBA32F, 2 * LIGHTS_A_ROW,
                                  (int)(lights->capacity / LIGHTS_A_ROW), .role = LIMN_UNIT_LIGHTS};
    if ((clustered || lights->per_vertex) &&
        !(lights->list_image = limn_store_image(plan->store, list, error)))
        return false;
    return !clustered || plan_clusters(plan, error);
}

static vec3s shining(limn_job *job, const limn_light *light, size_t index) {
    const vec3s color = glms_vec3_scale(limn_v3(light->color), light->intensity);
    limn_compiled *compiled =
        light->flicker && light->flicker->enabled ? light->flicker->compiled : NULL;
    if (!compiled || !compiled->program->stages[LIMN_STAGE_LAMP])
        return color;
    limn_state *state = &job->plan->scratch;
    const limn_machine machine = limn_layer_update(light->flicker, compiled, &job->plan->moment);
    limn_state_put(state, LIMN_NAME_LIGHT_COLOR, color);
    /* Steps of the golden ratio keep any two lights' seeds far apart. */
    state->names[LIMN_NAME_LIGHT_SEED].v[0] = fmod(0.6180339887 * (double)index, 1);
    limn_run_stage(&machine, compiled->program->stages[LIMN_STAGE_LAMP], state, NULL);
    return limn_state_get(state, LIMN_NAME_LIGHT_COLOR);
}

/* Appends the lights of one mode that give any light. */
static int32_t list_lights(limn_job *job, bool per_vertex, int32_t count) {
    const limn_scene *scene = job->plan->scene;
    for (size_t i = 0; i < scene->light_count; i++) {
        const limn_light *light = scene->lights[i];
        const float radius = light->radius * scene->metres_per_unit;
        if (light->per_vertex != per_vertex || light->intensity == 0 ||
            !(radius > 1e-6F && radius < 1e12F))
            continue;
        limn_mat4 placed;
        limn_placement_at(&light->placement, job->frame->time, scene->loop, placed);
        const vec3s position = limn_apply(&job->world_from_scene, limn_v3(placed + 12), 1);
        if (isfinite(glms_vec3_norm2(position)))
            job->plan->lights.list[count++] = (limn_gpu_light){
                glms_vec4(position, 1 / (radius * radius)), glms_vec4(shining(job, light, i), 0)};
    }
    return count;
}

bool limn_update_lights(limn_job *job, limn_error *error) {
    limn_lights *lights = &job->plan->lights;
    limn_uniforms *uniforms = &job->uniforms;
    bool fits = job->plan->scene->light_count <= lights->capacity;
    if (fits) {
        uniforms->first_vertex_light = list_lights(job, false, 0);
        uniforms->light_count = list_lights(job, true, uniforms->first_vertex_light);
        fits = (lights->clusters || uniforms->first_vertex_light <= lights->direct) &&
               (lights->per_vertex || uniforms->light_count == uniforms->first_vertex_light);
    }
    if (!fits)
        return limn_fail(error, "the scene has more lights than were prepared; call limn_prepare");
    for (int i = 0; i < lights->direct && i < uniforms->first_vertex_light; i++)
        uniforms->lights[i] = lights->list[i];
    limn_clusters *clusters = lights->clusters;
    if (clusters) {
        limn_clusters_fill(clusters, &job->eye, lights->list, (size_t)uniforms->first_vertex_light);
        uniforms->clusters = (vec4s){{clusters->depth_offset, clusters->scale, clusters->bias, 0}};
        uniforms->cluster_size = (vec4s){
            {(float)clusters->size[0], (float)clusters->size[1], (float)clusters->size[2], 0}};
    }
    return true;
}

void limn_send_lights(const limn_job *job) {
    const limn_lights *lights = &job->plan->lights;
    const limn_clusters *clusters = lights->clusters;
    const int count = job->uniforms.light_count;
    if (lights->list_image)
        limn_image_fill(lights->list_image, LIMN_UNIT_LIGHTS,
                        2 * (count < LIGHTS_A_ROW ? count : LIGHTS_A_ROW),
                        (count + LIGHTS_A_ROW - 1) / LIGHTS_A_ROW, lights->list);
    if (!clusters)
        return;
    limn_image_fill(lights->span_image, LIMN_UNIT_CLUSTERS, clusters->size[0] * clusters->size[1],
                    clusters->size[2], clusters->spans);
    limn_image_fill(lights->entry_image, LIMN_UNIT_CLUSTER_LISTS, ENTRIES_A_ROW,
                    (int)((clusters->entry_count + ENTRIES_A_ROW - 1) / ENTRIES_A_ROW),
                    clusters->entries);
}
