/* A map's lumps, in the order of its header. */
#ifndef LIMN_IMPORT_BSP_LUMPS_H
#define LIMN_IMPORT_BSP_LUMPS_H

enum {
    ENTITIES,
    PLANES,
    TEXTURES,
    VERTICES,
    VISIBILITY,
    NODES,
    MAPPINGS,
    FACES,
    LIGHTING,
    CLIPNODES,
    LEAVES,
    MARKS,
    EDGES,
    FACE_EDGES,
    MODELS,
    LUMP_COUNT
};

#endif
