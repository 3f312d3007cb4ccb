#include "encode/folder.h"

#include <inttypes.h>
#include <limn/clip.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/table.h"

#define RECORD_TITLE "Files written by limn, which it may replace:"

typedef struct record {
    limn_text text;
    limn_table lines;
} record;

static bool refuse(const char *path, limn_error *error) {
    return limn_fail_in(error, path, "limn did not write this file, or it has been changed since");
}

static bool add_line(record *list, const char *line, size_t length, limn_error *error) {
    if (limn_table_find(&list->lines, line, length))
        return true;
    limn_text_printf(&list->text, "%.*s\n", (int)length, line);
    return limn_table_store(&list->lines, line, length, list, error);
}

static bool read_record(const limn_folder_job *job, const char *path, record *list,
                        limn_error *error) {
    bool ok = add_line(list, RECORD_TITLE, strlen(RECORD_TITLE), error);
    if (!ok || !limn_file_exists(path))
        return ok;
    char *old = (char *)limn_file_read(path, NULL, error);
    const bool is_record = old && limn_starts_with(old, RECORD_TITLE);
    ok = old && (is_record || job->force || refuse(path, error));
    for (const char *line = old; is_record && ok && *(line += strspn(line, "\r\n"));
         line += strcspn(line, "\r\n"))
        ok = add_line(list, line, strcspn(line, "\r\n"), error);
    free(old);
    return ok;
}

static void describe(limn_text *line, const char *name, const void *bytes, size_t size) {
    line->length = 0;
    limn_text_printf(line, "%016" PRIx64 " %s", limn_hash(LIMN_HASH_START, bytes, size), name);
}

/* Checks that a file may be written, and adds it to the record. */
static bool claim(const limn_folder_job *job, const limn_folder_file *file, record *list,
                  limn_error *error) {
    char *path = limn_path_join(job->folder, file->name, error);
    limn_text line = {0};
    describe(&line, file->name, limn_text_string(&file->bytes), file->bytes.length);
    bool ok = path && ((!file->bytes.failed && !line.failed) || limn_fail_memory(error)) &&
              limn_check_output(job->document, path, error) &&
              add_line(list, line.bytes, line.length, error);
    if (ok && !job->force && limn_file_exists(path)) {
        size_t size = 0;
        uint8_t *old = limn_file_read(path, &size, error);
        if (old)
            describe(&line, file->name, old, size);
        ok = old && (limn_table_find(&list->lines, line.bytes, line.length) || refuse(path, error));
        free(old);
    }
    limn_text_free(&line);
    free(path);
    return ok;
}

bool limn_make_folder_for(const char *path, limn_error *error) {
    char *folder = limn_path_folder(path, error);
    const bool ok = folder && limn_folder_create(folder, error);
    free(folder);
    return ok;
}

static bool write_file(const char *path, const limn_text *bytes, limn_error *error) {
    return limn_make_folder_for(path, error) &&
           limn_file_write(path, bytes->bytes, bytes->length, error);
}

bool limn_write_folder(const limn_folder_job *job, const limn_folder_file *files, size_t count,
                       limn_error *error) {
    record list = {0};
    char *record_path = limn_path_join(job->folder, job->record, error);
    bool ok = record_path && limn_check_output(job->document, record_path, error) &&
              read_record(job, record_path, &list, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = claim(job, &files[i], &list, error);
    /* The record goes first, so that a job that stops half way can be run again. */
    ok = ok && (!list.text.failed || limn_fail_memory(error)) &&
         write_file(record_path, &list.text, error);
    for (size_t i = 0; ok && i < count; i++) {
        char *path = limn_path_join(job->folder, files[i].name, error);
        ok = path && write_file(path, &files[i].bytes, error);
        if (ok && job->wrote)
            job->wrote(job->user, path);
        free(path);
    }
    free(record_path);
    limn_text_free(&list.text);
    limn_table_free(&list.lines, NULL);
    return ok;
}
