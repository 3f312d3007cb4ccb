#include "encode/sharing.h"

#include <stdlib.h>
#include <string.h>

#include "base/changes.h"
#include "base/file.h"

static char *read_text(const limn_folder_job *job, const char *name) {
    char *path = limn_path_join(job->folder, name, NULL);
    const bool is_file = path && limn_entry_at(path) == LIMN_FILE_ENTRY;
    char *text = is_file ? (char *)limn_file_read(path, NULL, NULL) : NULL;
    free(path);
    return text;
}

void limn_sharing_begin(limn_sharing *sharing, const limn_folder_job *job,
                        const limn_folder_file *files, size_t count) {
    *sharing = (limn_sharing){.job = job};
    limn_name_source(job, files, count, &sharing->source);
    char *text = read_text(job, job->record);
    if (text && limn_is_record(text))
        limn_record_parse(&sharing->record, text, NULL);
    free(text);
}

void limn_sharing_end(limn_sharing *sharing) {
    limn_record_free(&sharing->record);
    limn_text_free(&sharing->source);
}

static bool is_ours(const limn_sharing *sharing, const char *name) {
    return limn_record_lists(&sharing->record, name, limn_text_string(&sharing->source));
}

/* A note's title names its engine. */
static bool is_other_targets(const limn_sharing *sharing, const limn_folder_file *note) {
    if (!limn_record_find(&sharing->record, note->name) || is_ours(sharing, note->name))
        return false;
    const char *text = limn_text_string(&note->bytes);
    char *old = read_text(sharing->job, note->name);
    const bool differs = old && strncmp(old, text, strcspn(text, "\n")) != 0;
    free(old);
    return differs;
}

/* A file's first lines say "see NAME.md". */
static void point_to(limn_text *bytes, const char *old_name, const char *new_name) {
    char pointer[128];
    snprintf(pointer, sizeof pointer, "limn; see %s", old_name);
    const char *found = strstr(limn_text_string(bytes), pointer);
    if (!found)
        return;
    const char *rest = found + strlen(pointer);
    limn_text changed = {0};
    limn_text_append(&changed, bytes->bytes, (size_t)(rest - bytes->bytes) - strlen(old_name));
    limn_text_add(&changed, new_name);
    limn_text_append(&changed, rest, bytes->length - (size_t)(rest - bytes->bytes));
    limn_text_free(bytes);
    *bytes = changed;
}

bool limn_sharing_name_notes(limn_sharing *sharing, limn_folder_file *files, size_t count,
                             limn_error *error) {
    for (size_t i = 0, first = 0; i < count; i++) {
        const char *name = files[i].name;
        if (!limn_has_extension(name, ".md"))
            continue;
        char own[128];
        snprintf(own, sizeof own, "%.*s.%s.md", (int)strcspn(name, "."), name,
                 sharing->job->target);
        if (is_ours(sharing, own) || is_other_targets(sharing, &files[i])) {
            files[i].name = limn_arena_text(&sharing->record.arena, own, strlen(own));
            if (!files[i].name)
                return limn_fail_memory(error);
            /* A note comes after the files that it describes. */
            for (size_t j = first; j < i; j++)
                point_to(&files[j].bytes, name, own);
        }
        first = i + 1;
    }
    return true;
}
