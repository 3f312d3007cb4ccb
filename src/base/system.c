
#include "base/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include "base/error.h"
#include "base/file.h"

char *limn_cache_folder(void) {
    static const struct {
        const char *variable, *below;
    } homes[] = {{"XDG_CACHE_HOME", "limn"}, {"LOCALAPPDATA", "limn"}, {"HOME", ".cache/limn"}};
    for (size_t i = 0; i < sizeof homes / sizeof homes[0]; i++) {
        const char *home = getenv(homes[i].variable);
        if (!home || !*home)
            continue;
        char *folder = limn_path_join(home, homes[i].below, NULL);
        if (folder && limn_folder_create(folder, NULL))
            return folder;
        free(folder);
        break;
    }
    return NULL;
}

void limn_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
}

double limn_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool limn_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool limn_check_overwrite(const char *output, const char *input, limn_error *error) {
    return !limn_same_file(output, input) ||
           limn_fail_in(error, output, "this is an input, and limn never overwrites one");
}

/* The path of a file in the running program's folder, or NULL where that is not known. */
static char *beside_program(const char *name) {
    char *program = NULL;
#ifdef __linux__
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel hands the path over as a number. */
    program = realpath((const char *)getauxval(AT_EXECFN), NULL);
#endif
    char *folder = program ? limn_path_folder(program, NULL) : NULL;
    char *path = folder ? limn_path_join(folder, name, NULL) : NULL;
    free(folder);
    free(program);
    return path;
}

void limn_become_program(const char *const *arguments, limn_error *error) {
    char *beside = beside_program(arguments[0]);
    execvp(beside && limn_file_exists(beside) ? beside : arguments[0], (char *const *)arguments);
    limn_fail(error, "cannot start %s: %s", arguments[0], strerror(errno));
    free(beside);
}

limn_hint limn_suggest(const char *wrong, const char *const *names) {
    limn_nearest nearest = {.wrong = wrong};
    while (*names)
        limn_nearest_offer(&nearest, *names++);
    limn_hint hint;
    snprintf(hint.text, sizeof hint.text, "%s", limn_nearest_hint(&nearest));
    return hint;
}
