/* The effects, presets, examples, shaders and wrappers that the build compiles in. */
#ifndef LIMN_BASE_EMBEDDED_H
#define LIMN_BASE_EMBEDDED_H

#include <limn/base.h>

/* A path that starts with this names an embedded file, to every function in base/file.h. */
#define LIMN_EMBEDDED "limn:"

typedef struct limn_embedded_file {
    const char *path;   /* "limn:effects/fog.glsl" */
    const char *folder; /* "effects" */
    const char *stem;   /* "fog" */
    const char *bytes;  /* with a zero byte after them */
    size_t size;
} limn_embedded_file;

/* In order of path, ending with a zeroed entry. Written by cmake/embed.cmake. */
extern const limn_embedded_file limn_embedded_files[];

const limn_embedded_file *limn_embedded_find(const char *path);
/* The index'th file directly in a folder whose name has this extension, or NULL. */
const limn_embedded_file *limn_embedded_in(const char *folder, const char *extension, size_t index);

#endif
