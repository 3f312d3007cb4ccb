/* Steady flow of a liquid round obstacles: it neither piles up, nor swirls, nor enters them. */
#ifndef LIMN_CLI_POTENTIAL_H
#define LIMN_CLI_POTENTIAL_H

#include <stdbool.h>

typedef struct flow_problem {
    int width, height;
    const float *open; /* for each cell, from 0 in an obstacle to 1 in open water */
    float current[2];  /* the velocity with no obstacles */
    bool tile;         /* opposite edges join; otherwise water enters and leaves by any edge */
} flow_problem;

/* Fills in two numbers for each cell. False if memory runs out. */
bool solve_flow(const flow_problem *problem, float *velocities);

#endif
