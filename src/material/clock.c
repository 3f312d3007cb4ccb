#include "material/clock.h"

#include "base/math.h"
#include "base/memory.h"

/* limn_cycle wraps here outside a loop: a float counts this far exactly, with bits to spare. */
static const double cycle_wrap = 65536;

static void show(limn_clock *clock, double time, double turns, double loop, limn_value *slot) {
    clock->time = time;
    clock->turns = turns + clock->offset;
    const double cycles = loop > 0 ? fmax(1, round(fabs(clock->rate) * loop)) : cycle_wrap;
    slot->v[LIMN_CLOCK_PHASE] = clock->turns - floor(clock->turns);
    slot->v[LIMN_CLOCK_CYCLE] = limn_loop_time(floor(clock->turns), cycles);
    slot->v[LIMN_CLOCK_CYCLES] = cycles;
}

void limn_clock_read(limn_clock *clock, double time, double loop, limn_value *slot) {
    enum { STEADY = 1 };
    const double asked = slot->v[LIMN_CLOCK_ASKED];
    const double rate = isfinite(asked) ? limn_loop_rate(asked, loop) : 0;
    if (clock->source && (clock->source != STEADY || rate != clock->rate))
        clock->offset = clock->turns - rate * clock->time;
    clock->source = STEADY;
    clock->rate = rate;
    time = limn_loop_time(time, loop);
    show(clock, time, rate * time, loop, slot);
}

void limn_clock_read_keyed(limn_clock *clock, const limn_rate *rate, uint64_t source, double time,
                           limn_value *slot) {
    if (!clock->integral)
        clock->integral = limn_alloc(1, sizeof *clock->integral, NULL);
    limn_integral *integral = clock->integral;
    if (!integral)
        return;
    if (source != clock->source) {
        limn_integral_clear(integral);
        const double then = limn_loop_time(clock->time, rate->loop);
        clock->offset = clock->source ? clock->turns - limn_integral_at(integral, rate, then) : 0;
        clock->source = source;
    }
    time = limn_loop_time(time, rate->loop);
    const double turns = limn_integral_at(integral, rate, time);
    clock->rate = integral->fitted;
    slot->v[LIMN_CLOCK_ASKED] = integral->asked;
    show(clock, time, turns, rate->loop, slot);
}

void limn_clock_reset(limn_clock *clock) {
    limn_integral_destroy(clock->integral);
    *clock = (limn_clock){0};
}
