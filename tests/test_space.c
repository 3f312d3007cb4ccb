/* Bounds, picking, scattering and the water map. */
#include <stdlib.h>

#include "scene/water_map.h"
#include "support/geometry.h"

static const limn_vec3 down = {0, -1, 0};

static limn_object *add(limn_scene *scene, limn_shape_kind kind) {
    return test_add_shape(scene, limn_shape_defaults(kind));
}

static void scatter(limn_scene *scene, limn_object *object, const limn_scatter *desc) {
    limn_error error;
    test_require(limn_object_scatter(scene, object, desc, &error), &error);
    assert_int_equal(object->instance_count, desc->count);
}

static mat4s copy_of(const limn_object *object, size_t index) {
    return glms_mat4_mul(limn_m4(object->placement.transform),
                         limn_m4(object->instances[index].transform));
}

static void rays_and_bounds_see_instances_but_not_hidden_objects(void **state) {
    limn_scene *scene = *state;
    limn_object *ball = add(scene, LIMN_SHAPE_SPHERE), *boxes = add(scene, LIMN_SHAPE_BOX);
    limn_mat4 matrices[2];
    limn_put16(matrices[0], glms_translate_make(limn_xyz(0, 3, 0)));
    limn_put16(matrices[1], glms_scale_uni(glms_translate_make(limn_xyz(8, 0, 0)), 4));
    assert_true(limn_object_set_transforms(boxes, matrices[0], 2, NULL));
    const limn_box bounds = limn_scene_bounds(scene, 0);
    assert_point(bounds.min, -1, -2, -2, 1e-6);
    assert_point(bounds.max, 10, 3.5F, 2, 1e-6);

    float distance;
    assert_ptr_equal(limn_scene_pick(scene, 0, (limn_vec3){8, 9, 0}, down, &distance), boxes);
    assert_near(distance, 7, 1e-5);
    assert_null(limn_scene_pick(scene, 0, (limn_vec3){0.9F, 9, 0.9F}, down, NULL));
    assert_ptr_equal(limn_scene_pick(scene, 0, (limn_vec3){0, 9, 0}, down, NULL), boxes);
    boxes->hidden = true;
    assert_ptr_equal(limn_scene_pick(scene, 0, (limn_vec3){0, 9, 0}, down, NULL), ball);
    limn_scene_remove_object(scene, ball);
    assert_true(scene->object_count == 1 && scene->objects[0] == boxes);
}

static void a_skinned_mesh_is_where_its_joints_put_it(void **state) {
    limn_scene *scene = *state;
    limn_object *object = add(scene, LIMN_SHAPE_PLANE);
    limn_joint joint = {0};
    limn_put16(joint.joint_from_mesh, glms_translate_make(limn_xyz(-1, 0, 0)));
    limn_mesh_data data = object->mesh->data;
    data.joint_count = 1;
    data.joints = &joint;
    data.joint_indices = (uint16_t[16]){0, 9};
    data.joint_weights = (float[16]){3};
    limn_mesh *skinned = limn_mesh_create(&data, NULL);
    limn_mesh_release(object->mesh);
    object->mesh = skinned;
    object->placement.rig = limn_rig_create(1, NULL);
    object->placement.rig->nodes[0].position[0] = 5;
    const limn_box bounds = limn_object_bounds(scene, object, 0);
    assert_point(bounds.max, 4.5F, 0, 0.5F, 1e-6);
    assert_ptr_equal(limn_scene_pick(scene, 0, (limn_vec3){3.6F, 1, -0.4F}, down, NULL), object);
}

static void scatter_fills_its_area_whatever_the_objects_scale(void **state) {
    limn_scene *scene = *state;
    limn_object *object = add(scene, LIMN_SHAPE_BLADE);
    limn_put16(object->placement.transform,
               glms_scale_uni(glms_translate_make(limn_xyz(50, 1, 0)), 0.1F));
    limn_scatter desc = limn_scatter_defaults();
    desc.count = 4000;
    desc.area[0] = 20;
    desc.area[1] = 4;
    desc.tilt[0] = 10;
    desc.tilt[1] = 20;
    scatter(scene, object, &desc);
    int cells[8] = {0};
    for (size_t i = 0; i < desc.count; i++) {
        const mat4s copy = copy_of(object, i);
        assert_true(fabsf(copy.m30 - 50) < 10 && fabsf(copy.m31 - 1) < 1e-4F &&
                    fabsf(copy.m32) < 2);
        assert_between(limn_largest_scale(&copy), 0.0799, 0.1201);
        assert_between(glm_deg(acosf(copy.m11 / limn_largest_scale(&copy))), 9.99, 20.01);
        cells[(int)((copy.m30 - 40) / 5) + 4 * (copy.m32 > 0)]++;
    }
    for (size_t i = 0; i < 8; i++)
        assert_between(cells[i], 430, 570);

    const limn_instance first = object->instances[0];
    scatter(scene, object, &desc);
    assert_near(object->instances[0].transform[12], first.transform[12], 0);
    desc.seed++;
    scatter(scene, object, &desc);
    assert_true(object->instances[0].transform[12] != first.transform[12]);

    scene->up = LIMN_Z_UP;
    scene->metres_per_unit = 0.1F;
    scatter(scene, object, &desc);
    const limn_box bounds = limn_object_bounds(scene, object, 0);
    assert_point(limn_box_size(&bounds).raw, 200, 40, 0, 0.6);
}

