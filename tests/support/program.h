/* Runs real programs, in the scratch folder and without a shell. */
#ifndef LIMN_TESTS_PROGRAM_H
#define LIMN_TESTS_PROGRAM_H

#include "support/support.h"

#define TEST_LIMN (LIMN_BUILD_DIR "/limn")

typedef struct test_result {
    int status; /* 128 plus the signal, if one ended it */
    const char *out, *err;
} test_result;

/* `arguments` ends in NULL. Starting returns a process id, to signal or to wait for. */
int test_start(const char *const *arguments);
test_result test_wait(int process);
/* Fails the test, showing standard error, unless the program ended with `status`. */
test_result test_expect(int status, test_result result);

#define test_run(...) test_wait(test_start((const char *const[]){__VA_ARGS__, NULL}))
/* Runs limn, which must exit with `status`. */
#define test_limn(status, ...) test_expect(status, test_run(TEST_LIMN, __VA_ARGS__))

/* The text of a file, which lasts until the program ends. */
const char *test_read_text(const char *path);
bool test_same_bytes(const char *path_a, const char *path_b);
/* How many names, hidden ones too, are in a folder of the scratch folder. */
int test_count_files(const char *folder);

#endif
