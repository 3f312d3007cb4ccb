/* Steady flow of a liquid round obstacles: it neither piles up, nor swirls, nor enters them. */
#ifndef LIMN_CLI_POTENTIAL_H
#define LIMN_CLI_POTENTIAL_H

#include <stdbool.h>

typedef enum flow_edges {
    EDGES_OPEN,  /* water enters and leaves by any edge */
    EDGES_WALLS, /* the two that the current runs most nearly along are closed */
    EDGES_TILE   /* opposite edges join */
} flow_edges;

typedef struct flow_problem {
    int width, height;
    const float *open; /* for each cell, from 0 in an obstacle to 1 in open water */
    float current[2];  /* the velocity with no obstacles */
    flow_edges edges;
} flow_problem;

/* Fills in two numbers for each cell. False if memory runs out. */
bool solve_flow(const flow_problem *problem, float *velocities);

#endif
