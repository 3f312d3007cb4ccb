/* The keys that say where an object, light or instance stands, and how it moves. */
#include "reader/reader.h"

#define POSE(member, ...)                                                                          \
    LIMN_FIELD(VEC3, limn_pose_keys, member, __VA_ARGS__, .min = -LIMN_FAR, .max = LIMN_FAR)

const limn_field limn_pose_fields[] = {POSE(position, "Metres."),
                                       POSE(rotation, "Degrees about X, Y and Z, applied Z, X, Y."),
                                       POSE(scale, "One number, or one for each axis."),
                                       {0}};

const limn_field limn_placement_fields[] = {
    LIMN_FIELD(INLINE, limn_placement_keys, pose, "", .fields = limn_pose_fields),
    LIMN_FIELD(VEC3, limn_placement_keys, spin, "Degrees a second about its own X, Y and Z."),
    LIMN_FIELD(NODE, limn_placement_keys, path, "Added to the position.", .schema = "path"),
    LIMN_FIELD(BOOL, limn_placement_keys, face_path, "Turns +Z the way the path runs."),
    {0}};

mat4s limn_pose_matrix(const limn_pose_keys *pose) {
    mat4s matrix = glms_translate_make(limn_v3(pose->position));
    if (pose->rotation[1] != 0)
        matrix = glms_rotate_y(matrix, glm_rad(pose->rotation[1]));
    if (pose->rotation[0] != 0)
        matrix = glms_rotate_x(matrix, glm_rad(pose->rotation[0]));
    if (pose->rotation[2] != 0)
        matrix = glms_rotate_z(matrix, glm_rad(pose->rotation[2]));
    return glms_scale(matrix, limn_v3(pose->scale));
}

bool limn_read_placement(limn_loader *loader, const limn_placement_keys *keys,
                         limn_placement *placement) {
    limn_placement_init(placement);
    limn_put16(placement->transform, limn_pose_matrix(&keys->pose));
    memcpy(placement->spin, keys->spin, sizeof keys->spin);
    placement->face_path = keys->face_path;
    return limn_read_path(&loader->reader, keys->path, "position", &placement->path);
}
