#include "encode/sharing.h"

#include <stdlib.h>
#include <string.h>

#include "base/changes.h"
#include "base/file.h"

enum { LONGEST_NAME = 128 };

/* A note comes after the files that it describes. */
static bool is_note(const char *name) {
    return limn_has_extension(name, ".md");
}

static char *read_text(const limn_folder_job *job, const char *name) {
    char *path = limn_path_join(job->folder, name, NULL);
    const bool is_file = path && limn_entry_at(path) == LIMN_FILE_ENTRY;
    char *text = is_file ? (char *)limn_file_read(path, NULL, NULL) : NULL;
    free(path);
    return text;
}

void limn_sharing_begin(limn_sharing *sharing, const limn_folder_job *job) {
    *sharing = (limn_sharing){.job = job};
    limn_name_source(job, NULL, 0, &sharing->source);
    char *text = read_text(job, job->record);
    if (text && limn_is_record(text))
        limn_record_parse(&sharing->record, text, NULL);
    free(text);
}

void limn_sharing_end(limn_sharing *sharing) {
    limn_record_free(&sharing->record);
    limn_table_free(&sharing->clashes, NULL);
    limn_text_free(&sharing->source);
}

static bool is_ours(const limn_sharing *sharing, const char *name) {
    return limn_record_lists(&sharing->record, name, limn_text_string(&sharing->source));
}

static bool is_needed_as_it_is(const limn_sharing *sharing, const limn_folder_file *file) {
    if (file->shared || !is_ours(sharing, file->name))
        return false;
    const uint64_t hash =
        limn_hash(LIMN_HASH_START, limn_text_string(&file->bytes), file->bytes.length);
    const char *source = limn_text_string(&sharing->source);
    for (const limn_record_line *line = limn_record_find(&sharing->record, file->name); line;
         line = line->namesake) {
        const bool is_this_input =
            limn_record_is_from(line, source) || limn_same_input(line->source, source);
        if (line->hash != hash && !is_this_input)
            return true;
    }
    return false;
}

bool limn_sharing_find_clashes(limn_sharing *sharing, const limn_folder_file *files, size_t count) {
    const size_t before = sharing->clashes.count;
    bool clashes = false;
    for (size_t i = 0; i < count && !sharing->job->force; i++) {
        clashes |= is_needed_as_it_is(sharing, &files[i]);
        if (!clashes || !is_note(files[i].name))
            continue;
        char name[LONGEST_NAME];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(files[i].name, "."), files[i].name);
        if (!limn_table_get(&sharing->clashes, name))
            limn_table_put(&sharing->clashes, name, "", NULL);
        clashes = false;
    }
    return sharing->clashes.count > before;
}

bool limn_sharing_gives_way(void *user, const char *name, const char *own_name) {
    limn_sharing *sharing = user;
    if (limn_table_get(&sharing->clashes, name)) {
        char *kept = limn_arena_text(&sharing->record.arena, own_name, strlen(own_name));
        return kept && limn_table_put(&sharing->clashes, name, kept, NULL);
    }
    char note[LONGEST_NAME], targets_note[LONGEST_NAME];
    snprintf(note, sizeof note, "%s.md", own_name);
    snprintf(targets_note, sizeof targets_note, "%s.%s.md", own_name, sharing->job->target);
    return is_ours(sharing, note) || is_ours(sharing, targets_note);
}

void limn_sharing_warn(const limn_sharing *sharing) {
    for (size_t i = 0; i < sharing->clashes.capacity; i++) {
        const limn_table_entry *clash = &sharing->clashes.entries[i];
        if (clash->key)
            limn_warn(sharing->job->log,
                      "%s: another input still needs '%.*s' as it was, so this one's is now called "
                      "'%s'; have the game load that",
                      sharing->job->folder, (int)clash->size, clash->key,
                      (const char *)clash->value);
    }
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
    char pointer[LONGEST_NAME];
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
        if (!is_note(name))
            continue;
        char own[LONGEST_NAME];
        snprintf(own, sizeof own, "%.*s.%s.md", (int)strcspn(name, "."), name,
                 sharing->job->target);
        if (is_ours(sharing, own) || is_other_targets(sharing, &files[i])) {
            files[i].name = limn_arena_text(&sharing->record.arena, own, strlen(own));
            if (!files[i].name)
                return limn_fail_memory(error);
            for (size_t j = first; j < i; j++)
                point_to(&files[j].bytes, name, own);
        }
        first = i + 1;
    }
    return true;
}
