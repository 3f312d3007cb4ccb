/* The turns made by a rate that follows keys. The rate is fitted with cubics between the keys,
 * once, so a reading is a search and a polynomial however late it is. */
#ifndef LIMN_BASE_INTEGRAL_H
#define LIMN_BASE_INTEGRAL_H

#include <limn/base.h>

/* Any function of the values that some tracks have at a time. */
typedef struct limn_rate {
    double (*at)(void *user, double time); /* turns a second */
    void *user;
    const limn_track *const *tracks;
    size_t track_count;
    double loop;
} limn_rate;

/* Starts zeroed. It holds for one rate: clear it when that changes. */
typedef struct limn_integral {
    size_t count, capacity;
    struct limn_integral_piece *pieces;
    /* Before `first` and after `last`, the rate repeats each `lap`. */
    double first, last, lap;
    /* Or else time is cut into blocks this long, and the pieces are those of one. */
    double block, block_index;
    double origin;        /* added to every reading */
    double asked, fitted; /* a block's mean rate, before and after it is brought to whole turns */
} limn_integral;

/* The turns since time 0. A loop holds a whole number of them, and `time` must be within it. */
double limn_integral_at(limn_integral *integral, const limn_rate *rate, double time);
void limn_integral_clear(limn_integral *integral);
void limn_integral_destroy(limn_integral *integral);

#endif
