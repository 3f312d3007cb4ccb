/* Cuts a mesh's polygons into triangles. Each version of Assimp cuts concave ones differently, and
 * covers their notches, drops them or is very slow. */
#include <stdlib.h>

#include "import/model/model.h"

/* A corner of a polygon, laid flat so that the polygon runs anticlockwise. */
typedef struct corner {
    double x, y;
    uint32_t vertex;
    struct corner *before, *after; /* NULL once it is cut off */
} corner;

typedef struct polygon {
    size_t count;
    corner *ring;
    const corner **by_x;
} polygon;

static int compare_x(const void *a, const void *b) {
    const double left = (*(const corner *const *)a)->x, right = (*(const corner *const *)b)->x;
    return (left > right) - (left < right);
}

static void lay_flat(const struct aiMesh *mesh, const struct aiFace *face, polygon *flat) {
    const size_t count = flat->count = face->mNumIndices;
    corner *ring = flat->ring;
    const vec3s origin = limn_v3(&mesh->mVertices[face->mIndices[0]].x);
    vec3s normal = glms_vec3_zero(), last = glms_vec3_zero();
    for (size_t i = 1; i < count; i++) {
        const vec3s at = glms_vec3_sub(limn_v3(&mesh->mVertices[face->mIndices[i]].x), origin);
        normal = glms_vec3_add(normal, glms_vec3_cross(last, at));
        last = at;
    }
    int up = 0;
    for (int axis = 1; axis < 3; axis++)
        up = fabsf(normal.raw[axis]) > fabsf(normal.raw[up]) ? axis : up;
    for (size_t i = 0; i < count; i++) {
        const vec3s at = limn_v3(&mesh->mVertices[face->mIndices[i]].x);
        ring[i] =
            (corner){at.raw[(up + 1) % 3], copysignf(1, normal.raw[up]) * at.raw[(up + 2) % 3],
                     face->mIndices[i], &ring[(i + count - 1) % count], &ring[(i + 1) % count]};
        flat->by_x[i] = &ring[i];
    }
    qsort(flat->by_x, count, sizeof *flat->by_x, compare_x);
}

/* The rank of the first corner that is not to the left of `x`. */
static size_t find_x(const polygon *flat, double x) {
    size_t low = 0, high = flat->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (flat->by_x[middle]->x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double turn(const corner *a, const corner *b, const corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const corner *a, const corner *b) {
    return a->x == b->x && a->y == b->y;
}

/* Whether it can be cut off. The two sides of a slit that leads to a hole share their places. */
static bool is_ear(const polygon *flat, const corner *tip) {
    const corner *a = tip->before, *c = tip->after;
    if (coincide(tip, a) || coincide(tip, c) || coincide(a, c))
        return true;
    if (!(turn(a, tip, c) > 0))
        return false;
    const double left = fmin(tip->x, fmin(a->x, c->x)), right = fmax(tip->x, fmax(a->x, c->x));
    for (size_t i = find_x(flat, left); i < flat->count && flat->by_x[i]->x <= right; i++) {
        const corner *other = flat->by_x[i];
        if (!other->after || coincide(other, a) || coincide(other, tip) || coincide(other, c))
            continue;
        if (turn(a, tip, other) >= 0 && turn(tip, c, other) >= 0 && turn(c, a, other) >= 0)
            return false;
    }
    return true;
}

/* It passes over a corner after each cut, which keeps triangles small. Once no ear is left, as
 * where a polygon crosses itself, any corner will do. */
static uint32_t *cut_ears(const polygon *flat, uint32_t *out) {
    corner *tip = flat->ring->after;
    for (size_t count = flat->count, misses = 0; count >= 3; tip = tip->after) {
        const bool is_stuck = misses >= count;
        if (count > 3 && !is_stuck && !is_ear(flat, tip)) {
            misses++;
            continue;
        }
        corner *before = tip->before, *after = tip->after;
        *out++ = before->vertex;
        *out++ = tip->vertex;
        *out++ = after->vertex;
        before->after = after;
        after->before = before;
        tip->before = tip->after = NULL;
        tip = after;
        misses = is_stuck ? misses : 0;
        count--;
    }
    return out;
}

uint32_t *limn_model_triangles(const struct aiMesh *mesh, limn_arena *arena, size_t *index_count) {
    size_t most = 0;
    *index_count = 0;
    for (size_t i = 0; i < mesh->mNumFaces; i++) {
        const size_t count = mesh->mFaces[i].mNumIndices;
        *index_count += count >= 3 ? 3 * (count - 2) : 0;
        most = count > most ? count : most;
    }
    uint32_t *indices = limn_arena_alloc(arena, *index_count, sizeof *indices), *out = indices;
    polygon flat = {.ring = limn_arena_alloc(arena, most, sizeof *flat.ring),
                    .by_x = limn_arena_alloc(arena, most, sizeof *flat.by_x)};
    if (!indices || !flat.ring || !flat.by_x)
        return NULL;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices == 3) {
            memcpy(out, face->mIndices, 3 * sizeof *out);
            out += 3;
        } else if (face->mNumIndices > 3) {
            lay_flat(mesh, face, &flat);
            out = cut_ears(&flat, out);
        }
    }
    return indices;
}
