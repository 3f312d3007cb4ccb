/* What limn_phase, limn_cycle and limn_cycles read: the turns that a rate has made. */
#ifndef LIMN_MATERIAL_CLOCK_H
#define LIMN_MATERIAL_CLOCK_H

#include "base/integral.h"
#include "effect/builtins.h"

/* The components of a clock's slot. */
enum { LIMN_CLOCK_PHASE, LIMN_CLOCK_CYCLE, LIMN_CLOCK_CYCLES, LIMN_CLOCK_ASKED };

/* Starts zeroed. It remembers its last reading, so that a rate which a game changes by hand carries
 * on from where the old one had got to. */
typedef struct limn_clock {
    double rate; /* once it is fitted to the loop; the mean, if it follows keys */
    double time, turns;
    double offset;           /* in turns */
    uint64_t source;         /* a hash of what the rate was made from; 0 before the first reading */
    limn_integral *integral; /* for a rate that follows keys */
} limn_clock;

/* For the steady rate that the slot holds as LIMN_CLOCK_ASKED. */
void limn_clock_read(limn_clock *clock, double time, double loop, limn_value *slot);
/* `source` must differ whenever the rate is another function of time. */
void limn_clock_read_keyed(limn_clock *clock, const limn_rate *rate, uint64_t source, double time,
                           limn_value *slot);
/* Forgets every earlier reading, and frees what it holds. */
void limn_clock_reset(limn_clock *clock);

#endif
