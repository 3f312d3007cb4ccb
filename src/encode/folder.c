#include "encode/folder.h"

#include <inttypes.h>
#include <limn/clip.h>
#include <limn/export.h>
#include <stdlib.h>
#include <string.h>

#include "base/changes.h"
#include "base/file.h"
#include "encode/leftovers.h"

#define NOT_OURS "limn did not write this file, or it has been changed since"

typedef struct writer {
    const limn_folder_job *job;
    const limn_folder_file *files;
    size_t count;
    const limn_folder_file *file; /* the one being written */
    limn_changes changes;
    limn_record record;
    limn_text source;
    limn_error *error;
} writer;

static uint64_t hash_of(const limn_text *bytes) {
    return limn_hash(LIMN_HASH_START, limn_text_string(bytes), bytes->length);
}

/* Names the input in the record by its path relative to the output folder, so that the two can be
 * moved together. A pipe has no such path, so it is named by a hash of the output. */
void limn_name_source(const limn_folder_job *job, const limn_folder_file *files, size_t count,
                      limn_text *source) {
    char *way = limn_path_between(job->folder, job->input);
    if (!limn_is_stream(job->input)) {
        limn_text_add(source, way ? way : job->input);
    } else {
        uint64_t hash = 0;
        for (size_t i = 0; i < count; i++)
            hash = limn_hash(hash, limn_text_string(&files[i].bytes), files[i].bytes.length);
        limn_text_printf(source, "the stream %016" PRIx64, hash);
    }
    limn_text_printf(source, " for %s", job->target);
    free(way);
}

static bool refuse_link(const writer *out, const char *path) {
    return limn_fail_in(out->error, path, "it is a link, which limn did not write");
}

static bool read_record(writer *out, const char *path) {
    const limn_entry_kind kind = limn_entry_at(path);
    if (kind == LIMN_LINK_ENTRY && !out->job->force)
        return refuse_link(out, path);
    if (kind != LIMN_FILE_ENTRY)
        return true;
    char *text = (char *)limn_file_read(path, NULL, out->error);
    bool ok = text != NULL;
    if (ok && limn_is_record(text))
        ok = limn_record_parse(&out->record, text, out->error);
    else if (ok && !out->job->force)
        ok = limn_fail_in(out->error, path, NOT_OURS);
    free(text);
    return ok;
}

static bool make_subfolder(writer *out, const char *path) {
    bool leads_out = false;
    if (limn_entry_at(path) == LIMN_LINK_ENTRY) {
        char *way = limn_path_between(out->job->folder, path);
        leads_out = !way || strcmp(way, "..") == 0 || limn_starts_with(way, "../");
        free(way);
    }
    if (leads_out && !out->job->force)
        return refuse_link(out, path);
    if (leads_out && !limn_changes_remove(&out->changes, path, out->error))
        return false;
    return limn_changes_make_folder(&out->changes, path, out->error);
}

static bool is_from_another(const limn_record_line *old, const limn_record_line *line) {
    return *old->source && strcmp(old->source, line->source) != 0;
}

/* A file that was the same for two targets of one input, such as a texture, changes for both.
 * A shared one changes for all: another device may round its texels differently. */
static bool changes_too(const writer *out, const limn_record_line *old,
                        const limn_record_line *line) {
    if (out->file->shared)
        return true;
    return limn_same_input(old->source, line->source) &&
           limn_record_lists(&out->record, line->name, line->source);
}

static bool copy_aside(writer *out, limn_record_line *line, const uint8_t *bytes, size_t size) {
    char *folder = limn_path_join(out->job->folder, LIMN_KEPT_FOLDER, out->error);
    bool ok = folder && make_subfolder(out, folder);
    limn_text path = {0};
    if (ok)
        limn_text_printf(&path, "%s/%s", folder, limn_path_name(line->name));
    while (ok && !path.failed && limn_entry_at(path.bytes) != LIMN_NO_ENTRY)
        limn_text_add(&path, "~");
    ok = ok && (!path.failed || limn_fail_memory(out->error)) &&
         limn_changes_write(&out->changes, path.bytes, bytes, size, out->error);
    line->fate = LIMN_COPIED;
    limn_text_free(&path);
    free(folder);
    return ok;
}

