#include "support/specimen.h"

enum { SIDE = 32 };

void test_give_pattern(limn_texture **slot, const limn_vec3 low, const limn_vec3 high) {
    uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            for (int c = 0; c < 3; c++) {
                const double wave = sin(LIMN_TAU * ((c + 1) * x + (3 - 2 * c) * y) / SIDE);
                pixels[y][x][c] = (uint8_t)(255 * glm_lerp(low[c], high[c], 0.5 + 0.5 * wave));
            }
            pixels[y][x][3] = 255;
        }
    }
    limn_error error;
    *slot = limn_texture_create("pattern", SIDE, SIDE, LIMN_RGBA8, pixels, &error);
    test_require(*slot, &error);
}

void test_set_pattern(limn_material *material, const char *key, const limn_vec3 low,
                      const limn_vec3 high) {
    limn_error error;
    limn_texture *texture = NULL;
    test_give_pattern(&texture, low, high);
    test_require(limn_material_set_texture(material, key, texture, &error), &error);
    limn_texture_release(texture);
}

void test_skip_generators(limn_layer *layer) {
    const limn_effect *effect = limn_layer_effect(layer);
    limn_map map = {0};
    test_give_pattern(&map.texture, GLM_VEC3_ZERO, GLM_VEC3_ONE);
    for (size_t i = 0; i < limn_effect_param_count(effect); i++) {
        const limn_param *param = limn_effect_param(effect, i);
        if (param->fallback)
            assert_true(limn_layer_set_map(layer, param->name, &map, NULL));
    }
    limn_texture_release(map.texture);
}

static void add_weather(limn_scene *scene) {
    limn_error error;
    scene->sun = (limn_sun){{-1, -2, -1}, {1, 1, 1}, 0.8F, .shadow_distance = 20};
    limn_put3(scene->ambient, limn_xyz(0.2F, 0.2F, 0.2F));
    limn_put3(scene->wind.direction, limn_xyz(1, 0, 0.3F));
    scene->wind.speed = 3;
    limn_light *lamp = limn_scene_add_light(scene, &error);
    test_require(lamp, &error);
    limn_put3(lamp->placement.transform + 12, limn_xyz(-1, 1, 2));
    lamp->radius = 6;
    const limn_volume water = {{{-2, -2, -2}, {2, 2, 2}}, .level = 2, .clear = true};
    const limn_gust gust = {{0.5F, 0, 0}, .start = 1, .duration = 2, .radius = 3, .strength = 1};
    test_require(limn_scene_add_volume(scene, &water, &error) &&
                     limn_scene_add_gust(scene, &gust, &error),
                 &error);
}

test_specimen test_specimen_create(void) {
    test_compile_quickly();
    void *state = NULL;
    assert_int_equal(test_scene_setup(&state), 0);
    limn_scene *scene = state;
    scene->size[0] = scene->size[1] = 48;
    scene->samples = scene->anisotropy = 1;
    scene->camera = (limn_camera){{0, 1.2F, 3}, .fov = 45, .near_plane = 0.1F, .far_plane = 50};
    add_weather(scene);
    limn_shape floor = limn_shape_defaults(LIMN_SHAPE_PLANE);
    limn_shape ball = limn_shape_defaults(LIMN_SHAPE_SPHERE);
    limn_put3(floor.size, limn_xyz(4, 4, 4));
    ball.radius = 1;
    ball.segments = 16;
    ball.rings = 8;
    test_specimen made = {scene, test_add_shape(scene, floor), NULL};
    made.ball = test_add_shape(scene, ball);
    made.floor->placement.transform[13] = -0.8F;
    made.floor->material->look.unlit = LIMN_ON;
    test_set_pattern(made.ball->material, "albedo", (limn_vec3){0.2F, 0.2F, 0.2F}, GLM_VEC3_ONE);
    return made;
}

limn_layer *test_specimen_add(test_specimen specimen, const char *name) {
    limn_error error;
    limn_scene *scene = specimen.scene;
    const limn_effect *effect = limn_library_effect(scene->library, name, &error);
    test_require(effect, &error);
    limn_layer *layer = NULL;
    if (limn_effect_is_for_surfaces(effect))
        layer = limn_material_add(specimen.ball->material, name, &error);
    else if (limn_effect_stages(effect) & 1U << LIMN_STAGE_LAMP)
        layer = scene->lights[0]->flicker = limn_layer_create(scene->library, name, &error);
    else
        layer = limn_stack_add(&scene->post, scene->library, name, &error);
    test_require(layer, &error);
    return layer;
}
