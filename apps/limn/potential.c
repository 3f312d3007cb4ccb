/* The velocity is the current plus the gradient of a potential, chosen so that what enters each
 * cell leaves it. That is a Poisson equation, solved by conjugate gradients with a multigrid cycle
 * as the preconditioner, so that the work grows only with the number of cells. */
#include "potential.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LEVELS 16
#define MAX_ITERATIONS 400
#define TOLERANCE 2e-5 /* of the first error's size, in energy */

/* Neighbours always wrap round; without tiling, the faces across the edges are closed. */
typedef struct grid {
    int width, height;
    size_t count;
    float *east, *south; /* how freely water crosses a cell's right and lower faces */
    float *outside;      /* the same, to beyond the picture, where the potential is 0 */
    float *inverse;      /* of the sum of a cell's faces; 0 if it has none */
    float *source, *solution;
} grid;

typedef struct neighbours {
    size_t self, west, east, north, south;
} neighbours;

static inline neighbours around(const grid *g, int x, int y) {
    const size_t width = (size_t)g->width, row = y * width, self = row + x;
    return (neighbours){self, x > 0 ? self - 1 : row + width - 1, x + 1 < g->width ? self + 1 : row,
                        y > 0 ? self - width : g->count - width + x,
                        y + 1 < g->height ? self + width : (size_t)x};
}

/* What a potential pushes into a cell. */
static inline float inflow(const grid *g, const float *potential, neighbours n) {
    const float here = potential[n.self];
    return g->east[n.self] * (here - potential[n.east]) +
           g->south[n.self] * (here - potential[n.south]) + g->outside[n.self] * here +
           g->south[n.north] * (here - potential[n.north]) +
           g->east[n.west] * (here - potential[n.west]);
}

static bool create_grid(grid *g, int width, int height) {
    const size_t count = (size_t)width * height;
    float *memory = calloc(count, 6 * sizeof *memory);
    if (memory)
        *g = (grid){width,
                    height,
                    count,
                    memory,
                    memory + count,
                    memory + 2 * count,
                    memory + 3 * count,
                    memory + 4 * count,
                    memory + 5 * count};
    return memory != NULL;
}

static void invert_faces(grid *g) {
    for (int y = 0; y < g->height; y++)
        for (int x = 0; x < g->width; x++) {
            const neighbours n = around(g, x, y);
            const float sum = g->east[n.self] + g->east[n.west] + g->south[n.self] +
                              g->south[n.north] + g->outside[n.self];
            g->inverse[n.self] = sum > 0 ? 1 / sum : 0;
        }
}

/* How freely water crosses a cell's faces to the outside: west, east, north, south. */
static void outer_faces(const flow_problem *problem, int x, int y, float faces[4]) {
    const float open =
        problem->edges == EDGES_TILE ? 0 : problem->open[(size_t)y * problem->width + x];
    const bool walls = problem->edges == EDGES_WALLS;
    const bool along_x = fabsf(problem->current[0]) >= fabsf(problem->current[1]);
    const float sides = walls && !along_x ? 0 : open, ends = walls && along_x ? 0 : open;
    faces[0] = x == 0 ? sides : 0;
    faces[1] = x == problem->width - 1 ? sides : 0;
    faces[2] = y == 0 ? ends : 0;
    faces[3] = y == problem->height - 1 ? ends : 0;
}

static void set_faces(grid *g, const flow_problem *problem) {
    const float *open = problem->open;
    for (int y = 0; y < g->height; y++)
        for (int x = 0; x < g->width; x++) {
            const neighbours n = around(g, x, y);
            float outer[4];
            outer_faces(problem, x, y, outer);
            g->outside[n.self] = outer[0] + outer[1] + outer[2] + outer[3];
            if (problem->edges == EDGES_TILE || x + 1 < g->width)
                g->east[n.self] = fminf(open[n.self], open[n.east]);
            if (problem->edges == EDGES_TILE || y + 1 < g->height)
                g->south[n.self] = fminf(open[n.self], open[n.south]);
        }
}

/* The flow along +x through a cell's west and east faces, then along +y through north and south. */
static void face_flows(const grid *g, const flow_problem *problem, const float *potential, int x,
                       int y, float flows[4]) {
    const neighbours n = around(g, x, y);
    const float here = potential[n.self], u = problem->current[0], v = problem->current[1];
    outer_faces(problem, x, y, flows);
    flows[0] = flows[0] * (u + here) + g->east[n.west] * (u + here - potential[n.west]);
    flows[1] = flows[1] * (u - here) + g->east[n.self] * (u + potential[n.east] - here);
    flows[2] = flows[2] * (v + here) + g->south[n.north] * (v + here - potential[n.north]);
    flows[3] = flows[3] * (v - here) + g->south[n.self] * (v + potential[n.south] - here);
}

static size_t parent_of(const grid *coarse, int x, int y) {
    return (size_t)(y / 2) * coarse->width + x / 2;
}