/* A game's table that only gains rows still serves the input that wrote it. */
static bool gains_rows(const limn_folder_file *file, const uint8_t *bytes, size_t size) {
    return limn_has_extension(file->name, ".2da") && file->bytes.length >= size &&
           memcmp(limn_text_string(&file->bytes), bytes, size) == 0;
}

/* Whether the existing file is unchanged since limn wrote it, and no other input needs it as it is.
 * Where the record cannot say, a copy is kept. */
static bool may_replace_bytes(writer *out, const char *path, limn_record_line *line,
                              const uint8_t *bytes, size_t size) {
    const uint64_t hash = limn_hash(LIMN_HASH_START, bytes, size);
    bool is_listed = false, is_ours = false;
    for (const limn_record_line *old = line->namesake; old; old = old->namesake) {
        if (old->hash != hash)
            continue;
        if (hash != line->hash && is_from_another(old, line) && !changes_too(out, old, line) &&
            !gains_rows(out->file, bytes, size))
            return limn_fail_in(out->error, path,
                                "limn did not write it for this export, but from %s", old->source);
        is_listed = true;
        is_ours |= *old->source != '\0';
    }
    if (!is_listed)
        return limn_fail_in(out->error, path, NOT_OURS);
    if (is_ours || hash == line->hash)
        return true;
    if (limn_is_other_material(&out->record, line->name, (const char *)bytes, out->files,
                               out->count))
        return limn_fail_in(out->error, path,
                            "limn did not write it for this export: limn 0.1 wrote it for a "
                            "material with other textures");
    return copy_aside(out, line, bytes, size);
}

static bool may_replace(writer *out, const char *path, limn_record_line *line) {
    size_t size = 0;
    uint8_t *bytes = limn_file_read(path, &size, out->error);
    const bool ok = bytes && may_replace_bytes(out, path, line, bytes, size);
    free(bytes);
    return ok;
}

/* Names that differ only by case collide on many file systems, where the folder may be copied. */
static bool check_case(const writer *out, const char *path, const limn_record_line *line) {
    for (const limn_record_line *old = line->namesake; old; old = old->namesake) {
        if (strcmp(old->name, line->name) == 0 || !is_from_another(old, line))
            continue;
        char *twin = limn_path_join(out->job->folder, old->name, out->error);
        const bool is_gone = twin && !limn_file_exists(twin);
        free(twin);
        if (!is_gone)
            return limn_fail_in(out->error, path,
                                "it differs only by case from %s, which limn did not write for "
                                "this export, but from %s",
                                old->name, old->source);
    }
    return true;
}

static bool is_import_file(const char *path) {
    return limn_has_extension(path, LIMN_IMPORT_EXTENSION) &&
           limn_entry_at(path) == LIMN_FILE_ENTRY;
}

static bool may_write(writer *out, const char *path, limn_record_line *line) {
    const limn_entry_kind kind = limn_entry_at(path);
    if (!limn_check_output(out->job->document, path, out->error))
        return false;
    if (out->job->force)
        return true;
    if (kind == LIMN_LINK_ENTRY)
        return refuse_link(out, path);
    if (kind != LIMN_FILE_ENTRY)
        return check_case(out, path, line);
    return is_import_file(path) || may_replace(out, path, line);
}

static bool was_written_before(const limn_record_line *line) {
    for (const limn_record_line *old = line->namesake; old; old = old->namesake)
        if (old->hash == line->hash)
            return true;
    return false;
}

/* Godot rewrites an import file, with the id that scenes know the texture by and the user's own
 * choices. So one that exists is kept, and only new settings go after it, where they win. */
