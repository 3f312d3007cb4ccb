/* A model's rig, playing one of its animations. */
#include <stdio.h>
#include <stdlib.h>

#include "import/model/fbx.h"

/* FBX puts the armature's name and a bar before an animation's own. */
static const char *short_name(const char *name) {
    const char *bar = strrchr(name, '|');
    return bar ? bar + 1 : name;
}

/* Sets `index` to -1 if none is to be played. */
static bool choose(const limn_model *model, int *index) {
    const char *name = model->request->animation;
    *index = !name && model->animation_count > 0 ? 0 : -1;
    if (!name || strcmp(name, "none") == 0)
        return true;
    for (size_t i = model->animation_count; i-- > 0;)
        if (limn_same_word(short_name(model->animations[i]), name) ||
            strcmp(model->animations[i], name) == 0)
            *index = (int)i;
    double number = 0;
    const char *end = limn_parse_number(name, &number);
    if (*index < 0 && end && !*end && number >= 0 && number < (double)model->animation_count)
        *index = (int)number;
    if (*index >= 0)
        return true;
    limn_nearest nearest = {.wrong = name};
    limn_text names = {0};
    for (size_t i = 0; i < model->animation_count; i++) {
        limn_nearest_offer(&nearest, short_name(model->animations[i]));
        limn_text_printf(&names, "%s%s", i ? ", " : "", short_name(model->animations[i]));
    }
    limn_fail_in(model->import->error, model->request->path,
                 "it has no animation '%s' (it has %.400s)%s", name,
                 names.length ? names.bytes : "none", limn_nearest_hint(&nearest));
    limn_text_free(&names);
    return false;
}

typedef struct player {
    limn_model *model;
    double ticks, length; /* ticks a second, and seconds */
} player;

/* One of `vectors` and `turns` is NULL. */
static bool make_track(const player *play, const struct aiVectorKey *vectors,
                       const struct aiQuatKey *turns, size_t count, limn_track **track) {
    limn_error *error = play->model->import->error;
    if (count == 0 || *track || (!vectors && !turns))
        return true;
    limn_key *keys = limn_alloc(count, sizeof *keys, error);
    if (!keys)
        return false;
    for (size_t i = 0; i < count; i++) {
        const double time = (turns ? turns[i].mTime : vectors[i].mTime) / play->ticks;
        keys[i].time = i > 0 ? fmax(time, keys[i - 1].time) : time;
        if (turns) {
            const struct aiQuaternion *turn = &turns[i].mValue;
            memcpy(keys[i].value, (limn_vec4){turn->x, turn->y, turn->z, turn->w},
                   sizeof keys[i].value);
        } else {
            limn_put3(keys[i].value, limn_v3(&vectors[i].mValue.x));
        }
    }
    *track = limn_track_create(keys, count, turns ? LIMN_EASE_ROTATION : LIMN_EASE_LINEAR,
                               play->length, error);
    free(keys);
    return *track ||
           limn_fail_in(error, play->model->request->path, "an animation's keys are damaged");
}

/* Assimp 6 gives each key of a cubic spline as three: a tangent, the value, and a tangent. */
static void drop_tangents(const limn_model *model, const limn_yaml *sampler, limn_track *track) {
    const limn_yaml *times =
        limn_gltf_item(limn_yaml_get(model->gltf, "accessors"), limn_yaml_get(sampler, "input"));
    const limn_yaml *count = limn_yaml_get(times, "count");
    if (!count || track->key_count != 3 * strtoul(count->text, NULL, 10))
        return;
    track->key_count /= 3;
    for (size_t i = 0; i < track->key_count; i++)
        track->keys[i] = track->keys[3 * i + 1];
}

/* Assimp does not say how a glTF channel moves between its keys. */
static void apply_interpolation(const limn_model *model, size_t index) {
    const limn_yaml *animations = limn_yaml_get(model->gltf, "animations");
    const limn_yaml *animation =
        animations && index < animations->count ? animations->items[index] : NULL;
    const limn_yaml *channels = limn_yaml_get(animation, "channels");
    for (size_t i = 0; channels && i < channels->count; i++) {
        const limn_yaml *channel = channels->items[i],
                        *target = limn_gltf_at(channel, "target.node");
        const limn_yaml *path = limn_gltf_at(channel, "target.path");
        const limn_yaml *sampler =
            limn_gltf_item(limn_yaml_get(animation, "samplers"), limn_yaml_get(channel, "sampler"));
        const limn_yaml *kind = limn_yaml_get(sampler, "interpolation");
        char name[32];
        snprintf(name, sizeof name, "#%s", target ? target->text : "");
        const int found = limn_model_find_node(model, name);
        if (found < 0)
            continue;
        const limn_node *node = &model->rig->nodes[found];
        limn_track *track = limn_yaml_is(path, "translation") ? node->position_track
                            : limn_yaml_is(path, "rotation")  ? node->rotation_track
                            : limn_yaml_is(path, "scale")     ? node->scale_track
                                                              : NULL;
        if (track && limn_yaml_is(kind, "CUBICSPLINE"))
            drop_tangents(model, sampler, track);
        if (track && limn_yaml_is(kind, "STEP"))
            track->easing = LIMN_EASE_STEP;
        else if (track && track->easing == LIMN_EASE_LINEAR && limn_yaml_is(kind, "CUBICSPLINE"))
            track->easing = LIMN_EASE_SMOOTH;
    }
}

static bool play_channels(limn_model *model, size_t index, double *length) {
    const struct aiAnimation *animation = model->scene->mAnimations[index];
    player play = {model, animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25, 0};
    *length = play.length = fmax(animation->mDuration / play.ticks, 0);
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        const int found = limn_model_find_node(model, channel->mNodeName.data);
        if (found < 0)
            continue;
        limn_node *node = &model->rig->nodes[found];
        model->nodes[found].moves = true;
        if (!make_track(&play, channel->mPositionKeys, NULL, channel->mNumPositionKeys,
                        &node->position_track) ||
            !make_track(&play, NULL, channel->mRotationKeys, channel->mNumRotationKeys,
                        &node->rotation_track) ||
            !make_track(&play, channel->mScalingKeys, NULL, channel->mNumScalingKeys,
                        &node->scale_track))
            return false;
    }
    apply_interpolation(model, index);
    return true;
}

static bool play_animation(limn_model *model, size_t index) {
    double length;
    if (!(model->fbx ? limn_fbx_play : play_channels)(model, index, &length))
        return false;
    for (size_t i = 1; i < model->node_count; i++)
        model->nodes[i].moves |= model->nodes[model->nodes[i].pose.parent].moves;
    limn_document *document = model->import->document;
    model->rig->speed = model->request->animation_speed;
    if (model->rig->speed != 0)
        document->duration = fmax(document->duration, length / fabs(model->rig->speed));
    return true;
}

bool limn_model_animate(limn_model *model) {
    const struct aiScene *scene = model->scene;
    int index;
    if (!choose(model, &index))
        return false;
    bool needs_rig = index >= 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        needs_rig = needs_rig || scene->mMeshes[i]->mNumBones > 0;
    for (size_t i = 0; i < model->animation_count; i++)
        if (!limn_import_fact(model->import, "animations", short_name(model->animations[i])))
            return false;
    if (!needs_rig)
        return true;
    model->rig = limn_rig_create(model->node_count, model->import->error);
    for (size_t i = 0; model->rig && i < model->node_count; i++)
        model->rig->nodes[i] = model->nodes[i].pose;
    return model->rig && (index < 0 || play_animation(model, (size_t)index));
}
