/* What limn's own programs need from the operating system, and for their messages. */
#ifndef LIMN_BASE_SYSTEM_H
#define LIMN_BASE_SYSTEM_H

#include <limn/base.h>
#include <stdio.h>

/* The user's folder for compiled programs, $XDG_CACHE_HOME/limn, made if it is not there; or NULL
 * if there can be none. The caller frees it. */
char *limn_cache_folder(void);
/* Has the process keep the memory that it frees. Mesa's software renderer frees and takes back its
 * buffers on every frame, and the page faults can cost a fifth of the frame. */
void limn_keep_freed_memory(void);
/* Seconds on a clock that never goes back. */
double limn_now(void);
bool limn_is_terminal(FILE *stream);
/* Fails if writing to `output` would replace the file `input`. */
bool limn_check_overwrite(const char *output, const char *input, limn_error *error);
/* Replaces this process with the program arguments[0], from beside the running program or else
 * from the PATH. `arguments` ends in NULL. It returns only if that fails. */
void limn_become_program(const char *const *arguments, limn_error *error);

typedef struct limn_hint {
    char text[128];
} limn_hint;

/* "; did you mean 'x'?" for the nearest of `names`, which ends in NULL; or "" if none is close. */
limn_hint limn_suggest(const char *wrong, const char *const *names);

#endif
