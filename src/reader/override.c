/* An object's material, with its overrides. Objects that ask for the same one share it, and batch.
 */
#include "reader/reader.h"

/* Takes ownership of a material, which may be NULL, and stores it under the loader's key. */
static limn_material *keep(limn_loader *loader, limn_material *material) {
    if (material && limn_key_store(loader, &loader->materials, material))
        return material;
    limn_material_release(material);
    return NULL;
}

limn_material *limn_object_material(limn_loader *loader, const limn_yaml *node) {
    static const limn_yaml plain = {.kind = LIMN_YAML_MAP, .text = ""};
    limn_reader *reader = &loader->reader;
    node = node ? node : &plain;
    const bool is_file = limn_has_extension(node->text, ".mtr");
    if (node->kind == LIMN_YAML_SCALAR && !is_file)
        return limn_scope_material(reader, reader->scope, node->text, node);
    limn_key_begin(loader, NULL);
    limn_key_add(loader, node);
    limn_material *material = limn_key_find(loader, &loader->materials);
    if (material)
        return material;
    return keep(loader, is_file ? loader->hooks->material(loader, node)
                                : limn_read_material(reader, node, NULL));
}

bool limn_material_is_called(const limn_material *material, const char *name) {
    if (!limn_starts_with(material->name, name))
        return false;
    const char *rest = material->name + strlen(name);
    return !*rest || (rest[0] == '_' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789")]);
}

static const limn_yaml *find_change(const limn_material *material, const limn_yaml *changes) {
    const limn_yaml *change = limn_yaml_get(changes, material->name);
    for (size_t i = 0; !change && changes && i < changes->count; i++)
        if (limn_material_is_called(material, changes->keys[i]->text))
            change = changes->items[i];
    return change;
}

/* Gives a material all but the name of another, so that whatever holds it sees the change. */
static bool become(limn_material *material, const limn_material *other, limn_error *error) {
    limn_material *copy = limn_copy_named(other, material->name, error);
    if (!copy)
        return false;
    const limn_material old = *material;
    *material = *copy;
    *copy = old;
    limn_material_release(copy);
    return true;
}

bool limn_change_material(limn_loader *loader, limn_material *material, const limn_yaml *change) {
    if (change->kind != LIMN_YAML_SCALAR && !limn_yaml_get(change, "preset") &&
        !limn_yaml_get(change, "from"))
        return limn_amend_material(&loader->reader, material, change);
    const limn_material *other = limn_object_material(loader, change);
    return other && become(material, other, loader->reader.error);
}

bool limn_override_in_place(limn_loader *loader, limn_material *material, const limn_yaml *effects,
                            const limn_yaml *changes) {
    const limn_yaml *change = find_change(material, changes);
    if (change && !limn_change_material(loader, material, change))
        return false;
    return !effects || limn_read_stack(&loader->reader, effects, &material->effects, false);
}

limn_material *limn_override(limn_loader *loader, limn_material *material, const limn_yaml *effects,
                             const limn_yaml *changes) {
    const limn_yaml *change = find_change(material, changes);
    if (!effects && !change)
        return material;
    limn_key_begin(loader, material);
    limn_key_add(loader, effects);
    limn_key_add(loader, change);
    limn_material *changed = limn_key_find(loader, &loader->materials);
    if (changed)
        return changed;
    changed = keep(loader, limn_material_copy(material, loader->reader.error));
    return changed && limn_override_in_place(loader, changed, effects, changes) ? changed : NULL;
}

limn_material *limn_particle_material(limn_loader *loader, limn_material *material) {
    const limn_look look = limn_material_look(material);
    const bool needs_facing = !material->look.billboard && look.billboard == LIMN_BILLBOARD_OFF;
    const bool needs_blend = !material->look.blend && look.blend == LIMN_BLEND_OPAQUE;
    if (!needs_facing && !needs_blend)
        return material;
    limn_key_begin(loader, material);
    limn_material *made = limn_key_find(loader, &loader->materials);
    made = made ? made : keep(loader, limn_material_copy(material, loader->reader.error));
    if (made && needs_facing)
        made->look.billboard = LIMN_BILLBOARD_ON;
    if (made && needs_blend)
        made->look.blend = LIMN_BLEND_ALPHA;
    return made;
}
