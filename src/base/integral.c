#include "base/integral.h"

#include <stdlib.h>

#include "base/math.h"
#include "base/memory.h"
#include "base/search.h"
#include "base/track.h"

enum { MOST_REPEATED_KEYS = 16384, MOST_PIECES = 1 << 17, MOST_HALVINGS = 24 };

/* How far a cubic may miss the rate, as a share of its size between two keys. */
static const double tolerance = 1e-5;

typedef struct limn_integral_piece {
    double start, span;
    double before;  /* the turns of all earlier pieces */
    double rate[4]; /* as Legendre's coefficients, so the first is its mean */
} piece;

static double rate_at(const limn_rate *rate, const piece *part, double x) {
    const double value = rate->at(rate->user, part->start + part->span * (x + 1) / 2);
    return isfinite(value) ? value : 0;
}

static double legendre(int degree, double x) {
    const double values[] = {1, x, (3 * x * x - 1) / 2, (5 * x * x - 3) * x / 2};
    return values[degree];
}

/* Fits a cubic at Gauss's four points, and returns the most that it misses the rate by. */
static double fit_cubic(const limn_rate *rate, piece *part, double *size) {
    static const double points[] = {0.3399810435848563, 0.8611363115940526},
                        weights[] = {0.6521451548625461, 0.3478548451374539},
                        checks[] = {-0.99999, 0, 0.99999};
    for (int i = 0; i < 4; i++) {
        const double x = i % 2 ? points[i / 2] : -points[i / 2], value = rate_at(rate, part, x);
        *size = fmax(*size, fabs(value));
        for (int degree = 0; degree < 4; degree++)
            part->rate[degree] += (degree + 0.5) * weights[i / 2] * value * legendre(degree, x);
    }
    double worst = 0;
    for (size_t i = 0; i < LIMN_COUNT(checks); i++) {
        double miss = rate_at(rate, part, checks[i]);
        for (int degree = 0; degree < 4; degree++)
            miss -= part->rate[degree] * legendre(degree, checks[i]);
        worst = fmax(worst, fabs(miss));
    }
    return worst;
}

static void add_pieces(limn_integral *integral, const limn_rate *rate, double from, double to,
                       double size, int halvings) {
    piece part = {from, .span = to - from};
    const double miss = fit_cubic(rate, &part, &size);
    const bool may_halve =
        halvings < MOST_HALVINGS && integral->count < MOST_PIECES && part.span > 1e-10 * fabs(to);
    if (may_halve && miss > tolerance * size) {
        add_pieces(integral, rate, from, from + part.span / 2, size, halvings + 1);
        add_pieces(integral, rate, from + part.span / 2, to, size, halvings + 1);
        return;
    }
    (void)LIMN_PUSH(integral->pieces, integral->count, integral->capacity, part, NULL);
}

/* In the scene's seconds; 0 if it does not repeat. */
static double period_of(const limn_track *track, double loop) {
    return track->period / limn_track_pace(track, loop);
}

/* The times within a span at which the rate may jump or turn a corner. */
typedef struct corners {
    double from, to;
    size_t count, capacity;
    double *times;
} corners;

static void add_corner(corners *list, double time) {
    if (time >= list->from && time <= list->to)
        (void)LIMN_PUSH(list->times, list->count, list->capacity, time, NULL);
}

static void add_corners(corners *list, const limn_track *track, double loop) {
    const double period = period_of(track, loop), pace = limn_track_pace(track, loop);
    const double first_lap = period > 0 ? floor(list->from / period) : 0;
    const double laps = period > 0 ? (list->to - list->from) / period + 1 : 0;
    for (size_t lap = 0; (double)lap <= laps; lap++) {
        const double start = (first_lap + (double)lap) * period;
        add_corner(list, start);
        for (size_t i = 0; i < track->key_count; i++) {
            const double time = track->keys[i].time / pace;
            if (period == 0 || (time > 0 && time < period))
                add_corner(list, start + time);
        }
    }
}

static int by_time(const void *a, const void *b) {
    const double *left = a, *right = b;
    return (*left > *right) - (*left < *right);
}

/* Fills in each piece's `before`, and returns the turns of them all. */
static double add_up(limn_integral *integral) {
    double sum = 0;
    for (size_t i = 0; i < integral->count; i++) {
        integral->pieces[i].before = sum;
        sum += integral->pieces[i].span * integral->pieces[i].rate[0];
    }
    return sum;
}

/* Makes the pieces of a span, and returns its turns. */
static double cover(limn_integral *integral, const limn_rate *rate, double from, double to) {
    corners list = {from, .to = to};
    add_corner(&list, from);
    add_corner(&list, to);
    for (size_t i = 0; i < rate->track_count; i++)
        add_corners(&list, rate->tracks[i], rate->loop);
    if (list.count > 0)
        qsort(list.times, list.count, sizeof *list.times, by_time);
    integral->count = 0;
    for (size_t i = 1; i < list.count; i++)
        if (list.times[i] > list.times[i - 1])
            add_pieces(integral, rate, list.times[i - 1], list.times[i], 0, 0);
    free(list.times);
    return add_up(integral);
}

