#include "encode/leftovers.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

enum { LONGEST_LIST = 400 }; /* of names in one warning, in bytes */

static bool is_texture(const char *name) {
    static const char *const extensions[] = {".png", ".dds", ".tga", ".res", ".exr"};
    for (size_t i = 0; i < LIMN_COUNT(extensions); i++)
        if (limn_has_extension(name, extensions[i]))
            return true;
    return false;
}

bool limn_is_other_material(const limn_record *record, const char *name, const char *text,
                            const limn_folder_file *files, size_t count) {
    const size_t stem = strcspn(name, ".");
    bool has_textures = false;
    for (const limn_record_line *line = record->first; line; line = line->next) {
        if (strncmp(line->name, name, stem) != 0 || !is_texture(line->name))
            continue;
        /* Some engines name a texture without its extension, and its format may have changed. */
        char texture[FILENAME_MAX];
        snprintf(texture, sizeof texture, "%.*s", (int)strcspn(line->name, "."), line->name);
        if (!strstr(text, texture))
            continue;
        has_textures = true;
        /* A built-in one is now named after itself, so the file is searched for its sampler. */
        const char *sampler = strlen(texture) > stem + 1 ? texture + stem + 1 : texture;
        for (size_t i = 0; i < count; i++) {
            const bool is_new_text = strcmp(files[i].name, name) == 0;
            if (limn_starts_with(files[i].name, texture) ||
                (is_new_text && strstr(limn_text_string(&files[i].bytes), sampler)))
                return false;
        }
    }
    return has_textures;
}

static bool has_other_line(const limn_record *record, const limn_record_line *line) {
    for (const limn_record_line *other = limn_record_find(record, line->name); other;
         other = other->namesake)
        if (other != line && !other->is_dropped && strcmp(other->name, line->name) == 0)
            return true;
    return false;
}

static bool is_gone(const limn_folder_job *job, const char *name) {
    char *path = limn_path_join(job->folder, name, NULL);
    const bool gone = path && !limn_file_exists(path);
    free(path);
    return gone;
}

void limn_mark_leftovers(limn_record *record, const limn_folder_job *job, const char *source) {
    for (limn_record_line *line = record->first; line && !job->is_partial; line = line->next) {
        const bool is_known = *line->source != '\0';
        if (line->is_dropped || line->fate != LIMN_UNTOUCHED)
            continue;
        if (is_known && !limn_record_is_from(line, source))
            continue;
        const bool has_other = has_other_line(record, line);
        if (is_gone(job, line->name) || (is_known && has_other))
            line->is_dropped = true;
        else if (!has_other || line == limn_record_find(record, line->name))
            line->fate = is_known ? LIMN_STALE : LIMN_UNCLAIMED;
    }
}

static void warn_of(const limn_record *record, const limn_folder_job *job, limn_fate fate,
                    const char *what) {
    limn_text names = {0};
    for (const limn_record_line *line = record->first; line; line = line->next) {
        if (line->fate == fate)
            limn_text_printf(&names, "%s%s", names.length ? ", " : "", line->name);
        if (names.length > (line->next ? LONGEST_LIST : 0)) {
            limn_warn(job->log, "%s: %s: %s", job->folder, what, names.bytes);
            names.length = 0;
        }
    }
    limn_text_free(&names);
}

void limn_warn_of_leftovers(const limn_record *record, const limn_folder_job *job) {
    warn_of(record, job, LIMN_COPIED,
            "these were replaced, but limn 0.1 did not record their input, so the old ones are "
            "kept in " LIMN_KEPT_FOLDER);
    warn_of(record, job, LIMN_STALE,
            "this input no longer writes these, so a game that loads them gets an old version; "
            "delete them once it does not");
    warn_of(record, job, LIMN_UNCLAIMED,
            "limn 0.1 wrote these, and this export does not; any that came from this input are "
            "out of date");
}
