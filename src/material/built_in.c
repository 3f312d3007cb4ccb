#include "material/built_in.h"

#include "base/embedded.h"
#include "effect/library.h"
#include "material/layer.h"

limn_layer *limn_layer_built_in(limn_library *library, const char *effect, limn_error *error) {
    limn_library *view = limn_library_view(library, LIMN_EMBEDDED, error);
    return view ? limn_layer_create(view, effect, error) : NULL;
}

limn_layer *limn_material_add_built_in(limn_material *material, const char *effect,
                                       limn_error *error) {
    limn_library *view = limn_library_view(material->base->library, LIMN_EMBEDDED, error);
    return view ? limn_stack_add(&material->effects, view, effect, error) : NULL;
}
