/* What limn_mesh_create derives and refuses, and the generated shapes. */
#include "base/memory.h"
#include "scene/mesh_state.h"
#include "support/geometry.h"

/* Two squares side by side, facing +Z, that share their middle edge. */
static const float pair_positions[] = {-1, 1, 0, 0, 1, 0, 1, 1, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0};
static const uint32_t pair_indices[] = {0, 3, 1, 3, 4, 1, 1, 4, 2, 4, 5, 2};

static limn_mesh_data pair(const float *uvs) {
    return (limn_mesh_data){.vertex_count = 6,
                            .positions = pair_positions,
                            .uvs = uvs,
                            .index_count = 12,
                            .indices = pair_indices};
}

static limn_mesh *create(limn_mesh_data data) {
    limn_error error;
    limn_mesh *mesh = limn_mesh_create(&data, &error);
    test_require(mesh, &error);
    return mesh;
}

static void assert_refused(limn_mesh_data data, const char *why) {
    limn_error error;
    assert_null(limn_mesh_create(&data, &error));
    test_assert_contains(error.message, why);
}

static vec3s bitangent(const limn_mesh *mesh, size_t vertex) {
    const float *tangent = mesh->data.tangents + 4 * vertex;
    return glms_vec3_scale(
        glms_vec3_cross(limn_v3(mesh->data.normals + 3 * vertex), limn_v3(tangent)), tangent[3]);
}

static void tangents_follow_gltf_on_both_sides_of_a_mirror(void **state) {
    (void)state;
    const float uvs[] = {0, 0, 2, 0, 0, 0, 0, 3, 2, 3, 0, 3}, flex[] = {0, 1, 2, 3, 4, 5};
    limn_mesh_data data = pair(uvs);
    data.flex = flex;
    limn_mesh *mesh = create(data);
    assert_int_equal(mesh->data.vertex_count, 8);
    assert_true(limn_state_of_mesh(mesh)->uvs_tile);
    for (size_t i = 0; i < 12; i++) {
        const size_t vertex = mesh->data.indices[i];
        assert_near(mesh->data.flex[vertex], pair_indices[i], 0);
        assert_point(mesh->data.normals + 3 * vertex, 0, 0, 1, 1e-6);
        assert_point(mesh->data.tangents + 4 * vertex, i < 6 ? 1 : -1, 0, 0, 1e-6);
        assert_point(bitangent(mesh, vertex).raw, 0, 1, 0, 1e-6);
        const float slopes[] = {2, 0, 0, -3};
        for (size_t k = 0; k < 4; k++)
            assert_near(limn_state_of_mesh(mesh)->uv_slopes[4 * vertex + k], slopes[k], 1e-5);
    }
    limn_mesh_release(mesh);
}

static void given_directions_are_kept_and_broken_ones_replaced(void **state) {
    (void)state;
    const float normals[18] = {0, 3, 4, NAN, 0, 0}, tangents[24] = {-2, 0, 0, -1};
    limn_mesh_data data = pair(NULL);
    data.normals = normals;
    data.tangents = tangents;
    limn_mesh *mesh = create(data);
    assert_point(mesh->data.normals, 0, 0.6F, 0.8F, 1e-6);
    assert_point(mesh->data.tangents, -1, 0, 0, 1e-6);
    assert_near(mesh->data.tangents[3], -1, 0);
    assert_point(mesh->data.normals + 3, 0, 0, 1, 1e-6);
    assert_near(glms_vec3_norm(bitangent(mesh, 1)), 1, 1e-6);
    assert_near(limn_state_of_mesh(mesh)->mean_edge, (2 + sqrt(2)) / 3, 1e-6);
    limn_mesh_release(mesh);
}

static void bad_meshes_are_refused(void **state) {
    (void)state;
    assert_refused((limn_mesh_data){0}, "at least one triangle");
    assert_refused((limn_mesh_data){.vertex_count = 4, .positions = pair_positions}, "whole");
    assert_refused((limn_mesh_data){.vertex_count = 3, .positions = (float[9]){[4] = INFINITY}},
                   "vertex 1");
    limn_mesh_data data = pair(NULL);
    data.vertex_count = 5;
    assert_refused(data, "names vertex 5");
    data = pair(NULL);
    data.joint_count = 1;
    assert_refused(data, "skinned");
    data.joints = &(limn_joint){0};
    data.joint_indices = (uint16_t[24]){1};
    data.joint_weights = (float[24]){1};
    assert_refused(data, "names joint 1");
}

