/* An FBX animation has a curve for each number of a transform. They become a rig's tracks. */
#include <stdlib.h>

#include "import/model/fbx.h"

#define TICKS 46186158000.0 /* in a second */
#define STEP_DEGREES 10.0   /* keys are added to a longer turn, as a track goes the short way */
#define STEPS_A_SECOND 30.0 /* but not between the frames of a baked animation */
#define MOST_STEPS 1024.0

enum { CURVES = 3 * LIMN_FBX_PARTS };

typedef struct curve {
    size_t count;
    double *times, *values;
} curve;

/* One node's animation. */
typedef struct motion {
    limn_arena arena;
    limn_fbx_transform transform;
    curve curves[CURVES];
    size_t count, capacity;
    double *times; /* of its keys, in ticks */
} motion;

static const limn_fbx_record *part_of(const limn_fbx_link *link, const char *name) {
    return limn_fbx_child(link->object->record, name);
}

bool limn_fbx_moves(const limn_fbx_object *stack) {
    LIMN_FBX_EACH (layer, stack, "AnimationLayer") {
        LIMN_FBX_EACH (node, layer->object, "AnimationCurveNode") {
            if (limn_fbx_next(node->object->links, "AnimationCurve"))
                return true;
        }
    }
    return false;
}

static void mark_playing(const limn_fbx_object *stack, bool playing) {
    LIMN_FBX_EACH (layer, stack, "AnimationLayer") {
        LIMN_FBX_EACH (node, layer->object, "AnimationCurveNode") {
            node->object->playing = playing;
        }
    }
}

static void read_curves(limn_arena *arena, const limn_fbx_object *node, curve curves[3]) {
    static const char *const axes[] = {"d|X", "d|Y", "d|Z"};
    LIMN_FBX_EACH (link, node, "AnimationCurve") {
        for (size_t i = 0; i < LIMN_COUNT(axes); i++) {
            if (curves[i].count > 0 || !limn_fbx_is(link->property, axes[i]))
                continue;
            size_t times, values;
            curves[i].times = limn_fbx_array(arena, part_of(link, "KeyTime"), &times);
            curves[i].values = limn_fbx_array(arena, part_of(link, "KeyValueFloat"), &values);
            curves[i].count = times < values ? times : values;
        }
    }
}

/* Of several layers that move one number, the first is played. */
static void read_motion(motion *m, const limn_fbx_object *object) {
    LIMN_FBX_EACH (link, object, "AnimationCurveNode") {
        for (size_t i = 0; link->object->playing && i < LIMN_FBX_PARTS; i++)
            if (limn_fbx_is(link->property, limn_fbx_parts[i]))
                read_curves(&m->arena, link->object, m->curves + 3 * i);
    }
}

static double value_at(const curve *keys, double time) {
    size_t low = 0, high = keys->count - 1;
    if (time <= keys->times[low] || time >= keys->times[high])
        return keys->values[time <= keys->times[low] ? low : high];
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(keys->times[middle] <= time ? &low : &high) = middle;
    }
    const double share = (time - keys->times[low]) / (keys->times[high] - keys->times[low]);
    return keys->values[low] + (keys->values[high] - keys->values[low]) * share;
}

static bool add_times(motion *m, size_t index, const double span[2], limn_error *error) {
    const curve *keys = &m->curves[index];
    for (size_t i = 0; i < keys->count; i++) {
        const size_t next = i + 1 < keys->count ? i + 1 : i;
        const double gap = keys->times[next] - keys->times[i];
        double steps = 1;
        if (index / 3 == LIMN_FBX_TURN)
            steps = fmin(ceil(fabs(keys->values[next] - keys->values[i]) / STEP_DEGREES),
                         floor(gap / TICKS * STEPS_A_SECOND));
        const int count = (int)fmin(fmax(steps, 1), MOST_STEPS);
        for (int k = 0; k < count; k++) {
            const double time = fmin(fmax(keys->times[i] + gap * k / count, span[0]), span[1]);
            if (!LIMN_PUSH(m->times, m->count, m->capacity, time, error))
                return false;
        }
    }
    return true;
}

