/* What a game has done to an emitter by hand, kept for as long as its particles live.
 *
 * A change is spread over the time between two frames. One that is seen with no time gone, as in an
 * editor, counts as having always been so; and when time goes back, all is forgotten. */
#include "base/math.h"
#include "scene/emitter.h"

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
    size_t low = 0, high = record->count;
    while (low + 1 < high) {
        const size_t middle = (low + high) / 2;
        *(record->times[middle] > time ? &high : &low) = middle;
    }
    return low;
}

static void remove_keys(const series *list, size_t first, size_t count) {
    const size_t after = (list->record->count -= count) - first;
    char *values = (char *)list->values + first * list->size;
    double *times = list->record->times + first;
    memmove(times, times + count, after * sizeof *times);
    memmove(values, values + count * list->size, after * list->size);
}

/* A full record gives up the key that it misses least. */
static void add_key(const limn_emitter *emitter, const series *list, double time,
                    const void *value) {
    limn_record *record = list->record;
    if (record->count > 0 && record->times[record->count - 1] == time)
        record->count--;
    if (record->count == LIMN_MOST_RECORDED) {
        size_t spare = 1;
        double least = INFINITY;
        for (size_t i = 1; i + 1 < record->count; i++) {
            const double *times = record->times + i;
            const double error = list->strays(emitter, i, share_of(*times, times[-1], times[1]));
            spare = error < least ? i : spare;
            least = fmin(least, error);
        }
        remove_keys(list, spare, 1);
    }
    memcpy((char *)list->values + record->count * list->size, value, list->size);
    record->times[record->count++] = time;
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

static void note_place(limn_emitter *emitter, const limn_mat4 transform, double time) {
    const series list = {&emitter->path, emitter->transforms, sizeof *emitter->transforms,
                         path_strays};
    float now[12], before[12];
    bool moved = false;
    memcpy(before, emitter->transforms[emitter->path.count ? emitter->path.count - 1 : 0],
           sizeof before);
    for (int i = 0; i < 12; i++) {
        now[i] = transform[i / 3 * 4 + i % 3];
        moved |= now[i] != before[i];
    }
    remove_keys(&list, 0,
                key_before(&emitter->path, time - limn_longest_life(&emitter->particles)));
    if (emitter->path.count == 0 || (emitter->path.count == 1 && time == emitter->noted_time)) {
        emitter->path.count = 0;
        add_key(emitter, &list, time, now);
    } else if (moved) {
        add_key(emitter, &list, emitter->noted_time, before);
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
    if (!emitter->noted || !(time >= emitter->noted_time)) {
        emitter->path.count = emitter->changes.count = 0;
        emitter->highest_rate = 0;
        emitter->noted_time = time;
    }
    note_place(emitter, object->placement.transform, time);
    note_rate(emitter, time);
    emitter->noted = true;
    emitter->noted_time = time;
    emitter->noted_rate = emitter->particles.rate;
}

void limn_recorded_transform(const limn_object *object, double time, limn_mat4 transform) {
    const limn_emitter *emitter = object->emitter;
    const limn_record *path = &emitter->path;
    memcpy(transform, object->placement.transform, sizeof(limn_mat4));
    if (path->count < 2 || time > path->times[path->count - 1])
        return;
    const size_t key = key_before(path, time), next = key + (key + 1 < path->count);
    const float share = (float)share_of(time, path->times[key], path->times[next]);
    for (int i = 0; i < 12; i++)
        transform[i / 3 * 4 + i % 3] =
            glm_lerp(emitter->transforms[key][i], emitter->transforms[next][i], share);
}

double limn_recorded_births(const limn_emitter *emitter, double time) {
    return births_by(emitter, time, emitter->particles.rate);
}