static const float bends[] = {0, 0, 0, 0, 0, 6, 0, 0, 6, 5, 0, 10, 12, 0, 10};

static limn_shape sample(limn_shape_kind kind) {
    limn_shape shape = limn_shape_defaults(kind);
    shape.points = bends;
    shape.point_count = kind == LIMN_SHAPE_RIBBON ? LIMN_COUNT(bends) / 3 : 0;
    return shape;
}

static vec3s twice_area(const limn_mesh *mesh, size_t first) {
    const uint32_t *corners = mesh->data.indices + first;
    const vec3s origin = test_position(mesh, corners[0]);
    return glms_vec3_cross(glms_vec3_sub(test_position(mesh, corners[1]), origin),
                           glms_vec3_sub(test_position(mesh, corners[2]), origin));
}

static void shapes_face_outward_and_show_their_picture_unmirrored(void **state) {
    (void)state;
    for (limn_shape_kind kind = 0; kind <= LIMN_SHAPE_TRUNK; kind++) {
        limn_mesh *mesh = test_shape(sample(kind));
        size_t wrong = 0;
        for (size_t i = 0; i < mesh->data.index_count; i++) {
            const size_t vertex = mesh->data.indices[i];
            wrong += mesh->data.tangents[4 * vertex + 3] != 1 ||
                     glms_vec3_dot(twice_area(mesh, i - i % 3),
                                   limn_v3(mesh->data.normals + 3 * vertex)) <= 0;
        }
        /* A plant's normals lean to the sky, which is behind a drooping leaf. */
        if (wrong > (mesh->data.flex ? mesh->data.index_count / 10 : 0))
            fail_msg("%zu corners of the %s are inside out", wrong, limn_shape_names[kind]);
        limn_mesh_release(mesh);
    }
}

static void solids_hold_their_volume(void **state) {
    (void)state;
    const double volumes[] = {[LIMN_SHAPE_SPHERE] = 4 * GLM_PI / 3,
                              1,
                              GLM_PI / 4,
                              GLM_PI / 12,
                              2 * GLM_PI * GLM_PI * 0.09};
    for (limn_shape_kind kind = LIMN_SHAPE_SPHERE; kind <= LIMN_SHAPE_TORUS; kind++) {
        limn_mesh *mesh = test_shape(sample(kind));
        double volume = 0;
        /* Measured from a point outside, so that a hole would show. */
        for (size_t i = 0; i < mesh->data.index_count; i += 3)
            volume += glms_vec3_dot(glms_vec3_adds(test_position(mesh, mesh->data.indices[i]), 7),
                                    twice_area(mesh, i)) /
                      6;
        assert_between(volume / volumes[kind], 0.98, 1.0001);
        limn_mesh_release(mesh);
    }
}

static void flat_shapes_have_the_top_left_of_the_picture_at_their_top_left(void **state) {
    (void)state;
    limn_mesh *quad = test_shape(sample(LIMN_SHAPE_QUAD)),
              *plane = test_shape(sample(LIMN_SHAPE_PLANE));
    for (size_t i = 0; i < 4; i++) {
        const float *uv = quad->data.uvs + 2 * i;
        assert_point(quad->data.positions + 3 * i, uv[0] - 0.5F, 0.5F - uv[1], 0, 0);
        uv = plane->data.uvs + 2 * i;
        assert_point(plane->data.positions + 3 * i, uv[0] - 0.5F, 0, uv[1] - 0.5F, 0);
    }
    limn_mesh_release(quad);
    limn_mesh_release(plane);
}