/* The turns from the start of the first piece. */
static double read_pieces(const limn_integral *integral, double time) {
    if (integral->count == 0)
        return 0;
    const piece *part = integral->pieces;
    part += limn_last_before(&part->start, sizeof *part, integral->count, time);
    const double x = fmin(fmax(2 * (time - part->start) / part->span - 1, -1), 1), *c = part->rate;
    const double curve = (x * x - 1) * (c[1] / 2 + c[2] * x / 2 + c[3] * (5 * x * x - 1) / 8);
    return part->before + part->span / 2 * (c[0] * (x + 1) + curve);
}

/* Beyond the pieces, the lap at the nearer end repeats. */
static double read_laps(const limn_integral *integral, double time) {
    if (time >= integral->first && time <= integral->last)
        return read_pieces(integral, time);
    const double lap = integral->lap;
    const double start = time < integral->first ? integral->first - lap : integral->last;
    const double laps = floor((time - start) / lap);
    return read_pieces(integral, time - laps * lap) +
           laps * (read_pieces(integral, start + lap) - read_pieces(integral, start));
}

/* Bends the rate so that the pieces make whole turns. What stands still goes on doing so. A rate
 * that runs mostly one way makes at least one turn; one that swings to and fro may make none. */
static void close_block(limn_integral *integral, double turns) {
    double travel = 0;
    for (size_t i = 0; i < integral->count; i++)
        travel += integral->pieces[i].span * fabs(integral->pieces[i].rate[0]);
    const bool one_way = fabs(turns) > travel / 2;
    const double whole = one_way ? limn_loop_rate(turns, 1) : round(turns);
    for (size_t i = 0; travel > 0 && i < integral->count; i++) {
        double *rate = integral->pieces[i].rate;
        const double gain =
            one_way ? whole / turns : 1 + copysign(1, rate[0]) * (whole - turns) / travel;
        for (int degree = 0; degree < 4; degree++)
            rate[degree] *= gain;
    }
    add_up(integral);
    integral->fitted = whole / integral->block;
    integral->asked = fabs(turns) > 1e-4 ? turns / integral->block : 0;
}

/* Blocks of whole turns join up without a sum over those before. Outside a loop the first block is
 * left exact, and the later ones start where it ends. */
static void enter_block(limn_integral *integral, const limn_rate *rate, double index) {
    const double block = integral->block,
                 turns = cover(integral, rate, index * block, (index + 1) * block);
    integral->block_index = index;
    if (rate->loop > 0 || index != 0)
        close_block(integral, turns);
    else
        integral->origin = turns;
}

/* The least time that holds both a whole number of times; infinite if that is over `longest`. */
static double common_period(double a, double b, double longest) {
    const double longer = fmax(a, b), shorter = fmin(a, b);
    for (int count = 1; count * longer <= longest; count++) {
        const double times = count * longer / shorter;
        if (fabs(times - round(times)) <= 1e-12 * times)
            return count * longer;
    }
    return INFINITY;
}

/* Covers all of time if the tracks come round together soon enough, and otherwise one block. */
static void lay_out(limn_integral *integral, const limn_rate *rate) {
    double first = INFINITY, last = -INFINITY, keys_a_second = 0, most_keys = MOST_REPEATED_KEYS;
    for (size_t i = 0; i < rate->track_count; i++) {
        const limn_track *track = rate->tracks[i];
        if (track->period > 0) {
            keys_a_second += (double)track->key_count / period_of(track, rate->loop);
            most_keys += 4 * (double)track->key_count;
        } else {
            first = fmin(first, track->keys[0].time);
            last = fmax(last, track->keys[track->key_count - 1].time);
        }
    }
    const double longest = keys_a_second > 0 ? most_keys / keys_a_second : DBL_MAX;
    double lap = 0;
    for (size_t i = 0; i < rate->track_count; i++) {
        const double period = period_of(rate->tracks[i], rate->loop);
        if (period > 0)
            lap = lap > 0 ? common_period(lap, period, longest) : period;
    }
    integral->first = first <= last ? first : 0;
    integral->last = first <= last ? last : 0;
    integral->lap = lap > 0 ? lap : 1;
    integral->block = integral->origin = 0;
    const double from = integral->first - integral->lap, to = integral->last + integral->lap;
    if (rate->loop > 0 || to - from > longest) {
        /* Outside a loop blocks are shorter, since a clip waits for each as it enters it. */
        const double blocks_a_loop = fmax(ceil(rate->loop / longest), 1);
        integral->block = rate->loop > 0 ? rate->loop / blocks_a_loop : longest / 4;
        enter_block(integral, rate, 0);
        return;
    }
    cover(integral, rate, from, to);
    integral->origin = -read_laps(integral, 0);
}

double limn_integral_at(limn_integral *integral, const limn_rate *rate, double time) {
    if (integral->count == 0)
        lay_out(integral, rate);
    if (integral->block == 0)
        return integral->origin + read_laps(integral, time);
    const double index = floor(time / integral->block);
    if (!isfinite(index))
        return 0;
    if (index != integral->block_index)
        enter_block(integral, rate, index);
    return (index > 0 ? integral->origin : 0) + read_pieces(integral, time);
}

void limn_integral_clear(limn_integral *integral) {
    integral->count = 0;
}

void limn_integral_destroy(limn_integral *integral) {
    if (integral)
        free(integral->pieces);
    free(integral);
}