static bool update_import_file(writer *out, const char *path, bool is_new) {
    if (!is_new && !out->job->force)
        return true;
    char *old = (char *)limn_file_read(path, NULL, out->error);
    if (!old)
        return false;
    const char *settings = limn_text_string(&out->file->bytes);
    const size_t length = strlen(old), added = out->file->bytes.length;
    limn_text text = {0};
    limn_text_add(&text, old);
    if (length < added || strcmp(old + length - added, settings) != 0)
        limn_text_printf(&text, "\n%s", settings);
    const bool ok =
        text.failed ? limn_fail_memory(out->error)
                    : limn_changes_write(&out->changes, path, text.bytes, text.length, out->error);
    limn_text_free(&text);
    free(old);
    return ok;
}

static bool write_file(writer *out, const char *path, const limn_folder_file *file) {
    if (file->bytes.failed || out->source.failed)
        return limn_fail_memory(out->error);
    if (strchr(file->name, '/')) {
        char *subfolder = limn_path_folder(path, out->error);
        const bool ok = subfolder && make_subfolder(out, subfolder);
        free(subfolder);
        if (!ok)
            return false;
    }
    limn_record_line *line = limn_record_add(&out->record, hash_of(&file->bytes), file->name,
                                             out->source.bytes, out->error);
    if (!line)
        return false;
    line->fate = LIMN_WRITTEN;
    out->file = file;
    if (!may_write(out, path, line))
        return false;
    const bool is_new = !was_written_before(line);
    for (limn_record_line *old = line->namesake; old; old = old->namesake) {
        if (strcmp(old->name, line->name) != 0)
            continue;
        if (changes_too(out, old, line))
            old->hash = line->hash;
        old->is_dropped = old->hash != line->hash || !is_from_another(old, line);
    }
    if (is_import_file(path))
        return update_import_file(out, path, is_new);
    return limn_changes_write(&out->changes, path, file->bytes.bytes, file->bytes.length,
                              out->error);
}

static bool report(const writer *out, size_t done, size_t count) {
    const limn_progress progress = out->job->progress;
    return !progress.report || progress.report(progress.user, done, count) ||
           limn_fail_as(CANCELLED, out->error, "cancelled");
}

static bool write_files(writer *out) {
    const limn_folder_file *files = out->files;
    const size_t count = out->count;
    for (size_t i = 0; i < count; i++) {
        char *path = limn_path_join(out->job->folder, files[i].name, out->error);
        const bool ok = path && write_file(out, path, &files[i]);
        free(path);
        if (!ok || !report(out, i + 1, count))
            return false;
    }
    return true;
}

static bool write_with_record(writer *out, const char *path) {
    limn_name_source(out->job, out->files, out->count, &out->source);
    if (!limn_check_output(out->job->document, path, out->error) || !read_record(out, path) ||
        !write_files(out))
        return false;
    limn_mark_leftovers(&out->record, out->job, limn_text_string(&out->source));
    limn_text text = {0};
    limn_record_print(&out->record, &text);
    const bool ok =
        text.failed ? limn_fail_memory(out->error)
                    : limn_changes_write(&out->changes, path, text.bytes, text.length, out->error);
    limn_text_free(&text);
    return ok;
}

bool limn_write_folder(const limn_folder_job *job, const limn_folder_file *files, size_t count,
                       limn_error *error) {
    writer out = {job, files, count, .error = error};
    char *record = report(&out, 0, count) ? limn_path_join(job->folder, job->record, error) : NULL;
    if (!record)
        return false;
    bool ok =
        limn_changes_begin(&out.changes, job->folder, error) && write_with_record(&out, record);
    ok = limn_changes_end(&out.changes, ok, error);
    for (size_t i = 0; ok && job->wrote && i < count; i++) {
        char *path = limn_path_join(job->folder, files[i].name, NULL);
        job->wrote(job->user, path ? path : files[i].name);
        free(path);
    }
    if (ok)
        limn_warn_of_leftovers(&out.record, job);
    free(record);
    limn_text_free(&out.source);
    limn_record_free(&out.record);
    return ok;
}

bool limn_make_folder_for(const char *path, limn_error *error) {
    char *folder = limn_path_folder(path, error);
    const bool ok = folder && limn_folder_create(folder, error);
    free(folder);
    return ok;
}