static void the_blade_is_five_tapering_triangles(void **state) {
    (void)state;
    limn_mesh *mesh = test_shape(sample(LIMN_SHAPE_BLADE));
    assert_int_equal(mesh->data.index_count, 15);
    assert_int_equal(mesh->data.vertex_count, 7);
    for (size_t i = 0; i < 7; i++) {
        const vec3s point = test_position(mesh, i);
        assert_near(fabsf(point.x), point.y > 0.9F ? 0 : 0.035 * (1 - 0.75 * point.y), 1e-6);
        assert_near(mesh->data.flex[i], point.y, 1e-6);
    }
    limn_mesh_release(mesh);
}

static void a_basin_is_under_water_and_the_rest_is_dry(void **state) {
    (void)state;
    limn_shape shape = sample(LIMN_SHAPE_TERRAIN);
    shape.basin = (limn_basin){{5, -5}, 6, 2};
    limn_mesh *mesh = test_shape(shape);
    for (size_t i = 0; i < mesh->data.vertex_count; i++) {
        const vec3s point = test_position(mesh, i);
        const float out = hypotf(point.x - 5, point.z + 5) / 6;
        assert_true(point.y < 0 ? out < 1.25F : out > 0.8F);
    }
    assert_near(mesh->bounds.min[1], -2, 0.01);
    limn_mesh_release(mesh);
}

static void a_channel_lies_under_the_ribbon_of_the_same_points(void **state) {
    (void)state;
    limn_shape line = sample(LIMN_SHAPE_RIBBON), land = sample(LIMN_SHAPE_TERRAIN);
    line.width = 0.001F;
    line.rings = 1;
    land.point_count = line.point_count;
    land.size[0] = 20; /* the river runs off its edge */
    limn_mesh *river = test_shape(line), *mesh = test_shape(land);
    for (size_t i = 0; i < mesh->data.vertex_count; i++) {
        const vec3s point = test_position(mesh, i);
        float out = FLT_MAX;
        for (size_t k = 0; k < river->data.vertex_count; k++)
            out = fminf(out,
                        glms_vec3_distance(test_position(river, k), limn_xyz(point.x, 0, point.z)));
        assert_true(point.y < 0 ? out < 0.65F * land.width : out > 0.4F * land.width);
    }
    assert_near(mesh->bounds.min[1], -land.basin.depth, 0.01);
    limn_mesh_release(river);
    limn_mesh_release(mesh);
}

static void a_heightmap_lies_like_a_texture(void **state) {
    (void)state;
    const uint8_t pixels[16] = {[4] = 255}; /* the top right */
    limn_texture *map = limn_texture_create("map", 2, 2, LIMN_RGBA8, pixels, NULL);
    limn_shape shape = sample(LIMN_SHAPE_TERRAIN);
    shape.heightmap = map;
    limn_mesh *mesh = test_shape(shape);
    for (size_t i = 0; i < mesh->data.vertex_count; i++) {
        const vec3s point = test_position(mesh, i);
        assert_near(point.y, shape.height * (0.5 + point.x / 40) * (0.5 - point.z / 40), 1e-4);
    }
    limn_mesh_release(mesh);
    limn_texture_release(map);
}

static void a_ribbon_flows_from_its_first_point_to_its_last(void **state) {
    (void)state;
    limn_mesh *mesh = test_shape(sample(LIMN_SHAPE_RIBBON));
    size_t met = 0;
    for (size_t i = 0; i < mesh->data.vertex_count; i++) {
        assert_true(mesh->data.flow[2 * i] == 0 && mesh->data.flow[2 * i + 1] > 0);
        const vec3s point = test_position(mesh, i);
        for (size_t k = 0; k < LIMN_COUNT(bends); k += 3)
            met += glms_vec3_distance(point, limn_v3(bends + k)) < 1e-3F;
        if (glms_vec3_distance(point, limn_xyz(12, 0, 10)) < 1e-3F)
            assert_between(mesh->data.uvs[2 * i + 1] * 2, 19.4, 20); /* its length in metres */
    }
    assert_int_equal(met, 5);
    limn_mesh_release(mesh);
}

