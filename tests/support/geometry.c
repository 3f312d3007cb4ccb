#include "support/geometry.h"

int test_scene_setup(void **state) {
    limn_library *library = limn_library_create(NULL);
    *state = library ? limn_scene_create(library, NULL) : NULL;
    limn_library_release(library);
    return *state ? 0 : -1;
}

int test_scene_teardown(void **state) {
    limn_scene_destroy(*state);
    return 0;
}

limn_mesh *test_shape(limn_shape shape) {
    limn_error error;
    limn_mesh *mesh = limn_shape_create(&shape, &error);
    test_require(mesh, &error);
    return mesh;
}

limn_track *test_track(const limn_key *keys, size_t count, limn_easing easing, double period) {
    limn_error error;
    limn_track *track = limn_track_create(keys, count, easing, period, &error);
    test_require(track, &error);
    return track;
}

limn_object *test_add_shape(limn_scene *scene, limn_shape shape) {
    limn_error error;
    limn_mesh *mesh = test_shape(shape);
    limn_material *material = limn_material_create(scene->library, "plain", &error);
    test_require(material, &error);
    limn_object *object = limn_scene_add_object(scene, mesh, material, &error);
    limn_mesh_release(mesh);
    limn_material_release(material);
    test_require(object, &error);
    return object;
}

vec3s test_position(const limn_mesh *mesh, size_t vertex) {
    return limn_v3(mesh->data.positions + 3 * vertex);
}