static int compare_times(const void *a, const void *b) {
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static bool list_times(motion *m, const double span[2], limn_error *error) {
    for (size_t i = 0; i < CURVES; i++)
        if (!add_times(m, i, span, error))
            return false;
    if (m->count == 0)
        return true;
    qsort(m->times, m->count, sizeof *m->times, compare_times);
    size_t kept = 1;
    for (size_t i = 1; i < m->count; i++)
        if (m->times[i] > m->times[kept - 1])
            m->times[kept++] = m->times[i];
    m->count = kept;
    return true;
}

/* For one of the nodes that limn_fbx_pose gives. */
static bool make_tracks(limn_model *model, motion *m, const double span[2], size_t which,
                        limn_node *node) {
    limn_error *error = model->import->error;
    limn_key *keys = limn_arena_alloc(&m->arena, m->count, LIMN_FBX_PARTS * sizeof *keys);
    if (!keys)
        return limn_fail_memory(error);
    limn_key *moves = keys, *turns = moves + m->count, *sizes = turns + m->count;
    for (size_t i = 0; i < m->count; i++) {
        for (size_t c = 0; c < CURVES; c++)
            if (m->curves[c].count > 0)
                m->transform.parts[c / 3].raw[c % 3] = (float)value_at(&m->curves[c], m->times[i]);
        limn_node poses[2];
        limn_fbx_pose(&m->transform, poses);
        const limn_node pose = poses[which];
        moves[i].time = turns[i].time = sizes[i].time = (m->times[i] - span[0]) / TICKS;
        memcpy(moves[i].value, pose.position, sizeof pose.position);
        memcpy(turns[i].value, pose.rotation, sizeof pose.rotation);
        memcpy(sizes[i].value, pose.scale, sizeof pose.scale);
    }
    const double length = (span[1] - span[0]) / TICKS;
    node->position_track = limn_track_create(moves, m->count, LIMN_EASE_LINEAR, length, error);
    node->rotation_track = limn_track_create(turns, m->count, LIMN_EASE_ROTATION, length, error);
    node->scale_track = limn_track_create(sizes, m->count, LIMN_EASE_LINEAR, length, error);
    return (node->position_track && node->rotation_track && node->scale_track) ||
           limn_fail_in(error, model->request->path, "an animation's keys are damaged");
}

static bool play_node(limn_model *model, size_t index, const double span[2]) {
    const limn_fbx_object *object = model->nodes[index].fbx;
    motion m = {.transform = limn_fbx_transform_of(model->fbx, object)};
    read_motion(&m, object);
    bool ok = list_times(&m, span, model->import->error);
    limn_node poses[2];
    const size_t count = limn_fbx_pose(&m.transform, poses), first = index + 1 - count;
    for (size_t i = 0; ok && m.count > 0 && i < count; i++) {
        model->nodes[first + i].moves = true;
        ok = make_tracks(model, &m, span, i, &model->rig->nodes[first + i]);
    }
    free(m.times);
    limn_arena_free(&m.arena);
    return ok;
}

/* What the file states; or else from the first key to the last. */
static void find_span(const limn_model *model, const limn_fbx_object *stack, double span[2]) {
    span[0] = limn_fbx_value_at(limn_fbx_property(stack->record, "LocalStart"), 4).number;
    span[1] = limn_fbx_value_at(limn_fbx_property(stack->record, "LocalStop"), 4).number;
    if (span[1] > span[0])
        return;
    double first = INFINITY, last = -INFINITY;
    for (size_t i = 0; i < model->node_count; i++) {
        motion m = {0};
        if (model->nodes[i].fbx)
            read_motion(&m, model->nodes[i].fbx);
        for (const curve *keys = m.curves; keys < m.curves + CURVES; keys++) {
            if (keys->count == 0)
                continue;
            first = fmin(first, keys->times[0]);
            last = fmax(last, keys->times[keys->count - 1]);
        }
        limn_arena_free(&m.arena);
    }
    span[0] = first <= last ? first : 0;
    span[1] = first <= last ? last : 0;
}

bool limn_fbx_play(limn_model *model, size_t index, double *length) {
    const limn_fbx_link *stack = model->fbx->stacks.links;
    while (index-- > 0)
        stack = stack->next;
    mark_playing(stack->object, true);
    double span[2];
    find_span(model, stack->object, span);
    *length = (span[1] - span[0]) / TICKS;
    bool ok = true;
    for (size_t i = 1; ok && i < model->node_count; i++)
        ok = !model->nodes[i].fbx || play_node(model, i, span);
    mark_playing(stack->object, false);
    return ok;
}
