#include "base/track.h"

#include <stdlib.h>

#include "base/counted.h"
#include "base/error.h"
#include "base/math.h"
#include "base/memory.h"
#include "base/search.h"

static bool check_keys(const limn_key *keys, size_t count, limn_error *error) {
    if (!keys || count == 0)
        return limn_fail(error, "a track needs at least one key");
    for (size_t i = 0; i < count; i++) {
        const float *value = keys[i].value;
        if (!isfinite(keys[i].time + value[0] + value[1] + value[2] + value[3]))
            return limn_fail(error, "key %zu holds a number that is not finite", i + 1);
        if (i > 0 && keys[i].time < keys[i - 1].time)
            return limn_fail(error, "key %zu is earlier than the key before it", i + 1);
    }
    return true;
}

limn_track *limn_track_create(const limn_key *keys, size_t count, limn_easing easing, double period,
                              limn_error *error) {
    if (!check_keys(keys, count, error))
        return NULL;
    if (!isfinite(period) || period < 0) {
        limn_fail(error, "a track's period must be 0 or more");
        return NULL;
    }
    limn_track *track = limn_alloc_counted(sizeof *track + count * sizeof *keys, error);
    if (track)
        *track = (limn_track){easing, period, count, memcpy(track + 1, keys, count * sizeof *keys)};
    return track;
}

limn_track *limn_track_retain(limn_track *track) {
    return limn_retain(track);
}

void limn_track_release(limn_track *track) {
    if (limn_release(track))
        limn_free_counted(track);
}

double limn_track_pace(const limn_track *track, double loop) {
    if (track->period <= 0 || loop <= 0)
        return 1;
    return limn_loop_rate(1 / track->period, loop) * track->period;
}

double limn_track_clock(const limn_track *track, double time, double loop) {
    return limn_loop_time(limn_loop_time(time, loop) * limn_track_pace(track, loop), track->period);
}

size_t limn_track_key_before(const limn_track *track, double clock) {
    return limn_last_before(&track->keys->time, sizeof *track->keys, track->key_count, clock);
}

static bool same_value(const limn_key *a, const limn_key *b) {
    return a->value[0] == b->value[0] && a->value[1] == b->value[1] && a->value[2] == b->value[2] &&
           a->value[3] == b->value[3];
}

/* The spline's change a second at a key. It stands still beside a repeated value, so that a pause
 * does not drift, and a track that ends where it began has no corner there. */
static vec4s slope_at(const limn_track *track, size_t index) {
    const limn_key *keys = track->keys, *key = &keys[index];
    const size_t last = track->key_count - 1;
    const bool closed = track->period > 0 && same_value(&keys[0], &keys[last]);
    const double lap = keys[last].time - keys[0].time;
    const limn_key *before = index > 0 ? key - 1 : closed ? &keys[last - 1] : key;
    const limn_key *after = index < last ? key + 1 : closed ? &keys[1] : key;
    const double span = after->time - before->time + (closed && index % last == 0 ? lap : 0);
    vec4s slope = {{0, 0, 0, 0}};
    if (span <= 0 || (before != key && same_value(before, key)) ||
        (after != key && same_value(after, key)))
        return slope;
    for (int i = 0; i < 4; i++)
        slope.raw[i] = (after->value[i] - before->value[i]) / span;
    return slope;
}

static void follow_spline(const limn_track *track, size_t index, float t, limn_vec4 value) {
    const limn_key *from = &track->keys[index], *to = from + 1;
    const vec4s leave = slope_at(track, index), arrive = slope_at(track, index + 1);
    const float span = to->time - from->time, rest = 1 - t;
    for (int i = 0; i < 4; i++)
        value[i] = glm_lerp(from->value[i], to->value[i], t * t * (3 - 2 * t)) +
                   span * t * rest * (rest * leave.raw[i] - t * arrive.raw[i]);
}

/* The short way round, at a steady speed. */
static void turn_between(const float *from, const float *to, float t, limn_vec4 value) {
    const float cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    float a = 1 - t, b = t;
    if (fabsf(cosine) < 0.9995F) {
        const float angle = acosf(fabsf(cosine));
        a = sinf(a * angle);
        b = sinf(b * angle);
    }
    for (int i = 0; i < 4; i++)
        value[i] = a * from[i] + copysignf(b, cosine) * to[i];
    glm_quat_normalize(value);
}

void limn_track_value(const limn_track *track, double clock, limn_vec4 value) {
    const size_t index = limn_track_key_before(track, clock);
    const limn_key *from = &track->keys[index], *to = from + 1;
    if (index + 1 == track->key_count || !(clock > from->time) || track->easing == LIMN_EASE_STEP) {
        memcpy(value, from->value, sizeof from->value);
        return;
    }
    const float t = (clock - from->time) / (to->time - from->time);
    if (track->easing == LIMN_EASE_SMOOTH)
        follow_spline(track, index, t, value);
    else if (track->easing == LIMN_EASE_ROTATION)
        turn_between(from->value, to->value, t, value);
    else
        for (int i = 0; i < 4; i++)
            value[i] = glm_lerp(from->value[i], to->value[i], t);
}

void limn_track_sample(const limn_track *track, double time, double loop, limn_vec4 value) {
    limn_track_value(track, limn_track_clock(track, time, loop), value);
}

float limn_track_peak(const limn_track *track) {
    float peak = 0;
    for (size_t i = 0; i < track->key_count; i++)
        if (fabsf(track->keys[i].value[0]) > fabsf(peak))
            peak = track->keys[i].value[0];
    return peak;
}
