/* The uniforms that stand in for what limn's renderer knows by itself. A template asks for
 * limn_NAME with the flag input.NAME, and it starts at the scene's value. */
#include <string.h>

#include "base/math.h"
#include "export/exporter.h"
#include "scene/mesh_state.h"
#include "scene/moment.h"

#define NO_WATER (-10000.0F)
#define SKY_SAMPLES 8

typedef struct input {
    const char *name;
    limn_type type;
    int argument;                                                         /* of `find` */
    void (*find)(limn_exporter *exporter, int argument, limn_vec4 value); /* NULL for zero */
    const char *help;
} input;

static void from_frame(limn_exporter *exporter, int name, limn_vec4 value) {
    limn_put3(value, limn_state_get(&exporter->moment.state, (limn_name)name));
}

static void find_wind_speed(limn_exporter *exporter, int unused, limn_vec4 value) {
    (void)unused;
    value[0] = exporter->desc->scene->wind.speed;
}

static void find_player(limn_exporter *exporter, int unused, limn_vec4 value) {
    (void)unused;
    value[3] = (float)exporter->moment.state.names[LIMN_NAME_HAS_PLAYER].v[0];
    if (value[3] > 0)
        from_frame(exporter, LIMN_NAME_PLAYER_POSITION, value);
}

static void find_water(limn_exporter *exporter, int unused, limn_vec4 value) {
    (void)unused;
    value[0] = exporter->liquid
                   ? limn_object_bounds(exporter->desc->scene, exporter->liquid, 0).max[1]
                   : NO_WATER;
}

enum { MESH_SIZE, MESH_SIDES, MESH_SLOPES, MESH_FLOW, MESH_SEED };

static void find_sides(const limn_box *box, limn_vec4 value) {
    const vec3s size = limn_box_size(box);
    memcpy(value, (limn_vec4){box->min[0], size.x, box->min[2], size.z}, sizeof(limn_vec4));
}

static void from_mesh(limn_exporter *exporter, int what, limn_vec4 value) {
    const limn_object *object = exporter->piece.object;
    const limn_mesh *mesh = object ? object->mesh : NULL;
    const float *flow = mesh ? mesh->data.flow : NULL;
    if (what == MESH_SIZE)
        limn_put3(value, mesh ? limn_xyz(mesh->bounds.min[1], limn_box_size(&mesh->bounds).y,
                                         limn_state_of_mesh(mesh)->mean_edge / 2)
                              : limn_xyz(0, 1, 0.05F));
    else if (what == MESH_SIDES)
        find_sides(mesh ? &mesh->bounds : &(limn_box){{0, 0, 0}, {1, 1, 1}}, value);
    else if (what == MESH_SLOPES)
        memcpy(value, mesh ? limn_state_of_mesh(mesh)->uv_slopes : (const limn_vec4){1, 0, 0, -1},
               sizeof(limn_vec4));
    else if (what == MESH_SEED) /* it is added to an instance's own */
        value[0] =
            object && (object->instance_count > 0 || object->emitter) ? 0 : limn_random(1, 0);
    else if (flow)
        memcpy(value, flow + mesh->data.vertex_count / 2 * 2, sizeof(limn_vec2));
}

enum { SPRITE_HEIGHT, SPRITE_CRISP, SPRITE_SCALE };

/* The texels of the material's own frame, counted as no fewer than a small sprite's. */
static vec2s frame_of(const limn_layer *base) {
    const float *region =
        limn_layer_value(base, limn_effect_find_param(base->effect, "region", NULL));
    double size[2] = {region[2], region[3]};
    if (region[2] <= 0)
        limn_albedo_size(&(limn_member){.layer = base}, 1, size);
    return (vec2s){{fmaxf((float)size[0], 16), fmaxf((float)size[1], 16)}};
}

