/* The shapes of plain geometry. */
#include "scene/shapes/builder.h"

/* One face of a box, or one end of a cylinder. */
typedef struct part {
    const limn_shape *shape;
    int which;
} part;

static limn_vertex quad_at(const void *user, vec2s at) {
    const float *size = ((const limn_shape *)user)->size;
    return (limn_vertex){.position = {{(at.x - 0.5F) * size[0], (0.5F - at.y) * size[1], 0}},
                         .normal = {{0, 0, 1}},
                         .uv = at};
}

void limn_build_quad(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    limn_builder_grid(builder, shape->segments, shape->segments, quad_at, shape);
}

static limn_vertex plane_at(const void *user, vec2s at) {
    const vec3s upright = quad_at(user, at).position;
    return (limn_vertex){.position = {{upright.x, 0, -upright.y}}, .normal = {{0, 1, 0}}, .uv = at};
}

void limn_build_plane(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    limn_builder_grid(builder, shape->segments, shape->segments, plane_at, shape);
}

/* The one triangle that uses a vertex at a pole or a tip lies to one side of it. */
static vec2s centre_at_poles(vec2s at, int segments) {
    at.x += ((at.y == 0) - (at.y == 1)) * -0.5F / segments;
    return at;
}

static limn_vertex sphere_at(const void *user, vec2s at) {
    const limn_shape *shape = user;
    const float angle = at.y * GLM_PIf;
    vec3s normal = glms_vec3_scale(limn_around(at.x), at.y < 1 ? sinf(angle) : 0);
    normal.y = cosf(angle);
    vec2s uv = centre_at_poles(at, shape->segments);
    return (limn_vertex){
        .position = glms_vec3_scale(normal, shape->radius), .normal = normal, .uv = uv};
}

void limn_build_sphere(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    limn_builder_grid(builder, shape->segments, shape->rings, sphere_at, shape);
}

static limn_vertex box_at(const void *user, vec2s at) {
    const part *face = user;
    const vec3s half = glms_vec3_scale(limn_v3(face->shape->size), 0.5F);
    return (limn_vertex){.position = glms_vec3_mul(limn_cube_point(face->which, at), half),
                         .normal = limn_cube_point(face->which, (vec2s){{0.5F, 0.5F}}),
                         .uv = at};
}

void limn_build_box(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    limn_builder_expect(builder, 6, shape->segments, shape->segments);
    for (int face = 0; face < 6; face++)
        limn_builder_grid(builder, shape->segments, shape->segments, box_at, &(part){shape, face});
}

/* The seam is at the back. */
static vec3s round_from_back(float turn) {
    const vec3s way = limn_around(turn);
    return limn_xyz(-way.z, 0, way.x);
}

static limn_vertex wall_at(const void *user, vec2s at) {
    const limn_shape *shape = user;
    const bool cone = shape->kind == LIMN_SHAPE_CONE;
    limn_vertex vertex = {.uv = at};
    if (cone && at.y == 0)
        vertex.uv = centre_at_poles(at, shape->segments);
    const vec3s out = round_from_back(vertex.uv.x);
    vertex.position = glms_vec3_scale(out, shape->radius * (cone ? at.y : 1));
    vertex.position.y = (0.5F - at.y) * shape->height;
    vertex.normal = limn_xyz(out.x, cone ? shape->radius / shape->height : 0, out.z);
    return vertex;
}

/* `which` is 1 for the top and -1 for the bottom. */
static limn_vertex cap_at(const void *user, vec2s at) {
    const part *cap = user;
    const vec3s out = glms_vec3_scale(round_from_back(at.x), cap->which > 0 ? at.y : 1 - at.y);
    const float radius = cap->shape->radius;
    return (limn_vertex){
        .position = {{out.x * radius, cap->which * cap->shape->height / 2, out.z * radius}},
        .normal = {{0, cap->which, 0}},
        .uv = {{0.5F + out.x / 2, 0.5F + cap->which * out.z / 2}}};
}

void limn_build_cylinder(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    limn_builder_grid(builder, shape->segments, shape->rings, wall_at, shape);
    if (shape->open)
        return;
    limn_builder_grid(builder, shape->segments, 1, cap_at, &(part){shape, -1});
    if (shape->kind != LIMN_SHAPE_CONE)
        limn_builder_grid(builder, shape->segments, 1, cap_at, &(part){shape, 1});
}

static limn_vertex torus_at(const void *user, vec2s at) {
    const limn_shape *shape = user;
    const vec3s out = round_from_back(at.x), tube = limn_around(at.y);
    const vec3s normal = limn_xyz(out.x * tube.x, tube.z, out.z * tube.x);
    return (limn_vertex){
        .position = limn_step(glms_vec3_scale(out, shape->radius), normal, shape->width / 2),
        .normal = normal,
        .uv = at};
}

void limn_build_torus(limn_builder *builder) {
    const limn_shape *shape = builder->shape;
    limn_builder_grid(builder, shape->segments, shape->rings, torus_at, shape);
}
