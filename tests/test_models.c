/* Models through Assimp: small ones written here, and the Khronos samples. */
#include <string.h>

#include "base/math.h"
#include "base/text.h"
#include "support/support.h"

static limn_document *load(const char *input, const char *set) {
    return test_load_input(input, &(limn_load_options){.sets = {&set, set != NULL}});
}

static void paint_corner(float u, float v, limn_vec4 rgba) {
    rgba[0] = u < 0.5F && v < 0.5F;
}

static void an_obj_loads_as_windows_saved_it(void **state) {
    (void)state;
    test_write_png("caf\xc3\xa9 models/Maps/Corner Mark.png", 8, 8, paint_corner);
    test_write("caf\xc3\xa9 models/card.mtl",
               "\xef\xbb\xbfnewmtl Card\r\nmap_Kd C:\\art\\maps\\corner mark.PNG\r\n");
    limn_document *document = load(
        test_write("caf\xc3\xa9 models/card.OBJ",
                   "\xef\xbb\xbfmtllib Card.MTL\r\nv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\n"
                   "vt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\nusemtl Card\r\nf 1/1 2/2 3/3 4/4\r\n"),
        "materials.Card.unlit=true");
    assert_int_equal(document->file_count, 3);
    document->scene->size[0] = 128;
    document->scene->size[1] = 72;
    const test_picture picture = test_draw(document->scene, 0);
    assert_int_equal(test_pixel(picture, 48, 20)[0], 255);
    assert_int_equal(test_pixel(picture, 48, 52)[0], 0);
    assert_int_equal(test_pixel(picture, 80, 20)[0], 0);
    limn_document_destroy(document);
}

/* A drum whose faces each have vertices of their own: round at its side, and creased at its lid. */
static void missing_normals_are_smooth_but_for_creases(void **state) {
    (void)state;
    enum { SIDES = 12 };
    limn_text obj = {0};
    for (int i = 0; i < SIDES; i++) {
        for (int k = 0; k < 4; k++) {
            const double angle = LIMN_TAU * (i + (k >= 2)) / SIDES;
            limn_text_printf(&obj, "v %s %d %s\n", limn_number(cos(angle)).text, k == 1 || k == 2,
                             limn_number(sin(angle)).text);
        }
        limn_text_add(&obj, "v 0 1 0\nf -5 -4 -3 -2\nf -1 -3 -4\n");
    }
    limn_document *document = load(test_write("drum.obj", limn_text_string(&obj)), NULL);
    limn_text_free(&obj);
    const limn_mesh_data *mesh = &document->scene->objects[0]->mesh->data;
    assert_in_range(mesh->vertex_count, 3 * SIDES + 1, 3 * SIDES + 4);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *at = mesh->positions + 3 * i, *normal = mesh->normals + 3 * i;
        const float outward = normal[0] * at[0] + normal[2] * at[2];
        assert_between(at[1] == 1 ? fmaxf(normal[1], outward) : outward, 0.9999, 1.0001);
    }
    limn_document_destroy(document);
}

static void an_fbx_comes_out_in_metres_with_y_up(void **state) {
    (void)state;
    limn_document *document =
        load(test_write("inches.fbx",
                        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                        "GlobalSettings: {\nProperties70: {\n"
                        "P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
                        "P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
                        "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
                        "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n}\n}\n"
                        "Objects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\n"
                        "Vertices: *9 {\na: 10,0,0,0,20,0,0,0,100\n}\n"
                        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
                        "Model: 2, \"Model::Spike\", \"Mesh\" {\nVersion: 232\n}\n}\n"
                        "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n"),
             NULL);
    const limn_box box = limn_scene_bounds(document->scene, 0);
    assert_float_equal(box.max[0], 0.254, 1e-4);
    assert_float_equal(box.max[1], 2.54, 1e-4);
    assert_float_equal(box.min[2], -0.508, 1e-4);
    limn_document_destroy(document);
}