static void from_sprite(limn_exporter *exporter, int what, limn_vec4 value) {
    const limn_layer *base = exporter->piece.material->base;
    const limn_object *object = exporter->piece.object;
    const float height = object ? limn_box_size(&object->mesh->bounds).y : 0;
    const float metres = height > 0 ? height : 2;
    const vec2s frame = frame_of(base);
    if (what == SPRITE_HEIGHT)
        value[0] = metres;
    else if (what == SPRITE_CRISP)
        value[0] = base->maps[limn_albedo_map_index(base)].filter == LIMN_NEAREST;
    else
        value[0] = frame.y / metres;
}

/* What an environment's effects show in one direction, run on the CPU. */
static vec3s sky_toward(limn_exporter *exporter, const limn_material *sky, vec3s direction) {
    limn_layer *layers[LIMN_MAX_LAYERS];
    const size_t count = limn_scene_layers(exporter->desc->scene, sky, false, layers);
    limn_state state = exporter->moment.state;
    for (int name = 0; name < LIMN_NAME_COUNT; name++)
        for (int i = 0; i < 4 && limn_names[name].source != LIMN_FROM_FRAME; i++)
            state.names[name].v[i] = name == LIMN_NAME_VERTEX_COLOR ? 1 : limn_names[name].initial;
    limn_state_put(&state, LIMN_NAME_VIEW_DIRECTION, glms_vec3_negate(direction));
    for (size_t i = 0; i < count; i++) {
        limn_compiled *compiled = limn_layer_compile(layers[i], exporter->make.error);
        limn_export_require(exporter, compiled != NULL);
        const limn_machine machine = limn_layer_update(layers[i], compiled, &exporter->moment);
        if (compiled->program->stages[LIMN_STAGE_SURFACE])
            limn_run_stage(&machine, compiled->program->stages[LIMN_STAGE_SURFACE], &state, NULL);
    }
    return glms_vec3_add(limn_state_get(&state, LIMN_NAME_ALBEDO),
                         limn_state_get(&state, LIMN_NAME_EMISSION));
}

vec3s limn_export_sky(limn_exporter *exporter, int degrees) {
    const limn_scene *scene = exporter->desc->scene;
    vec3s sum = GLMS_VEC3_ZERO_INIT;
    const float rise = glm_rad((float)degrees);
    for (int i = 0; scene->environment && i < SKY_SAMPLES; i++) {
        const float turn = (float)LIMN_TAU * ((float)i + 0.37F) / SKY_SAMPLES;
        const vec3s way = limn_xyz(cosf(turn) * cosf(rise), sinf(rise), sinf(turn) * cosf(rise));
        sum = glms_vec3_muladds(sky_toward(exporter, scene->environment, way),
                                scene->environment_intensity / SKY_SAMPLES, sum);
    }
    return scene->environment ? sum : limn_v3(scene->background);
}

static void find_sky(limn_exporter *exporter, int degrees, limn_vec4 value) {
    limn_put3(value, limn_export_sky(exporter, degrees));
}

static void find_sky_light(limn_exporter *exporter, int unused, limn_vec4 value) {
    (void)unused;
    value[0] = exporter->desc->scene->environment != NULL;
}

