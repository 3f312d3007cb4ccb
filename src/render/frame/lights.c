/* Point lights: a few are built into the shaders, and more go through clusters. */
#include "render/frame/frame.h"

static vec3s shining(limn_job *job, const limn_light *light) {
    const vec3s color = glms_vec3_scale(limn_v3(light->color), light->intensity);
    limn_compiled *compiled =
        light->flicker && light->flicker->enabled ? light->flicker->compiled : NULL;
    if (!compiled || !compiled->program->stages[LIMN_STAGE_LAMP])
        return color;
    limn_state *state = &job->plan->scratch;
    const limn_machine machine = limn_layer_update(light->flicker, compiled, &job->plan->moment);
    limn_state_put(state, LIMN_NAME_LIGHT_COLOR, color);
    /* Steps of the golden ratio keep any two lights' seeds far apart. */
    state->names[LIMN_NAME_LIGHT_SEED].v[0] =
        fmod(0.6180339887 * (double)limn_state_of_light(light)->serial, 1);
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
            job->plan->room.lights.list[count++] = (limn_gpu_light){
                glms_vec4(position, 1 / (radius * radius)), glms_vec4(shining(job, light), 0)};
    }
    return count;
}

/* What the finest grid of cells is divided by. A few lights are simply tried everywhere. */
static int coarseness_for(const limn_job *job) {
    if (job->uniforms.first_vertex_light <= LIMN_DIRECT_LIGHTS)
        return LIMN_CLUSTER_COLUMNS;
    return job->device->shortcuts.fine_clusters && job->area[3] > 360 ? 1 : 2;
}

void limn_update_lights(limn_job *job) {
    limn_light_room *lights = &job->plan->room.lights;
    limn_uniforms *uniforms = &job->uniforms;
    uniforms->first_vertex_light = list_lights(job, false, 0);
    uniforms->light_count = list_lights(job, true, uniforms->first_vertex_light);
    for (int i = 0; i < job->plan->settings.direct_lights && i < uniforms->first_vertex_light; i++)
        uniforms->lights[i] = lights->list[i];
    limn_clusters *clusters = lights->clusters;
    if (job->plan->settings.clustered) {
        clusters->coarseness = coarseness_for(job);
        limn_clusters_fill(clusters, &job->eye, lights->list, (size_t)uniforms->first_vertex_light);
        uniforms->clusters = (vec4s){{clusters->depth_offset, clusters->scale, clusters->bias, 0}};
        uniforms->cluster_size = (vec4s){
            {(float)clusters->size[0], (float)clusters->size[1], (float)clusters->size[2], 0}};
    }
}

void limn_send_lights(const limn_job *job) {
    const limn_settings *settings = &job->plan->settings;
    const limn_light_room *lights = &job->plan->room.lights;
    const limn_clusters *clusters = lights->clusters;
    const int count = job->uniforms.light_count;
    if (settings->clustered || settings->vertex_lights)
        limn_image_fill(lights->list_image, LIMN_UNIT_LIGHTS,
                        2 * (count < LIMN_LIGHTS_A_ROW ? count : LIMN_LIGHTS_A_ROW),
                        (count + LIMN_LIGHTS_A_ROW - 1) / LIMN_LIGHTS_A_ROW, lights->list);
    if (!settings->clustered)
        return;
    limn_image_fill(lights->span_image, LIMN_UNIT_CLUSTERS, clusters->size[0] * clusters->size[1],
                    clusters->size[2], clusters->spans);
    limn_image_fill(
        lights->entry_image, LIMN_UNIT_CLUSTER_LISTS, LIMN_CLUSTER_LIST_WIDTH,
        (int)((clusters->entry_count + LIMN_CLUSTER_LIST_WIDTH - 1) / LIMN_CLUSTER_LIST_WIDTH),
        clusters->entries);
}
