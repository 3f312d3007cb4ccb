/* Model files as people have them. */
#include "support/program.h"

static void an_obj_may_indent_and_leave_out_leading_zeroes(void **state) {
    (void)state;
    test_write(
        "bare.obj",
        "\xef\xbb\xbfv .5 -.5 0\r\nv\t.5\t.5 .25\r\n v -.5 .5 0\r\nvt .25 .5\r\nf 1/1 2/1 3/1");
    test_write("full.obj",
               "v 0.5 -0.5 0\nv 0.5 0.5 0.25\nv -0.5 0.5 0\nvt 0.25 0.5\nf 1/1 2/1 3/1\n");
    test_limn(0, "render", "bare.obj", "--size", "32", "-o", "bare.png");
    test_limn(0, "render", "full.obj", "--size", "32", "-o", "full.png");
    assert_true(test_same_bytes(test_path("bare.png"), test_path("full.png")));
}

static void a_texture_is_found_beside_its_mtl(void **state) {
    (void)state;
    test_write("a.obj",
               "mtllib looks/a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl x\nf 1/1 2/1 3/1\n");
    test_write("looks/a.mtl", "newmtl x\nmap_Kd paint.png\n");
    test_write_flat("looks/paint.png", 255, 0, 0);
    test_write_flat("paint.png", 0, 0, 255);
    test_assert_contains(test_limn(0, "info", "a.obj").out, "looks/paint.png");
}

static const char *write_triangle(const char *key) {
    return test_write(
        "a.gltf",
        test_format("{\"asset\": {\"version\": \"2.0\"}, \"%s\": [\"KHR_materials_unlit\", "
                    "\"ACME_glitter\"], \"scenes\": [{\"nodes\": [0]}], "
                    "\"nodes\": [{\"mesh\": 0}], \"meshes\": [{\"primitives\": [{\"attributes\": "
                    "{\"POSITION\": 0}}]}], "
                    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, "
                    "\"type\": \"VEC3\"}], "
                    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"buffers\": "
                    "[{\"byteLength\": 36, \"uri\": "
                    "\"data:application/"
                    "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}",
                    key));
}

static void an_unknown_extension_is_named(void **state) {
    (void)state;
    test_assert_contains(test_limn(0, "info", write_triangle("extensionsUsed")).err,
                         "a.gltf: ACME_glitter is left out");
    test_assert_contains(test_limn(1, "info", write_triangle("extensionsRequired")).err,
                         "it needs ACME_glitter");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_may_indent_and_leave_out_leading_zeroes),
        cmocka_unit_test(a_texture_is_found_beside_its_mtl),
        cmocka_unit_test(an_unknown_extension_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