/* A triangle skinned to the second of two joints with one name, which jumps up 2 m after 1 s. */
static const char *write_jumper(void) {
    static const float data[] = {0, 0, 0, 1, 0, 0, 0, 1, 0,                      /* positions */
                                 0, 0, 0,                                        /* joints */
                                 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0,             /* weights */
                                 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, /* bind */
                                 0, 1, 2,                                        /* times */
                                 0, 0, 0, 0, 2, 0, 0, 2, 0};
    test_write_bytes("my data.bin", data, sizeof data);
#define ACCESSOR(offset, count, type, component)                                                   \
    "{\"bufferView\": 0, \"byteOffset\": " #offset ", \"count\": " #count ", \"type\": \"" #type   \
    "\", \"componentType\": " #component "}"
    static const char *const accessors[] = {
        ACCESSOR(0, 3, VEC3, 5126),  ACCESSOR(36, 3, VEC4, 5121),    ACCESSOR(48, 3, VEC4, 5126),
        ACCESSOR(96, 1, MAT4, 5126), ACCESSOR(160, 3, SCALAR, 5126), ACCESSOR(172, 3, VEC3, 5126)};
    return test_write(
        "jumper.gltf",
        test_format(
            "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0, 1, "
            "2]}],"
            "\"extensionsUsed\": [\"KHR_lights_punctual\"], \"extensions\": "
            "{\"KHR_lights_punctual\":"
            " {\"lights\": [{\"type\": \"point\", \"range\": 4}]}},"
            "\"nodes\": [{\"mesh\": 0, \"skin\": 0, \"name\": \"\\ud83e\\udd8a\"},"
            " {\"name\": \"bone\", \"extensions\": {\"KHR_lights_punctual\": {\"light\": 0}}}, "
            "{\"name\": \"bone\"}],"
            "\"skins\": [{\"joints\": [2], \"inverseBindMatrices\": 3}],"
            "\"meshes\": [{\"primitives\": [{\"material\": 1,"
            " \"attributes\": {\"POSITION\": 0, \"JOINTS_0\": 1, \"WEIGHTS_0\": 2}}]}],"
            "\"materials\": [{}, {\"name\": \"Skin\", \"alphaMode\": \"MASK\", \"extensions\": {"
            " \"KHR_materials_emissive_strength\": {\"emissiveStrength\": 5},"
            " \"KHR_materials_specular\": {\"specularFactor\": 0.5}}}],"
            "\"animations\": [{\"name\": \"Jump\", \"samplers\": [{\"input\": 4, \"output\": 5, "
            "\"interpolation\": \"STEP\"}],"
            " \"channels\": [{\"sampler\": 0, \"target\": {\"node\": 2, \"path\": "
            "\"translation\"}}]}],"
            "\"buffers\": [{\"uri\": \"my%%20data.bin\", \"byteLength\": 208}],"
            "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 208}], \"accessors\": [%s, %s, %s, "
            "%s, %s, %s]}",
            accessors[0], accessors[1], accessors[2], accessors[3], accessors[4], accessors[5]));
}

static void a_gltf_keeps_what_assimp_drops(void **state) {
    (void)state;
    limn_document *document = load(write_jumper(), "animation=jump");
    const limn_material *skin = limn_document_material(document, "Skin", NULL);
    assert_non_null(skin);
    assert_float_equal(test_value(skin->base, "emission_strength")[0], 5, 0);
    assert_float_equal(test_value(skin->base, "specular")[0], 0.5, 0);
    assert_int_equal(skin->look.blend, LIMN_BLEND_CUTOUT);
    assert_float_equal(document->scene->lights[0]->radius, 4, 1e-5);
    assert_float_equal(document->duration, 2, 1e-5);
    assert_float_equal(limn_scene_bounds(document->scene, 0.9).min[1], 0, 1e-5);
    assert_float_equal(limn_scene_bounds(document->scene, 1.1).min[1], 2, 1e-5);
    limn_document_destroy(document);
}

static void a_model_named_twice_is_read_once(void **state) {
    (void)state;
    write_jumper();
    limn_document *document = test_load("objects:\n- {model: jumper.gltf}\n"
                                        "- {model: jumper.gltf, scale: 3, animation_start: 1}\n");
    limn_object *const *objects = document->scene->objects;
    assert_ptr_equal(objects[0]->mesh, objects[1]->mesh);
    assert_int_equal(document->material_count, 1);
    assert_float_equal(limn_object_bounds(document->scene, objects[0], 0.5).min[1], 0, 1e-5);
    assert_float_equal(limn_object_bounds(document->scene, objects[1], 0.5).min[1], 6, 1e-5);
    limn_document_destroy(document);
    test_assert_contains(test_load_error("objects: [{model: jumper.gltf, animation: Jumb}]"),
                         "did you mean 'Jump'");
}

