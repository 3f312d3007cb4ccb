#include "import/model/fbx.h"

enum { DEEPEST = 1024 };

const char *const limn_fbx_parts[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

const limn_fbx_link *limn_fbx_next(const limn_fbx_link *link, const char *kind) {
    while (link && !limn_fbx_is(link->object->record->name, kind))
        link = link->next;
    return link;
}

/* The first child whose first value is `name`. */
static const limn_fbx_record *find_named(const limn_fbx_record *list, const char *name) {
    const limn_fbx_record *child = list ? list->first : NULL;
    while (child && !limn_fbx_is(limn_fbx_value_at(child, 0).text, name))
        child = child->next;
    return child;
}

const limn_fbx_record *limn_fbx_property(const limn_fbx_record *object, const char *name) {
    return find_named(limn_fbx_child(object, "Properties70"), name);
}

static vec3s read_vector(const limn_fbx *fbx, const limn_fbx_object *object, const char *name,
                         float otherwise) {
    const limn_fbx_record *found = limn_fbx_property(object->record, name);
    found = found ? found : limn_fbx_property(fbx->defaults, name);
    vec3s vector = glms_vec3_broadcast(otherwise);
    for (size_t i = 0; found && i < 3; i++)
        vector.raw[i] = (float)limn_fbx_value_at(found, 4 + i).number;
    return vector;
}

static versors from_euler(vec3s degrees, int order) {
    static const char orders[][4] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    versors turn = glms_quat_identity();
    for (const char *name = orders[order]; *name; name++) {
        vec3s axis = glms_vec3_zero();
        axis.raw[*name - 'x'] = 1;
        turn = glms_quat_mul(glms_quatv(glm_rad(degrees.raw[*name - 'x']), axis), turn);
    }
    return turn;
}

limn_fbx_transform limn_fbx_transform_of(const limn_fbx *fbx, const limn_fbx_object *object) {
    limn_fbx_transform made = {.before = glms_quat_identity(),
                               .after = glms_quat_identity(),
                               .turn_offset = read_vector(fbx, object, "RotationOffset", 0),
                               .turn_pivot = read_vector(fbx, object, "RotationPivot", 0),
                               .size_offset = read_vector(fbx, object, "ScalingOffset", 0),
                               .size_pivot = read_vector(fbx, object, "ScalingPivot", 0)};
    for (int i = 0; i < LIMN_FBX_PARTS; i++)
        made.parts[i] = read_vector(fbx, object, limn_fbx_parts[i], i == LIMN_FBX_SIZE);
    if (read_vector(fbx, object, "RotationActive", 1).x == 0 ||
        read_vector(fbx, object, "RotationSpaceForLimitOnly", 0).x != 0)
        return made;
    const float order = read_vector(fbx, object, "RotationOrder", 0).x;
    made.order = order >= 0 && order <= 5 ? (int)order : 0;
    made.before = from_euler(read_vector(fbx, object, "PreRotation", 0), 0);
    made.after = glms_quat_conjugate(from_euler(read_vector(fbx, object, "PostRotation", 0), 0));
    return made;
}

static limn_node make_pose(vec3s position, versors turn, vec3s scale) {
    limn_node pose = {0};
    limn_put3(pose.position, position);
    memcpy(pose.rotation, turn.raw, sizeof pose.rotation);
    limn_put3(pose.scale, scale);
    return pose;
}

size_t limn_fbx_pose(const limn_fbx_transform *transform, limn_node poses[2]) {
    const vec3s size = transform->parts[LIMN_FBX_SIZE], pivot = transform->size_pivot;
    const versors own = from_euler(transform->parts[LIMN_FBX_TURN], transform->order);
    const versors turn = glms_quat_mul(transform->before, glms_quat_mul(own, transform->after));
    const vec3s hinge = glms_vec3_add(transform->parts[LIMN_FBX_MOVE],
                                      glms_vec3_add(transform->turn_offset, transform->turn_pivot));
    const vec3s offset = glms_vec3_sub(transform->size_offset, transform->turn_pivot);
    if (glms_vec3_eq(offset, 0) && glms_vec3_eq(pivot, 0)) {
        poses[0] = make_pose(hinge, turn, size);
        return 1;
    }
    const vec3s shift = glms_vec3_sub(pivot, glms_vec3_mul(pivot, size));
    poses[0] = make_pose(hinge, turn, glms_vec3_one());
    poses[1] = make_pose(glms_vec3_add(offset, shift), glms_quat_identity(), size);
    return 2;
}

static mat4s matrix_of(const limn_node *pose) {
    versors turn;
    memcpy(turn.raw, pose->rotation, sizeof turn.raw);
    mat4s matrix = glms_scale(glms_quat_mat4(turn), limn_v3(pose->scale));
    limn_put3(matrix.raw[3], limn_v3(pose->position));
    return matrix;
}

/* Where a Model's mesh lies within it. Its children do not follow this. */
static limn_node mesh_pose(const limn_fbx *fbx, const limn_fbx_object *object) {
    return make_pose(read_vector(fbx, object, "GeometricTranslation", 0),
                     from_euler(read_vector(fbx, object, "GeometricRotation", 0), 0),
                     read_vector(fbx, object, "GeometricScaling", 1));
}

static bool add_link(limn_model *model, limn_fbx_object *to, limn_fbx_link made) {
    limn_fbx_link *link = limn_arena_alloc(&model->arena, 1, sizeof *link);
    if (!link)
        return limn_fail_memory(model->import->error);
    *link = made;
    *(to->last_link ? &to->last_link->next : &to->links) = link;
    to->last_link = link;
    return true;
}

static limn_fbx_object *find_object(limn_fbx *fbx, const limn_fbx_record *record, size_t index) {
    const int64_t id = limn_fbx_value_at(record, index).id;
    return id == 0 ? &fbx->root : limn_table_find(&fbx->objects, &id, sizeof id);
}

static bool read_objects(limn_model *model, const limn_fbx_record *list) {
    for (const limn_fbx_record *record = list ? list->first : NULL; record; record = record->next) {
        /* Assimp makes no nodes of these. */
        const limn_bytes kind = limn_fbx_value_at(record, 2).text;
        if (limn_fbx_is(kind, "IKEffector") || limn_fbx_is(kind, "FKEffector"))
            continue;
        limn_fbx_object *object = limn_arena_alloc(&model->arena, 1, sizeof *object);
        if (!object)
            return limn_fail_memory(model->import->error);
        *object = (limn_fbx_object){.record = record, .node = -1};
        const int64_t id = limn_fbx_value_at(record, 0).id;
        if (!limn_table_store(&model->fbx->objects, &id, sizeof id, object, model->import->error))
            return false;
    }
    return true;
}

static bool read_links(limn_model *model, const limn_fbx_record *list) {
    for (const limn_fbx_record *record = list ? list->first : NULL; record; record = record->next) {
        const limn_bytes kind = limn_fbx_value_at(record, 0).text;
        if (!limn_fbx_is(kind, "OO") && !limn_fbx_is(kind, "OP"))
            continue;
        limn_fbx_link link = {.object = find_object(model->fbx, record, 1)};
        limn_fbx_object *to = find_object(model->fbx, record, 2);
        if (limn_fbx_is(kind, "OP"))
            link.property = limn_fbx_value_at(record, 3).text;
        if (to && link.object && link.object->record && !add_link(model, to, link))
            return false;
    }
    return true;
}

/* Binary files write "name\0\1Kind", and text files "Kind::name". */
static char *name_of(limn_model *model, const limn_fbx_record *record) {
    const limn_bytes text = limn_fbx_value_at(record, 1).text;
    char *name = limn_arena_text(&model->arena, text.at ? (const char *)text.at : "", text.size);
    char *kind_end = name && !record->binary ? strstr(name, "::") : NULL;
    return kind_end ? kind_end + 2 : name;
}

static bool list_animations(limn_model *model, const limn_fbx_record *list) {
    for (const limn_fbx_record *record = list ? list->first : NULL; record; record = record->next) {
        if (!limn_fbx_is(record->name, "AnimationStack"))
            continue;
        const int64_t id = limn_fbx_value_at(record, 0).id;
        limn_fbx_object *stack = limn_table_find(&model->fbx->objects, &id, sizeof id);
        if (!stack || stack->record != record || !limn_fbx_moves(stack))
            continue;
        if (!add_link(model, &model->fbx->stacks, (limn_fbx_link){.object = stack}) ||
            !limn_model_add_animation(model, name_of(model, record)))
            return false;
    }
    return true;
}

static bool add_node(limn_model *model, int parent, limn_node pose, limn_model_node made) {
    made.pose = pose;
    made.pose.parent = parent;
    made.rest = matrix_of(&pose);
    return limn_model_add_node(model, made);
}

/* A Model's meshes get a node of their own within it. */
static bool add_model(limn_model *model, const struct aiNode *node, int parent,
                      limn_fbx_object *object) {
    const limn_fbx_transform transform = limn_fbx_transform_of(model->fbx, object);
    limn_node poses[2];
    const size_t count = limn_fbx_pose(&transform, poses);
    for (size_t i = 0; i < count; i++) {
        const limn_model_node made = {node, .bare = true, .fbx = i + 1 == count ? object : NULL};
        if (!add_node(model, parent, poses[i], made))
            return false;
        parent = (int)model->node_count - 1;
    }
    object->node = parent;
    return node->mNumMeshes == 0 ||
           add_node(model, parent, mesh_pose(model->fbx, object), (limn_model_node){.node = node});
}

/* Names may be missing or shared, but Assimp keeps a node's children in the file's order. */
static bool add_children(limn_model *model, size_t index) {
    const struct aiNode *node = model->nodes[index].node;
    unsigned count = 0;
    LIMN_FBX_EACH (link, model->nodes[index].fbx, "Model") {
        if (link->property.size > 0 || count++ >= node->mNumChildren)
            continue;
        if (!add_model(model, node->mChildren[count - 1], (int)index, link->object))
            return false;
    }
    return count == node->mNumChildren ||
           limn_fail_in(model->import->error, model->request->path,
                        "this version of Assimp cannot read every part of '%s'", node->mName.data);
}

/* Assimp follows the links by recursion, and so would overflow its stack in a circle of them. */
static bool is_shallow(limn_fbx_object *object, int depth) {
    if (depth > DEEPEST)
        return false;
    if (depth <= object->depth)
        return true;
    object->depth = depth;
    LIMN_FBX_EACH (link, object, "Model") {
        if (link->property.size == 0 && !is_shallow(link->object, depth + 1))
            return false;
    }
    return true;
}

bool limn_fbx_open(limn_model *model, limn_bytes file) {
    limn_error *error = model->import->error;
    limn_fbx *fbx = model->fbx = limn_arena_alloc(&model->arena, 1, sizeof *fbx);
    if (!fbx)
        return limn_fail_memory(error);
    const limn_fbx_record *root = limn_fbx_parse(&model->arena, file);
    if (!root)
        return limn_fail_in(error, model->request->path, "the file is damaged or cut short");
    fbx->defaults = limn_fbx_child(find_named(limn_fbx_child(root, "Definitions"), "Model"),
                                   "PropertyTemplate");
    const limn_fbx_record *objects = limn_fbx_child(root, "Objects");
    if (!read_objects(model, objects) || !read_links(model, limn_fbx_child(root, "Connections")))
        return false;
    if (!is_shallow(&fbx->root, 1))
        return limn_fail_in(error, model->request->path,
                            "its parts hold one another in a circle, or lie over %d deep", DEEPEST);
    return list_animations(model, objects);
}

bool limn_fbx_list_nodes(limn_model *model) {
    const limn_node origin = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    const limn_model_node top = {model->scene->mRootNode, .bare = true, .fbx = &model->fbx->root};
    bool ok = add_node(model, -1, origin, top);
    for (size_t i = 0; ok && i < model->node_count; i++)
        ok = !model->nodes[i].fbx || add_children(model, i);
    return ok;
}

static bool bind_to_cluster(const limn_model *model, int node, const limn_fbx_object *cluster,
                            const char *bone, limn_joint *joint) {
    const limn_fbx_link *link = limn_fbx_next(cluster->links, "Model");
    const int found = link ? link->object->node : -1;
    if (found < 0 || strcmp(model->nodes[found].node->mName.data, bone) != 0)
        return false;
    limn_arena arena = {0};
    size_t count;
    const double *numbers =
        limn_fbx_array(&arena, limn_fbx_child(cluster->record, "Transform"), &count);
    if (count == 16) {
        mat4s bone_from_model;
        for (size_t i = 0; i < count; i++)
            bone_from_model.raw[i / 4][i % 4] = (float)numbers[i];
        joint->node = found;
        limn_put16(joint->joint_from_mesh,
                   glms_mat4_mul(bone_from_model, matrix_of(&model->nodes[node].pose)));
    }
    limn_arena_free(&arena);
    return count == 16;
}

void limn_fbx_bind(const limn_model *model, int node, const char *bone, limn_joint *joint) {
    const limn_fbx_object *owner = model->nodes[model->nodes[node].pose.parent].fbx;
    LIMN_FBX_EACH (geometry, owner, "Geometry") {
        LIMN_FBX_EACH (skin, geometry->object, "Deformer") {
            LIMN_FBX_EACH (cluster, skin->object, "Deformer") {
                if (bind_to_cluster(model, node, cluster->object, bone, joint))
                    return;
            }
        }
    }
}
