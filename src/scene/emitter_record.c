/* What a game has done to an emitter by hand, kept for as long as its particles live.
 *
 * A change is spread over the time between two frames. A first one that is seen with no time gone,
 * as in an editor, counts as having always been so. When time goes back, what was later is lost. */
#include "base/math.h"
#include "base/search.h"
#include "scene/emitter.h"

#define NEGLIGIBLE 1e-4 /* scene units, or births */

/* How far a key's values lie from the line between its neighbours. */
typedef double straying(const limn_emitter *emitter, size_t key, double share);

/* A record, with its values. */
typedef struct series {
    limn_record *record;
    void *values;
    size_t size; /* of one key's */
    straying *strays;
} series;

static double share_of(double time, double from, double to) {
    return to > from ? fmin(fmax((time - from) / (to - from), 0), 1) : 1;
}

/* The last key that is no later than a time, or else the first. */
static size_t key_before(const limn_record *record, double time) {
    return limn_last_before(record->times, sizeof *record->times, record->count, time);
}

static void remove_keys(const series *list, size_t first, size_t count) {
    const size_t after = (list->record->count -= count) - first;
    char *values = (char *)list->values + first * list->size;
    double *times = list->record->times + first;
    float *errors = list->record->errors + first;
    memmove(times, times + count, after * sizeof *times);
    memmove(errors, errors + count, after * sizeof *errors);
    memmove(values, values + count * list->size, after * list->size);
}

static double error_without(const limn_emitter *emitter, const series *list, size_t key) {
    const double *times = list->record->times + key;
    const float *errors = list->record->errors + key;
    return glm_max(errors[0], errors[1]) +
           list->strays(emitter, key, share_of(*times, times[-1], times[1]));
}

/* Drops the last key but one if it adds nothing. A full record drops the one it misses least. */
static void thin(const limn_emitter *emitter, const series *list) {
    limn_record *record = list->record;
    if (record->count < 3)
        return;
    const bool is_full = record->count == LIMN_MOST_RECORDED;
    size_t spare = record->count - 2;
    double least = INFINITY;
    for (size_t i = is_full ? 1 : spare; i + 1 < record->count; i++) {
        const double error = error_without(emitter, list, i);
        if (error < least) {
            least = error;
            spare = i;
        }
    }
    if (is_full || least < NEGLIGIBLE) {
        record->errors[spare + 1] = (float)least;
        remove_keys(list, spare, 1);
    }
}

/* It takes the place of any keys from its time on. */
static void add_key(const limn_emitter *emitter, const series *list, double time,
                    const void *value) {
    limn_record *record = list->record;
    float error = 0;
    while (record->count > 0 && record->times[record->count - 1] >= time)
        error = record->errors[--record->count];
    memcpy((char *)list->values + record->count * list->size, value, list->size);
    record->errors[record->count] = error;
    record->times[record->count++] = time;
    thin(emitter, list);
}

static bool runs_past(const limn_record *record, double time) {
    return record->count > 0 && record->times[record->count - 1] > time;
}

static double path_strays(const limn_emitter *emitter, size_t key, double share) {
    const float(*at)[12] = emitter->transforms + key;
    float error = 0;
    for (int i = 0; i < 12; i++)
        error += fabsf(glm_lerp(at[-1][i], at[1][i], (float)share) - at[0][i]);
    return error;
}

static double births_stray(const limn_emitter *emitter, size_t key, double share) {
    const double *at = emitter->births + key;
    return fabs(at[-1] + (at[1] - at[-1]) * share - *at);
}

static void place_at(const limn_emitter *emitter, double time, float place[12]) {
    const limn_record *path = &emitter->path;
    const size_t key = key_before(path, time), next = key + (key + 1 < path->count);
    const float share = (float)share_of(time, path->times[key], path->times[next]);
    const float *from = emitter->transforms[key], *to = emitter->transforms[next];
    for (int i = 0; i < 12; i++)
        place[i] = key == next ? from[i] : glm_lerp(from[i], to[i], share);
}

/* Ends the path at a time, wherever it had the emitter then. */
static void end_path(const limn_emitter *emitter, const series *list, double time) {
    float place[12];
    place_at(emitter, time, place);
    add_key(emitter, list, time, place);
}

