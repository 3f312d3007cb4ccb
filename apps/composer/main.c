/* limn-composer [REQUEST_FILE ANSWER_FILE]: the composer as a program, for an engine's editor. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "composer.h"

enum { ANSWERED, REFUSED, NO_ANSWER };
enum { LARGEST_REQUEST = 64 << 20 };

/* Only Windows' wide calls reach every path. */
#ifdef _WIN32
typedef wchar_t path_char;
#define OPEN(path, mode) _wfopen(path, L##mode)
#define MAIN wmain
int wmain(int count, path_char **arguments);
#else
typedef char path_char;
#define OPEN(path, mode) fopen(path, mode)
#define MAIN main
#endif

static int fail(const char *what, const char *why) {
    fprintf(stderr, "limn-composer: cannot %s: %s\n", what, why);
    return NO_ANSWER;
}

/* Returns what went wrong, or NULL. */
static const char *read_request(FILE *file, limn_text *request) {
    if (!file)
        return strerror(errno);
    char chunk[16384];
    while (!feof(file) && !ferror(file) && request->length <= LARGEST_REQUEST)
        limn_text_append(request, chunk, fread(chunk, 1, sizeof chunk, file));
    const char *problem = ferror(file) || request->failed ? strerror(errno) : NULL;
    fclose(file);
    return request->length > LARGEST_REQUEST ? "it is larger than the limit of 64 MiB" : problem;
}

static bool write_answer(FILE *file, const char *answer) {
    if (!file)
        return false;
    const bool ok = fputs(answer, file) >= 0;
    return fclose(file) == 0 && ok;
}

int MAIN(int count, path_char **arguments) {
    if (count != 1 && count != 3) {
        fputs("usage: limn-composer [REQUEST_FILE ANSWER_FILE]\n", stderr);
        return NO_ANSWER;
    }
    limn_text request = {0};
    const char *problem = read_request(count == 3 ? OPEN(arguments[1], "rb") : stdin, &request);
    bool refused = false;
    char *answer = problem ? NULL : limn_composer_answer(limn_text_string(&request), &refused);
    int status = refused ? REFUSED : ANSWERED;
    if (problem)
        status = fail("read the request", problem);
    else if (!answer)
        status = fail("answer", "out of memory");
    else if (!write_answer(count == 3 ? OPEN(arguments[2], "wb") : stdout, answer))
        status = fail("write the answer", strerror(errno));
    limn_text_free(&request);
    free(answer);
    return status;
}
