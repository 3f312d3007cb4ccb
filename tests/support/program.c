#include "support/program.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

int test_start(const char *const *arguments) {
    const char *folder = test_path("."), *cache = test_path(".cache");
    const char *out = test_write(".stdout", ""), *err = test_write(".stderr", "");
    const char *home = getenv("HOME"), *usual = getenv("XDG_CACHE_HOME");
    /* limn gets a cache of its own, while the driver keeps the one that makes tests quick. */
    if (usual)
        setenv("MESA_SHADER_CACHE_DIR", usual, false);
    else if (home)
        setenv("MESA_SHADER_CACHE_DIR", test_format("%s/.cache", home), false);
    setenv("XDG_CACHE_HOME", cache, true);
    fflush(NULL);
    const pid_t process = fork();
    assert_true(process >= 0);
    if (process == 0) {
        signal(SIGINT, SIG_DFL);
        if (chdir(folder) == 0 && freopen(out, "w", stdout) && freopen(err, "w", stderr))
            execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    return process;
}

test_result test_wait(int process) {
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    return (test_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         test_read_text(test_path(".stdout")),
                         test_read_text(test_path(".stderr"))};
}

test_result test_expect(int status, test_result result) {
    if (result.status != status)
        fail_msg("exit status %d, not %d:\n%s", result.status, status, result.err);
    return result;
}

const char *test_read_text(const char *path) {
    limn_error error;
    char *bytes = (char *)limn_file_read(path, NULL, &error);
    test_require(bytes != NULL, &error);
    const char *text = test_format("%s", bytes);
    free(bytes);
    return text;
}

bool test_same_bytes(const char *path_a, const char *path_b) {
    size_t size_a = 0, size_b = 0;
    uint8_t *a = limn_file_read(path_a, &size_a, NULL), *b = limn_file_read(path_b, &size_b, NULL);
    const bool same = a && b && size_a == size_b && memcmp(a, b, size_a) == 0;
    free(a);
    free(b);
    return same;
}

static bool count_name(void *count, const char *name) {
    (void)name;
    ++*(int *)count;
    return true;
}

int test_count_files(const char *folder) {
    int count = 0;
    limn_folder_list(test_path(folder), count_name, &count);
    return count;
}