static void note_place(limn_emitter *emitter, const limn_mat4 transform, double time) {
    limn_record *path = &emitter->path;
    const series list = {path, emitter->transforms, sizeof *emitter->transforms, path_strays};
    if (runs_past(path, time))
        end_path(emitter, &list, time);
    remove_keys(&list, 0, key_before(path, time - limn_longest_life(&emitter->particles)));
    const float *before = emitter->transforms[path->count ? path->count - 1 : 0];
    float now[12];
    bool moved = false;
    for (int i = 0; i < 12; i++) {
        now[i] = transform[i / 3 * 4 + i % 3];
        moved |= now[i] != before[i];
    }
    const bool is_paused = time == emitter->noted_time;
    if (path->count == 0 || (path->count == 1 && is_paused && !emitter->jumps)) {
        path->count = 0;
        add_key(emitter, &list, time, now);
    } else if (moved && (emitter->jumps || is_paused)) {
        /* Half way, so that a burst at either frame is clearly on one side. */
        const double middle = (emitter->noted_time + time) / 2;
        end_path(emitter, &list, nextafter(middle, -INFINITY));
        add_key(emitter, &list, middle, now);
    } else if (moved) {
        end_path(emitter, &list, emitter->noted_time);
        add_key(emitter, &list, time, now);
    }
}

static double births_by(const limn_emitter *emitter, double time, double rate) {
    const limn_record *changes = &emitter->changes;
    if (changes->count == 0)
        return rate * (time - emitter->particles.start);
    const size_t key = key_before(changes, time);
    const double *times = changes->times + key, *births = emitter->births + key;
    if (time < *times)
        return *births - emitter->earlier_rate * (*times - time);
    if (key + 1 == changes->count)
        return *births + rate * (time - *times);
    return *births + (births[1] - *births) * share_of(time, *times, times[1]);
}

static void note_rate(limn_emitter *emitter, double time) {
    const series list = {&emitter->changes, emitter->births, sizeof *emitter->births, births_stray};
    const limn_particles *desc = &emitter->particles;
    if (runs_past(&emitter->changes, time))
        add_key(emitter, &list, time, &(double){births_by(emitter, time, emitter->noted_rate)});
    remove_keys(&list, 0, key_before(&emitter->changes, time - limn_longest_life(desc)));
    const bool has_begun = !limn_has_start(desc) || emitter->noted_time > desc->start;
    const bool is_running = time > emitter->noted_time || emitter->changes.count > 0;
    if (desc->rate == emitter->noted_rate || !has_begun || !is_running)
        return;
    if (emitter->changes.count == 0)
        emitter->earlier_rate = emitter->noted_rate;
    const double births = births_by(emitter, emitter->noted_time, emitter->noted_rate);
    add_key(emitter, &list, emitter->noted_time, &births);
    emitter->highest_rate = fmaxf(emitter->highest_rate, emitter->noted_rate);
}

void limn_emitter_note(limn_object *object, double time) {
    limn_emitter *emitter = object->emitter;
    if (!emitter->noted || !(time > emitter->noted_time - limn_longest_life(&emitter->particles))) {
        emitter->path.count = emitter->changes.count = 0;
        emitter->highest_rate = 0;
        emitter->noted_time = time;
        emitter->shown_time = -INFINITY;
    }
    /* Hidden in every view of the last frame, it has left nothing behind. */
    if (emitter->shown_time < emitter->noted_time && time > emitter->noted_time)
        emitter->path.count = 0;
    emitter->noted_time = fmin(emitter->noted_time, time);
    note_place(emitter, object->placement.transform, time);
    note_rate(emitter, time);
    emitter->noted = true;
    emitter->jumps = false;
    emitter->noted_time = time;
    emitter->noted_rate = emitter->particles.rate;
    if (!object->hidden)
        emitter->shown_time = time;
}

static void put_place(limn_mat4 transform, const float place[12]) {
    for (int i = 0; i < 12; i++)
        transform[i / 3 * 4 + i % 3] = place[i];
}

void limn_key_transform(const limn_emitter *emitter, size_t key, limn_mat4 transform) {
    put_place(transform, emitter->transforms[key]);
}

void limn_recorded_transform(const limn_object *object, double time, limn_mat4 transform) {
    const limn_emitter *emitter = object->emitter;
    memcpy(transform, object->placement.transform, sizeof(limn_mat4));
    if (emitter->path.count < 2 || !runs_past(&emitter->path, time))
        return;
    float place[12];
    place_at(emitter, time, place);
    put_place(transform, place);
}

double limn_recorded_births(const limn_emitter *emitter, double time) {
    return births_by(emitter, time, emitter->particles.rate);
}
