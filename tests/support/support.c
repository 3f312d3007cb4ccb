/* Scratch files and assertions. */
#include "support/support.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

static limn_arena lasting;
static char *scratch;
static int fault_count;

void *test_alloc(size_t size) {
    void *memory = limn_arena_alloc(&lasting, size, 1);
    assert_non_null(memory);
    return memory;
}

const char *test_format(const char *format, ...) {
    va_list args;
    va_start(args, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    va_end(args);
    char *text = test_alloc(size);
    va_start(args, format);
    vsnprintf(text, size, format, args);
    va_end(args);
    return text;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *where) {
    (void)info, (void)type, (void)where;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *test_path(const char *name) {
    if (!scratch) {
        scratch = (char *)test_format("%s/scratch-XXXXXX", LIMN_BUILD_DIR);
        assert_non_null(mkdtemp(scratch));
        atexit(remove_scratch);
    }
    return test_format("%s/%s", scratch, name);
}

const char *test_write_bytes(const char *name, const void *bytes, size_t size) {
    limn_error error;
    const char *path = test_path(name);
    char *folder = limn_path_folder(path, &error);
    const bool made = folder && limn_folder_create(folder, &error);
    free(folder);
    test_require(made && limn_file_write(path, bytes, size, &error), &error);
    return path;
}

const char *test_write(const char *name, const char *text) {
    return test_write_bytes(name, text, strlen(text));
}

const char *test_shared(const char *name) {
    const char *path = test_format("%s/../shared/%s", LIMN_SOURCE_DIR, name);
    if (!limn_file_exists(path) && !limn_folder_exists(path))
        skip();
    return path;
}

void test_fail(const char *message) {
    fail_msg("%s", message);
    abort();
}

void test_assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        test_fail(test_format("\"%s\" does not contain \"%s\"", text ? text : "(null)", part));
}

void test_between(double value, double low, double high, const char *what, const char *file,
                  int line) {
    if (!(value >= low && value <= high))
        test_fail(
            test_format("%s:%d: %s is %g, outside %g to %g", file, line, what, value, low, high));
}

void test_fault(const char *format, ...) {
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    fault_count++;
}

void test_assert_no_faults(void) {
    const int faults = fault_count;
    fault_count = 0;
    assert_int_equal(faults, 0);
}
