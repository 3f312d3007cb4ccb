/* Each step is noted as it is taken. Nothing old is deleted before the last one has succeeded. */
#include "base/changes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/file.h>
#endif

#include "base/file.h"
#include "base/text.h"

#ifdef _WIN32
#define lstat stat
#define S_ISLNK(mode) false
#define realpath(path, unused) _fullpath(NULL, path, 0)
#endif

typedef enum step_kind { NOT_TAKEN, MADE_FOLDER, SET_ASIDE, WROTE, PLACED } step_kind;

typedef struct limn_change {
    step_kind kind;
    const char *path, *hidden;
} step;

limn_entry_kind limn_entry_at(const char *path) {
    struct stat info;
    if (lstat(path, &info) != 0)
        return LIMN_NO_ENTRY;
    if (S_ISLNK(info.st_mode))
        return LIMN_LINK_ENTRY;
    if (S_ISDIR(info.st_mode))
        return LIMN_FOLDER_ENTRY;
    return S_ISREG(info.st_mode) ? LIMN_FILE_ENTRY : LIMN_DEVICE_ENTRY;
}

bool limn_is_stream(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode);
}

/* Ends in a slash. NULL if nothing is there. */
static char *whole_path(const char *path) {
    char *real = realpath(*path ? path : ".", NULL);
    char *whole = real ? limn_path_join(real, "", NULL) : NULL;
    free(real);
    return whole;
}

char *limn_path_between(const char *folder, const char *path) {
    char *from = whole_path(folder), *to = whole_path(path), *way = NULL;
    if (from && to) {
        size_t shared = 0;
        for (size_t i = 0; from[i] && from[i] == to[i]; i++)
            shared = from[i] == '/' ? i + 1 : shared;
        limn_text text = {0};
        for (const char *c = from + shared; *c; c++)
            limn_text_add(&text, *c == '/' ? "../" : "");
        limn_text_add(&text, to + shared);
        if (text.length > 0)
            text.bytes[--text.length] = '\0';
        way = limn_text_take(&text, NULL);
    }
    free(from);
    free(to);
    return way;
}

/* Notes a step before it is taken, so that none is taken which cannot be undone. */
static step *add_step(limn_changes *changes, const char *path, limn_error *error) {
    limn_text hidden = {0};
    for (int attempt = 0; attempt == 0 || limn_entry_at(limn_text_string(&hidden)); attempt++) {
        hidden.length = 0;
        limn_text_printf(&hidden, "%.*s.limn-%ld-%zu-%d.part", (int)(limn_path_name(path) - path),
                         path, (long)getpid(), changes->count, attempt);
    }
    const step added = {NOT_TAKEN, limn_arena_text(&changes->paths, path, strlen(path)),
                        limn_arena_text(&changes->paths, limn_text_string(&hidden), hidden.length)};
    const bool is_whole = added.path && added.hidden && !hidden.failed;
    limn_text_free(&hidden);
    if (!is_whole) {
        limn_fail_memory(error);
        return NULL;
    }
    if (!LIMN_PUSH(changes->steps, changes->count, changes->capacity, added, error))
        return NULL;
    return &changes->steps[changes->count - 1];
}

bool limn_changes_make_folder(limn_changes *changes, const char *path, limn_error *error) {
    if (limn_folder_exists(path))
        return true;
    char *parent = limn_path_folder(path, error);
    const bool has_parent =
        parent && (strcmp(parent, path) == 0 || limn_changes_make_folder(changes, parent, error));
    free(parent);
    step *made = has_parent ? add_step(changes, path, error) : NULL;
    if (!made)
        return false;
    if (limn_folder_exists(path)) /* it ends in a slash, or in two dots */
        return true;
    if (!limn_folder_create(path, error))
        return false;
    made->kind = MADE_FOLDER;
    return true;
}

bool limn_changes_begin(limn_changes *changes, const char *folder, limn_error *error) {
    *changes = (limn_changes){.lock = -1};
    if (!limn_changes_make_folder(changes, folder, error))
        return false;
#ifndef _WIN32
    /* Some network drives have no locks, and are written without. */
    changes->lock = open(*folder ? folder : ".", O_RDONLY | O_CLOEXEC);
    if (changes->lock >= 0)
        flock(changes->lock, LOCK_EX);
#endif
    return true;
}

bool limn_changes_remove(limn_changes *changes, const char *path, limn_error *error) {
    const limn_entry_kind kind = limn_entry_at(path);
    if (kind == LIMN_NO_ENTRY)
        return true;
    if (kind != LIMN_FILE_ENTRY && kind != LIMN_LINK_ENTRY)
        return limn_fail_file(error, path, "cannot write it: it is not an ordinary file");
    step *aside = add_step(changes, path, error);
    if (!aside)
        return false;
    if (rename(path, aside->hidden) != 0)
        return limn_fail_in(error, path, "cannot replace it: %s", strerror(errno));
    aside->kind = SET_ASIDE;
    return true;
}

bool limn_changes_write(limn_changes *changes, const char *path, const void *bytes, size_t size,
                        limn_error *error) {
    step *written = add_step(changes, path, error);
    if (!written)
        return false;
    FILE *file = fopen(written->hidden, "wbx");
    if (!file)
        return limn_fail_file(error, path, "cannot write it: %s", strerror(errno));
    written->kind = WROTE;
    const bool is_whole = size == 0 || fwrite(bytes, 1, size, file) == size;
    if (fclose(file) != 0 || !is_whole)
        return limn_fail_file(error, path, "cannot write it: %s", strerror(errno));
    struct stat old;
    if (lstat(path, &old) == 0 && S_ISREG(old.st_mode))
        chmod(written->hidden, old.st_mode & 0777);
    return true;
}

static bool place(limn_changes *changes, size_t index, limn_error *error) {
    const step written = changes->steps[index];
    step *placed = NULL;
    if (limn_changes_remove(changes, written.path, error))
        placed = add_step(changes, written.path, error);
    if (!placed)
        return false;
    if (rename(written.hidden, written.path) != 0)
        return limn_fail_file(error, written.path, "cannot write it: %s", strerror(errno));
    placed->kind = PLACED;
    return true;
}

static void undo(const step *taken) {
    if (taken->kind == MADE_FOLDER)
        rmdir(taken->path);
    else if (taken->kind == SET_ASIDE)
        rename(taken->hidden, taken->path);
    else if (taken->kind == WROTE)
        remove(taken->hidden);
    else if (taken->kind == PLACED)
        remove(taken->path);
}

bool limn_changes_end(limn_changes *changes, bool keep, limn_error *error) {
    for (size_t i = 0; keep && i < changes->count; i++)
        if (changes->steps[i].kind == WROTE)
            keep = place(changes, i, error);
    for (size_t i = changes->count; i-- > 0;) {
        if (!keep)
            undo(&changes->steps[i]);
        else if (changes->steps[i].kind == SET_ASIDE)
            remove(changes->steps[i].hidden);
    }
    if (changes->lock >= 0)
        close(changes->lock);
    free(changes->steps);
    limn_arena_free(&changes->paths);
    *changes = (limn_changes){.lock = -1};
    return keep;
}
