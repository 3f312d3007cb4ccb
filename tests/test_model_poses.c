/* Skins, pivots, splines and polygons, which must not depend on the version of Assimp. */
#include "base/math.h"
#include "support/support.h"

#define SECOND "46186158000"
#define VECTOR(name, values) "P: \"" name "\", \"Vector3D\", \"Vector\", \"\"," values "\n"
#define ACTIVE "P: \"RotationActive\", \"bool\", \"\", \"\",1\n"
#define MODEL(id, name, kind, properties)                                                          \
    "Model: " id ", \"Model::" name "\", \"" kind                                                  \
    "\" {\nVersion: 232\nProperties70: {\n" properties "}\n}\n"

/* One triangle, with corners on each axis, in metres. Model 2 shows it. */
static limn_document *load_fbx(const char *objects, const char *links, const char *keys) {
    test_write("a.fbx",
               test_format("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                           "GlobalSettings: {\nProperties70: {\n"
                           "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n}\n}\n"
                           "Objects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\n"
                           "Vertices: *9 {\na: 1,0,0,0,2,0,0,0,3\n}\n"
                           "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n%s}\n"
                           "Connections: {\nC: \"OO\",1,2\n%s}\n",
                           objects, links));
    return test_load(test_format("objects: [%s]", keys));
}

/* An animation of one second, in which one number of model 3 goes from 0 to `end`. */
static const char *with_curve(const char *objects, const char *end) {
    return test_format("%sAnimationStack: 20, \"AnimStack::Rig|Go\", \"\" {\n}\n"
                       "AnimationLayer: 21, \"AnimLayer::\", \"\" {\n}\n"
                       "AnimationCurveNode: 22, \"AnimCurveNode::R\", \"\" {\n}\n"
                       "AnimationCurve: 23, \"AnimCurve::\", \"\" {\n"
                       "KeyTime: *2 {\na: 0," SECOND "\n}\nKeyValueFloat: *2 {\na: 0,%s\n}\n}\n",
                       objects, end);
}

#define CURVE_LINKS(property, axis)                                                                \
    "C: \"OO\",21,20\nC: \"OO\",22,21\nC: \"OP\",22,3, \"" property "\"\n"                         \
    "C: \"OP\",23,22, \"d|" axis "\"\n"

/* Where the corner that starts on the X axis is drawn. */
static void assert_corner(const limn_document *document, size_t index, double time,
                          vec3s expected) {
    const limn_object *object = document->scene->objects[index];
    const limn_mesh_data *mesh = &object->mesh->data;
    limn_rig *rig = object->placement.rig;
    vec3s at = limn_v3(mesh->positions);
    assert_float_equal(at.x, 1, 0);
    limn_rig_pose(rig, time, 0);
    int node = object->placement.node;
    if (mesh->joint_count > 0) {
        const limn_joint *joint = &mesh->joints[mesh->joint_indices[0]];
        at = glms_mat4_mulv3(limn_m4(joint->joint_from_mesh), at, 1);
        node = joint->node;
    }
    if (rig)
        at = glms_mat4_mulv3(limn_m4(rig->pose[node]), at, 1);
    at = glms_mat4_mulv3(limn_m4(object->placement.offset), at, 1);
    for (int i = 0; i < 3; i++)
        assert_float_equal(at.raw[i], expected.raw[i], 1e-3);
}

/* As Blender writes one: the mesh and the bone are both scaled, and the bone has left its bind
 * pose.
 */
static void a_skin_is_bound_as_the_file_says(void **state) {
    (void)state;
    const char *objects = MODEL("2", "Body", "Mesh",
                                VECTOR("Lcl Scaling", "5,5,5") VECTOR("Lcl Translation", "9,0,0"))
        MODEL("3", "Hip", "LimbNode",
              ACTIVE VECTOR("Lcl Scaling", "2,2,2") VECTOR(
                  "PreRotation",
                  "0,0,90")) "Deformer: 4, \"Deformer::\", \"Skin\" {\n}\n"
                             "Deformer: 5, \"SubDeformer::\", \"Cluster\" {\nIndexes: *3 {\na: "
                             "0,1,2\n}\n"
                             "Weights: *3 {\na: 1,1,1\n}\n"
                             "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,1,0,0,1\n}\n"
                             "TransformLink: *16 {\na: 2,0,0,0,0,2,0,0,0,0,2,0,-2,0,0,1\n}\n}\n";
    limn_document *document = load_fbx(
        with_curve(objects, "8"),
        "C: \"OO\",2,0\nC: \"OO\",3,0\nC: \"OO\",4,1\nC: \"OO\",5,4\nC: \"OO\",3,5\n" CURVE_LINKS(
            "Lcl Translation", "Z"),
        "{model: a.fbx}, {model: a.fbx, animation: none},"
        "{model: a.fbx, animation: Go, animation_speed: 2}");
    assert_corner(document, 0, 0.25, limn_xyz(0, 4, 2));
    assert_corner(document, 1, 0.25, limn_xyz(0, 4, 0));
    assert_corner(document, 2, 0.25, limn_xyz(0, 4, 4));
    assert_ptr_equal(document->scene->objects[1]->mesh, document->scene->objects[2]->mesh);
    assert_float_equal(document->duration, 1, 1e-6);
    limn_document_destroy(document);
}

/* Both models have one name, and the turn is a whole one between two keys. */
static void a_door_turns_about_its_pivot(void **state) {
    (void)state;
    const char *objects = MODEL("2", "Door", "Mesh", VECTOR("GeometricTranslation", "0,0,7")) MODEL(
        "3", "Door", "Null", VECTOR("RotationPivot", "3,0,0") VECTOR("GeometricScaling", "9,9,9"));
    limn_document *document = load_fbx(
        with_curve(objects, "360"),
        "C: \"OO\",3,0\nC: \"OO\",2,3\n" CURVE_LINKS("Lcl Rotation", "Z"), "{model: a.fbx}");
    assert_corner(document, 0, 0, limn_xyz(1, 0, 7));
    assert_corner(document, 0, 0.25, limn_xyz(3, -2, 7));
    assert_corner(document, 0, 0.5, limn_xyz(5, 0, 7));
    limn_document_destroy(document);
}

static void parts_that_hold_one_another_are_refused(void **state) {
    (void)state;
    test_write("circle.fbx",
               "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
               "Model: 2, \"Model::A\", \"Null\" {\n}\nModel: 3, \"Model::B\", \"Null\" {\n}\n}\n"
               "Connections: {\nC: \"OO\",2,0\nC: \"OO\",3,2\nC: \"OO\",2,3\n}\n");
    test_assert_contains(test_load_error("objects: [{model: circle.fbx}]"), "in a circle");
}

static void a_splines_tangents_are_not_keys(void **state) {
    (void)state;
    static const float data[] = {1, 0, 0, 0, 2, 0, 0, 0, 3, /* positions */
                                 0, 1, 2,                   /* times */
                                 9, 9, 9, 0, 0, 0, 0, 1, 0, /* tangent, value, tangent */
                                 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 2, 0, 9, 9, 9};
    test_write_bytes("spline.bin", data, sizeof data);
    test_write("spline.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
               "\"nodes\": [{\"mesh\": 0}],"
               "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
               "\"animations\": [{\"samplers\": [{\"input\": 1, \"output\": 2,"
               " \"interpolation\": \"CUBICSPLINE\"}], \"channels\": [{\"sampler\": 0,"
               " \"target\": {\"node\": 0, \"path\": \"translation\"}}]}],"
               "\"buffers\": [{\"uri\": \"spline.bin\", \"byteLength\": 156}],"
               "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 156}], \"accessors\": ["
               "{\"bufferView\": 0, \"count\": 3, \"type\": \"VEC3\", \"componentType\": 5126},"
               "{\"bufferView\": 0, \"byteOffset\": 36, \"count\": 3, \"type\": \"SCALAR\","
               " \"componentType\": 5126},"
               "{\"bufferView\": 0, \"byteOffset\": 48, \"count\": 9, \"type\": \"VEC3\","
               " \"componentType\": 5126}]}");
    limn_document *document = test_load("objects: [{model: spline.gltf}]");
    for (int i = 0; i < 8; i++)
        assert_corner(document, 0, i / 4.0, limn_xyz(1, i / 4.0F, 0));
    limn_document_destroy(document);
}

/* A comb with three teeth and a square hole, as one face, from each of its corners in turn. */
static void a_concave_face_covers_just_itself(void **state) {
    (void)state;
    static const int comb[][2] = {{0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1},
                                  {0, 0}, {5, 0}, {5, 6}, {4, 6}, {4, 3}, {3, 3},
                                  {3, 6}, {2, 6}, {2, 3}, {1, 3}, {1, 6}, {0, 6}};
    for (size_t first = 0; first < LIMN_COUNT(comb); first++) {
        const char *corners = "", *face = "f";
        for (size_t i = 0; i < LIMN_COUNT(comb); i++) {
            const int *at = comb[(first + i) % LIMN_COUNT(comb)];
            corners = test_format("%sv %d 0 %d\n", corners, at[0], at[1]);
            face = test_format("%s %zu", face, i + 1);
        }
        limn_document *document =
            test_load_input(test_write("comb.obj", test_format("%s%s\n", corners, face)), NULL);
        const limn_mesh_data *mesh = &document->scene->objects[0]->mesh->data;
        float area = 0;
        for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
            const vec3s a = limn_v3(mesh->positions + 3 * at[0]);
            const vec3s normal =
                glms_vec3_cross(glms_vec3_sub(limn_v3(mesh->positions + 3 * at[1]), a),
                                glms_vec3_sub(limn_v3(mesh->positions + 3 * at[2]), a));
            assert_true(normal.y <= 0);
            area -= normal.y / 2;
        }
        assert_float_equal(area, 5 * 6 - 2 * 3 - 1, 1e-4);
        limn_document_destroy(document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_skin_is_bound_as_the_file_says),
                                       cmocka_unit_test(a_door_turns_about_its_pivot),
                                       cmocka_unit_test(a_concave_face_covers_just_itself),
                                       cmocka_unit_test(parts_that_hold_one_another_are_refused),
                                       cmocka_unit_test(a_splines_tangents_are_not_keys)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