static void a_models_material_can_be_swapped_for_a_preset(void **state) {
    (void)state;
    limn_document *document = load(write_jumper(), "materials.Skin.preset=lava");
    const limn_material *skin = document->scene->objects[0]->material;
    assert_string_equal(skin->name, "Skin");
    assert_true(skin->effects.count > 0);
    limn_document_destroy(document);
}

static void the_fox_walks_and_comes_round_again(void **state) {
    (void)state;
    limn_document *document = load(test_shared("samples/gltf/Fox.glb"), "animation=Walk");
    document->scene->size[0] = 96;
    document->scene->size[1] = 54;
    const test_picture first = test_draw(document->scene, 0.1);
    assert_true(
        test_compare(first, test_redraw(document->scene, 0.1 + document->duration / 2)).worst > 40);
    assert_between(test_compare(first, test_redraw(document->scene, 0.1 + document->duration)).mean,
                   0, 0.02);
    limn_document_destroy(document);
}

static test_picture look_at_ball(limn_scene *scene, float x, float y) {
    limn_put3(scene->camera.position, limn_xyz(x, y, 5));
    limn_put3(scene->camera.look_at, limn_xyz(x, y, 0));
    return test_redraw(scene, 0);
}

/* Each sample has five rows: a real ball, and flat twins whose texture coordinates are turned or
 * mirrored. With a tangent the wrong way round, a twin differs by tens of levels. */
static void normal_maps_light_like_their_solid_twins(void **state) {
    (void)state;
    static const struct {
        const char *file;
        float solid, twins[3]; /* along X */
    } samples[] = {{"NormalTangentTest.glb", -0.16F, {0.16F}},
                   {"NormalTangentMirrorTest.glb", -1.2746F, {-0.9546F, -0.6293F, -0.291F}}};
    for (size_t i = 0; i < LIMN_COUNT(samples); i++) {
        limn_document *document = test_load(test_format(
            "{size: [24, 24], samples: 1, camera: {position: [0, 0, 5], ortho: 0.12},"
            " sun: {direction: [1, -0.7, -0.8], shadows: off}, objects: [{model: \"%s\"}]}",
            test_shared(test_format("samples/gltf/%s", samples[i].file))));
        test_draw(document->scene, 0);
        for (int row = -2; row <= 2; row++) {
            const test_picture solid = look_at_ball(document->scene, samples[i].solid, 0.4F * row);
            assert_between(test_pixel(solid, 2, 2)[2] - test_pixel(solid, 21, 21)[2], 80, 255);
            for (size_t k = 0; k < 3 && samples[i].twins[k] != 0; k++) {
                const test_picture twin =
                    look_at_ball(document->scene, samples[i].twins[k], 0.4F * row);

                assert_between(test_compare(solid, twin).mean, 0, 2);
            }
        }
        limn_document_destroy(document);
    }
}

static void a_texture_transform_is_the_files_own(void **state) {
    (void)state;
    limn_document *document =
        load(test_shared("samples/gltf/TextureTransformTest/TextureTransformTest.gltf"), NULL);
    const limn_material *all = limn_document_material(document, "All", NULL);
    assert_non_null(all);
    const limn_map *map = test_texture_map(all->base, "albedo_map");
    const float c = 1.5F * cosf(0.3F), s = 1.5F * sinf(0.3F),
                expected[] = {c, -s, s, c, -0.2F, -0.1F};
    for (size_t i = 0; i < LIMN_COUNT(expected); i++)
        assert_float_equal(map->transform[i], expected[i], 1e-6);
    assert_int_equal(map->wrap[0], LIMN_CLAMP);
    assert_int_equal(document->file_count, 7);
    limn_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_loads_as_windows_saved_it),
        cmocka_unit_test(missing_normals_are_smooth_but_for_creases),
        cmocka_unit_test(an_fbx_comes_out_in_metres_with_y_up),
        cmocka_unit_test(a_gltf_keeps_what_assimp_drops),
        cmocka_unit_test(a_model_named_twice_is_read_once),
        cmocka_unit_test(normal_maps_light_like_their_solid_twins),
        cmocka_unit_test(a_texture_transform_is_the_files_own),
        cmocka_unit_test(a_models_material_can_be_swapped_for_a_preset),
        cmocka_unit_test(the_fox_walks_and_comes_round_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