static const input inputs[] = {
    {"time", LIMN_FLOAT, 0, NULL, "Seconds, wrapped to stay below 3600."},
    {"screen_size", LIMN_VEC2, LIMN_NAME_SCREEN_SIZE, from_frame, "The picture's size in pixels."},
    {"wind_direction", LIMN_VEC3, LIMN_NAME_WIND_DIRECTION, from_frame, "The way the wind blows."},
    {"wind_speed", LIMN_FLOAT, 0, find_wind_speed, "Metres a second."},
    {"old_wind", LIMN_VEC4, 0, NULL, "The wind before a change: its direction, then its speed."},
    {"old_wind_share", LIMN_FLOAT, 0, NULL, "Run it from 1 to 0 after a change of wind."},
    {"player", LIMN_VEC4, 0, find_player,
     "The player's feet, with w at 1; with w at 0 the camera stands in."},
    {"sun_direction", LIMN_VEC3, LIMN_NAME_SUN_DIRECTION, from_frame, "Toward the sun."},
    {"sun_color", LIMN_VEC3, LIMN_NAME_SUN_COLOR, from_frame, "The sun's linear colour."},
    {"ambient_color", LIMN_VEC3, LIMN_NAME_AMBIENT_COLOR, from_frame, "Linear ambient light."},
    {"sky_above", LIMN_VEC3, 60, find_sky, "What reflections show overhead."},
    {"sky_level", LIMN_VEC3, 3, find_sky, "What reflections show at the horizon."},
    {"sky_below", LIMN_VEC3, -45, find_sky, "What reflections show underfoot."},
    {"sky_light", LIMN_FLOAT, 0, find_sky_light, "How much the sky's colours light surfaces."},
    {"fog_reach", LIMN_FLOAT, LIMN_NAME_FOG_REACH, from_frame,
     "Metres at which fog hides everything; 0 without fog."},
    {"reduce_flashing", LIMN_FLOAT, LIMN_NAME_REDUCE_FLASHING, from_frame,
     "1 asks for no rapid flashes."},
    {"water_level", LIMN_FLOAT, 0, find_water, "The height below which things are under water."},
    {"mesh_size", LIMN_VEC3, MESH_SIZE, from_mesh,
     "The mesh's lowest y, its height, and half the length of an edge."},
    {"mesh_sides", LIMN_VEC4, MESH_SIDES, from_mesh,
     "Its lowest x, width, lowest z and depth, for a mesh that was made X or Z up."},
    {"mesh_slopes", LIMN_VEC4, MESH_SLOPES, from_mesh,
     "The change in uv for a unit along the tangent, then along the bitangent."},
    {"mesh_flow", LIMN_VEC2, MESH_FLOW, from_mesh, "The way a liquid runs, along u and v."},
    {"seed", LIMN_FLOAT, MESH_SEED, from_mesh, "From 0 to 1: give each object another."},
    {"sprite_height", LIMN_FLOAT, SPRITE_HEIGHT, from_sprite,
     "The metres that the effects take a sprite's height to be."},
    {"pixel_art", LIMN_BOOL, SPRITE_CRISP, from_sprite, "Keeps enlarged texels square."},
    {"pixels_per_metre", LIMN_FLOAT, SPRITE_SCALE, from_sprite,
     "Turns a node's position into the metres that wind, gusts and the player are in."},
    {"scene_texture", LIMN_SAMPLER, 0, NULL, "The picture so far."},
    {"has_scene_texture", LIMN_FLOAT, 0, NULL, "1 once limn_scene_texture holds the picture."},
    {"depth_texture", LIMN_SAMPLER, 0, NULL, "The depth buffer of the opaque surfaces."},
};

static const char group[] = "limn";

static void add_gusts(limn_exporter *exporter) {
    for (int i = 0; i < LIMN_EXPORTED_GUSTS; i++) {
        limn_export_uniform(
            exporter,
            &(limn_uniform){limn_export_format(exporter, "limn_gust%d", i),
                            "A gust's position; w is its age from 0 to 1, when it is over.",
                            LIMN_VEC4,
                            {0, 0, 0, 1},
                            .group = group});
        limn_export_uniform(exporter,
                            &(limn_uniform){limn_export_format(exporter, "limn_gust%d_shape", i),
                                            "Its duration in seconds, its radius and its strength.",
                                            LIMN_VEC3,
                                            {4, 3, 1},
                                            .group = group});
    }
}

void limn_export_gather_inputs(limn_exporter *exporter) {
    for (const input *row = inputs; row < inputs + LIMN_COUNT(inputs); row++) {
        if (!limn_composition_has(&exporter->composition,
                                  limn_export_format(exporter, "input.%s", row->name)))
            continue;
        limn_uniform *uniform = limn_export_uniform(
            exporter, &(limn_uniform){limn_export_format(exporter, "limn_%s", row->name), row->help,
                                      row->type, .group = group});
        if (uniform && row->find)
            row->find(exporter, row->argument, uniform->value);
    }
    if (limn_composition_has(&exporter->composition, "input.gusts"))
        add_gusts(exporter);
}