/* A coarse face is two fine ones side by side, across twice the distance. */
static void coarsen(const grid *fine, grid *coarse) {
    for (int y = 0; y < fine->height; y++)
        for (int x = 0; x < fine->width; x++) {
            const size_t self = (size_t)y * fine->width + x, parent = parent_of(coarse, x, y);
            coarse->outside[parent] += fine->outside[self] / 2;
            if (coarse->width > 1 && (x % 2 == 1 || x + 1 == fine->width))
                coarse->east[parent] += fine->east[self] / 2;
            if (coarse->height > 1 && (y % 2 == 1 || y + 1 == fine->height))
                coarse->south[parent] += fine->south[self] / 2;
        }
}

/* Gauss-Seidel over one colour of a chequerboard, then the other. Going backwards exactly reverses
 * going forwards, which keeps the cycle symmetric, as conjugate gradients needs. */
static void relax(grid *g, bool backwards) {
    for (int pass = 0; pass < 2; pass++)
        for (int row = 0; row < g->height; row++) {
            const int y = backwards ? g->height - 1 - row : row;
            const int first = (y + pass + backwards) % 2, cells = (g->width - first + 1) / 2;
            for (int i = 0; i < cells; i++) {
                const neighbours n = around(g, first + 2 * (backwards ? cells - 1 - i : i), y);
                g->solution[n.self] +=
                    (g->source[n.self] - inflow(g, g->solution, n)) * g->inverse[n.self];
            }
        }
}

/* Roughly solves for the first grid's source. */
static void cycle(grid *g, int levels) {
    memset(g->solution, 0, g->count * sizeof *g->solution);
    relax(g, false);
    if (levels > 1) {
        grid *coarse = g + 1;
        memset(coarse->source, 0, coarse->count * sizeof *coarse->source);
        for (int y = 0; y < g->height; y++)
            for (int x = 0; x < g->width; x++) {
                const neighbours n = around(g, x, y);
                coarse->source[parent_of(coarse, x, y)] +=
                    g->source[n.self] - inflow(g, g->solution, n);
            }
        cycle(coarse, levels - 1);
        for (int y = 0; y < g->height; y++)
            for (int x = 0; x < g->width; x++)
                g->solution[(size_t)y * g->width + x] += coarse->solution[parent_of(coarse, x, y)];
    }
    relax(g, true);
}

static double dot(const float *a, const float *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

/* The first grid's source is the residual throughout. `direction` starts as zeros. */
static void conjugate_gradients(grid *g, int levels, float *potential, float *direction) {
    double first = 0, last = 1;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        cycle(g, levels);
        const double energy = dot(g->source, g->solution, g->count);
        first = iteration == 0 ? energy : first;
        if (!(energy > first * TOLERANCE * TOLERANCE))
            return;
        const float keep = (float)(energy / last);
        for (size_t i = 0; i < g->count; i++)
            direction[i] = g->solution[i] + keep * direction[i];
        last = energy;
        float *pushed = g->solution;
        for (int y = 0; y < g->height; y++)
            for (int x = 0; x < g->width; x++)
                pushed[(size_t)y * g->width + x] = inflow(g, direction, around(g, x, y));
        const double curvature = dot(direction, pushed, g->count);
        if (!(curvature > 0))
            return;
        const float step = (float)(energy / curvature);
        for (size_t i = 0; i < g->count; i++) {
            potential[i] += step * direction[i];
            g->source[i] -= step * pushed[i];
        }
    }
}

static void solve(grid *grids, int levels, const flow_problem *problem, float *potential,
                  float *velocities) {
    float flows[4];
    for (int y = 0; y < grids->height; y++)
        for (int x = 0; x < grids->width; x++) {
            face_flows(grids, problem, potential, x, y, flows);
            grids->source[(size_t)y * grids->width + x] = flows[1] - flows[0] + flows[3] - flows[2];
        }
    memset(velocities, 0, grids->count * sizeof *velocities); /* scratch until they are known */
    conjugate_gradients(grids, levels, potential, velocities);
    for (int y = 0; y < grids->height; y++)
        for (int x = 0; x < grids->width; x++) {
            face_flows(grids, problem, potential, x, y, flows);
            *velocities++ = (flows[0] + flows[1]) / 2;
            *velocities++ = (flows[2] + flows[3]) / 2;
        }
}

bool solve_flow(const flow_problem *problem, float *velocities) {
    grid grids[MAX_LEVELS] = {0};
    int levels = 1;
    bool ok = create_grid(grids, problem->width, problem->height);
    if (ok)
        set_faces(grids, problem);
    for (; ok; levels++) {
        grid *fine = &grids[levels - 1];
        invert_faces(fine);
        if (fine->count <= 4 || levels == MAX_LEVELS)
            break;
        ok = create_grid(fine + 1, (fine->width + 1) / 2, (fine->height + 1) / 2);
        if (ok)
            coarsen(fine, fine + 1);
    }
    float *potential = ok ? calloc(grids->count, sizeof *potential) : NULL;
    ok = potential != NULL;
    if (ok)
        solve(grids, levels, problem, potential, velocities);
    free(potential);
    for (int i = 0; i < MAX_LEVELS; i++)
        free(grids[i].east);
    return ok;
}