static void scatter_keeps_to_the_ground_its_mask_and_its_heights(void **state) {
    limn_scene *scene = *state;
    limn_shape hills = limn_shape_defaults(LIMN_SHAPE_TERRAIN);
    hills.segments = 12;
    limn_object *land = test_add_shape(scene, hills), *plants = add(scene, LIMN_SHAPE_BLADE);
    land->placement.transform[13] = 3;
    const uint8_t pixels[16] = {255}; /* the left quarter */
    limn_texture *mask = limn_texture_create("mask", 4, 1, LIMN_RGBA8, pixels, NULL);
    limn_scatter desc = limn_scatter_defaults();
    desc.on = land;
    desc.mask = mask;
    desc.height[0] = 3.8F;
    desc.height[1] = 4.2F;
    scatter(scene, plants, &desc);
    plants->hidden = true;
    for (size_t i = 0; i < desc.count; i++) {
        const mat4s copy = copy_of(plants, i);
        float distance = 0;
        limn_scene_pick(scene, 0, (limn_vec3){copy.m30, 10, copy.m32}, down, &distance);
        assert_near(copy.m31, 10 - distance, 1e-4);
        assert_between(copy.m31, 3.7999, 4.2001);
        assert_between(copy.m30, -20, -5);
    }

    limn_error error;
    memset(mask->pixels, 0, sizeof pixels);
    assert_false(limn_object_scatter(scene, plants, &desc, &error));
    test_assert_contains(error.message, "mask");
    desc.slope[0] = 80;
    assert_false(limn_object_scatter(scene, plants, &desc, &error));
    test_assert_contains(error.message, "none of the ground");
    assert_int_equal(plants->instance_count, desc.count);
    limn_texture_release(mask);
}

static void scatter_goes_by_area_and_can_stand_square_to_a_surface(void **state) {
    limn_scene *scene = *state;
    limn_scatter desc = limn_scatter_defaults();
    desc.on = add(scene, LIMN_SHAPE_SPHERE);
    desc.count = 4000;
    desc.align = 1;
    limn_object *hairs = add(scene, LIMN_SHAPE_BLADE);
    scatter(scene, hairs, &desc);
    int polar = 0;
    for (size_t i = 0; i < desc.count; i++) {
        const mat4s copy = copy_of(hairs, i);
        polar += fabsf(copy.m31) > 0.75F;
        assert_point(glms_vec3_normalize(limn_v3(copy.raw[1])).raw, copy.m30, copy.m31, copy.m32,
                     0.1);
    }
    assert_between(polar, 900, 1100); /* a sphere's area is even in height */
}

static void the_water_map_holds_the_highest_upward_surface(void **state) {
    (void)state;
    limn_water_map *map = malloc(sizeof *map);
    limn_mesh *plane = test_shape(limn_shape_defaults(LIMN_SHAPE_PLANE));
    limn_water_map_clear(map, &(limn_box){{-10, 0, -10}, {10, 0, 10}});
    const limn_mat4 surfaces[] = {
        {8, 4, 0, 0, 0, 1, 0, 0, 0, 0, 8, 0, 0, 0, 0, 1},        /* a slope */
        {-0.001F, 0, 0, 0, 0, 1, 0, 0, 0, 0, 50, 0, 1, 3, 0, 1}, /* a mirrored thread */
        {20, 0, 0, 0, 0, -1, 0, 0, 0, 0, -20, 0, 0, 9, 0, 1},    /* a ceiling */
    };
    for (uint16_t i = 0; i < 3; i++)
        limn_water_map_add(map, plane, surfaces[i], i + 1);
    uint16_t owner = 0;
    assert_near(limn_water_map_level(map, -3, 2, &owner), -1.5, 0.04);
    assert_int_equal(owner, 1);
    assert_near(limn_water_map_level(map, 1, 2, &owner), 3, 1e-6);
    assert_int_equal(owner, 2);
    assert_true(limn_water_map_level(map, 4.2F, 0, NULL) == LIMN_DRY);
    assert_true(limn_water_map_level(map, 1, 11, NULL) == LIMN_DRY);
    limn_mesh_release(plane);
    free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(rays_and_bounds_see_instances_but_not_hidden_objects),
        scene_test(a_skinned_mesh_is_where_its_joints_put_it),
        scene_test(scatter_fills_its_area_whatever_the_objects_scale),
        scene_test(scatter_keeps_to_the_ground_its_mask_and_its_heights),
        scene_test(scatter_goes_by_area_and_can_stand_square_to_a_surface),
        cmocka_unit_test(the_water_map_holds_the_highest_upward_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