static void a_tree_is_its_trunk_and_its_leaves(void **state) {
    (void)state;
    double sums[4] = {0};
    for (size_t part = 0; part < 4; part++) {
        limn_shape shape = sample(part < 3 ? LIMN_SHAPE_TRUNK + part : LIMN_SHAPE_TREE);
        shape.seed = part < 3 ? 7 : 8;
        limn_mesh *mesh = test_shape(shape);
        for (size_t i = 0; i < mesh->data.index_count; i++)
            sums[part] += glms_vec3_norm(test_position(mesh, mesh->data.indices[i]));
        if (shape.kind == LIMN_SHAPE_TREE)
            assert_between(mesh->bounds.max[1] / shape.height, 0.85, 1.15);
        limn_mesh_release(mesh);
    }
    assert_near(sums[0] + sums[1], sums[2], 1e-6);
    assert_true(fabs(sums[3] - sums[2]) > 1);
}

static void every_shape_is_sound_at_the_ends_of_its_ranges(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12 * LIMN_SHAPE_COUNT; seed++) {
        limn_shape shape = sample(seed % LIMN_SHAPE_COUNT);
        float *const lengths[] = {shape.size,          shape.size + 1,    &shape.radius,
                                  &shape.height,       &shape.width,      &shape.hill_size,
                                  &shape.basin.radius, &shape.basin.depth};
        for (size_t i = 0; i < LIMN_COUNT(lengths); i++)
            *lengths[i] = limn_random(seed, i) < 0.5F ? 0.001F : 1e6F;
        shape.segments = shape.rings = 3;
        shape.count = 1;
        shape.point_count = LIMN_COUNT(bends) / 3;
        shape.bend = seed / LIMN_SHAPE_COUNT % 2;
        shape.seed = UINT32_MAX - seed;
        limn_mesh *mesh = test_shape(shape);
        for (size_t i = 0; i < mesh->data.vertex_count; i++) {
            assert_near(glms_vec3_norm(bitangent(mesh, i)), 1, 1e-3);
            assert_true(isfinite(limn_state_of_mesh(mesh)->uv_slopes[4 * i] +
                                 limn_state_of_mesh(mesh)->uv_slopes[4 * i + 3]));
        }
        limn_mesh_release(mesh);
    }
}

static void bad_shapes_are_refused(void **state) {
    (void)state;
    const struct {
        limn_shape shape;
        const char *why;
    } cases[] = {
        {{LIMN_SHAPE_SPHERE, .radius = 1, .segments = 2, .rings = 2}, "segments must be from 3"},
        {{LIMN_SHAPE_ROCK, .radius = NAN, .segments = 2}, "radius must be"},
        {{LIMN_SHAPE_RIBBON, .width = 1, .segments = 1, .rings = 1}, "two different points"},
        {{LIMN_SHAPE_RIBBON, .width = 1, .segments = 2048, .rings = 2048, .points = bends,
          .point_count = 5},
         "vertices"},
        {{.kind = LIMN_SHAPE_COUNT}, "no shape"},
    };
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        limn_error error;
        assert_null(limn_shape_create(&cases[i].shape, &error));
        test_assert_contains(error.message, cases[i].why);
    }
    assert_true(limn_shape_reads(LIMN_SHAPE_TERRAIN, "basin"));
    assert_false(limn_shape_reads(LIMN_SHAPE_BOX, "seg"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tangents_follow_gltf_on_both_sides_of_a_mirror),
        cmocka_unit_test(given_directions_are_kept_and_broken_ones_replaced),
        cmocka_unit_test(bad_meshes_are_refused),
        cmocka_unit_test(shapes_face_outward_and_show_their_picture_unmirrored),
        cmocka_unit_test(solids_hold_their_volume),
        cmocka_unit_test(flat_shapes_have_the_top_left_of_the_picture_at_their_top_left),
        cmocka_unit_test(the_blade_is_five_tapering_triangles),
        cmocka_unit_test(a_basin_is_under_water_and_the_rest_is_dry),
        cmocka_unit_test(a_channel_lies_under_the_ribbon_of_the_same_points),
        cmocka_unit_test(a_heightmap_lies_like_a_texture),
        cmocka_unit_test(a_ribbon_flows_from_its_first_point_to_its_last),
        cmocka_unit_test(a_tree_is_its_trunk_and_its_leaves),
        cmocka_unit_test(every_shape_is_sound_at_the_ends_of_its_ranges),
        cmocka_unit_test(bad_shapes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
