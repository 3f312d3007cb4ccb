/* Adds a Neverwinter Nights ASCII model to a scene. */
#include "import/nwn/mdl.h"

#include "base/math.h"

typedef struct reader {
    limn_mdl model;
    limn_nwn_assets assets;
    limn_placement placement; /* borrows the rig and the request's path */
} reader;

static limn_material *node_material(reader *r, const limn_mdl_node *node) {
    limn_nwn_surface surface = node->surface;
    limn_vec4 alpha;
    limn_mdl_start(node, LIMN_MDL_ALPHA, alpha);
    limn_mdl_start(node, LIMN_MDL_SELF_ILLUMINATION, surface.emission);
    surface.alpha = alpha[0];
    surface.ignores_fog = r->model.ignores_fog;
    if (node->kind != LIMN_MDL_DANGLYMESH)
        surface.displacement = 0;
    limn_material *material = NULL;
    if (limn_mdl_track(&r->model, node, LIMN_MDL_ALPHA, &surface.alpha_track) &&
        limn_mdl_track(&r->model, node, LIMN_MDL_SELF_ILLUMINATION, &surface.emission_track))
        material = limn_nwn_material(&r->assets, &surface, node->name);
    limn_track_release(surface.alpha_track);
    limn_track_release(surface.emission_track);
    return material;
}

static bool add_mesh(reader *r, const limn_mdl_node *node) {
    limn_import *import = r->model.import;
    if (node->render == 0 || node->lists[LIMN_MDL_FACES].count == 0)
        return true;
    if (node->lists[LIMN_MDL_ANIMVERTS].count)
        limn_nwn_note(&r->assets, LIMN_NWN_ANIMMESH, node->name);
    limn_mesh *mesh = limn_mdl_mesh(&r->model, node);
    limn_material *material = mesh ? node_material(r, node) : NULL;
    limn_object *object =
        material ? limn_scene_add_object(import->document->scene, mesh, material, import->error)
                 : NULL;
    limn_mesh_release(mesh);
    if (!object)
        return false;
    limn_placement_copy(&object->placement, &r->placement);
    if (object->mesh->data.joint_count)
        object->placement.node = -1;
    object->name = limn_copy_text(node->name, import->error);
    return object->name;
}

static bool add_node(reader *r, const limn_mdl_node *node) {
    r->placement.node = node->index;
    switch (node->kind) {
    case LIMN_MDL_DUMMY:
        return true;
    case LIMN_MDL_LIGHT:
        return limn_mdl_light(&r->model, node, &r->placement);
    case LIMN_MDL_EMITTER:
        limn_nwn_note(&r->assets, LIMN_NWN_EMITTER, node->name);
        return true;
    case LIMN_MDL_REFERENCE:
        if (node->reference)
            limn_nwn_note(&r->assets, LIMN_NWN_REFERENCE, node->reference);
        return true;
    default:
        return add_mesh(r, node);
    }
}

static bool add_model(reader *r) {
    const limn_mdl *model = &r->model;
    if (model->supermodel)
        limn_nwn_note(&r->assets, LIMN_NWN_SUPERMODEL, model->supermodel);
    for (const limn_mdl_node *node = model->nodes; node; node = node->next) {
        if (!add_node(r, node)) {
            limn_error_locate(model->import->error,
                              (limn_place){model->request->path, node->line, 0});
            return false;
        }
    }
    for (const limn_mdl_animation *each = model->animations; each; each = each->next)
        if (!limn_import_fact(model->import, "animations", each->name))
            return false;
    return limn_import_count(model->import, "nodes", (double)model->node_count);
}

bool limn_read_mdl(limn_import *import, const limn_model_request *request) {
    static const limn_mat4 y_up_from_z_up = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1};
    reader r = {.model = {.import = import, .request = request},
                .assets = {.import = import, .path = request->path},
                .placement = request->placement};
    limn_put16(r.placement.offset,
               glms_mat4_mul(limn_m4(r.placement.offset), limn_m4(y_up_from_z_up)));
    r.placement.rig = limn_mdl_parse(&r.model) ? limn_mdl_rig(&r.model) : NULL;
    const bool ok = limn_nwn_assets_end(&r.assets, r.placement.rig && add_model(&r));
    limn_rig_release(r.placement.rig);
    limn_table_free(&r.model.nodes_by_name, NULL);
    limn_arena_free(&r.model.arena);
    return ok;
}
