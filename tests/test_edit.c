/* Editing YAML text: known answers, and random edits checked against a plain tree. */
#include <stdlib.h>
#include <string.h>

#include <limn/edit.h>

#include "base/text.h"
#include "base/yaml.h"
#include "support/support.h"

typedef enum verb { SET, INSERT, REMOVE, RENAME, MOVE } verb;

typedef struct operation {
    verb verb;
    const char *path, *value;
    size_t from, to;
} operation;

static bool apply(limn_edit *edit, operation op, limn_error *error) {
    switch (op.verb) {
    case SET:
        return limn_edit_set(edit, op.path, op.value, error);
    case INSERT:
        return limn_edit_insert(edit, op.path, op.to, op.value, error);
    case REMOVE:
        return limn_edit_remove(edit, op.path, error);
    case RENAME:
        return limn_edit_rename(edit, op.path, op.value, error);
    default:
        return limn_edit_move(edit, op.path, op.from, op.to, error);
    }
}

static limn_edit *open_text(const char *text) {
    limn_error error;
    limn_edit *edit = limn_edit_create("a.yaml", text, &error);
    test_require(edit != NULL, &error);
    return edit;
}

/* As Notepad saves it. */
static const char *on_windows(const char *text) {
    char *out = test_alloc(2 * strlen(text) + 4);
    memcpy(out, "\xef\xbb\xbf", 4);
    for (char *c = out + 3; *text; *c++ = *text++)
        if (*text == '\n')
            *c++ = '\r';
    return out;
}

static const struct {
    const char *before;
    operation op;
    const char *after;
} answers[] = {
    {"a:   1   # é\nb: 2\n", {SET, "a", .value = "0.5"}, "a:   0.5   # é\nb: 2\n"},
    {"a: [1.0,  2,3]\n", {SET, "a", .value = "[1.0, 5, 3]"}, "a: [1.0,  5,3]\n"},
    {"a:\n- 1 # x\n- 2\n", {SET, "a", .value = "[4, 2]"}, "a:\n- 4 # x\n- 2\n"},
    {"a: # x\n- 1\n- 2\nb: 1\n", {SET, "a", .value = "3"}, "a: 3 # x\nb: 1\n"},
    {"a:\n    b: 1 # x\n\nc:\n", {SET, "a.d", .value = "2"}, "a:\n    b: 1 # x\n    d: 2\n\nc:\n"},
    {"a: { b: 1 }\n", {SET, "a.c.d", .value = "x"}, "a: { b: 1, c: { d: x } }\n"},
    {"a: {}\n", {SET, "a.b", .value = "'#fff'"}, "a: { b: \"#fff\" }\n"},
    {"fog: true # x\n", {SET, "fog.density", .value = "1"}, "fog: # x\n  density: 1\n"},
    {"# only\n", {SET, "a.b", .value = "1"}, "# only\na:\n  b: 1\n"},
    {"a: 1\n", {SET, "Body\\.001.b", .value = "1"}, "a: 1\nBody.001:\n  b: 1\n"},
    {"a:\n  - flow # x\n",
     {SET, "a.0.flow.speed", .value = "2"},
     "a:\n  - flow: # x\n      speed: 2\n"},
    {"a: [flow: 1]\n", {SET, "a.0.b", .value = "2"}, "a: [{ flow: 1, b: 2 }]\n"},
    {"a: &k 1\nb: *k\n", {SET, "a", .value = "2"}, "a: &k 2\nb: *k\n"},
    {"a: &k {x: 1}\nb: *k\n", {SET, "b.x", .value = "2"}, "a: &k {x: 1}\nb: { x: 2, <<: *k }\n"},
    {"a: &k {x: [1]}\nb:\n  <<: *k\n",
     {INSERT, "b.x", .value = "2"},
     "a: &k {x: [1]}\nb:\n  <<: *k\n  x: [2, 1]\n"},
    {"{\n \"a\": 1\n}\n",
     {SET, "b.c", .value = "[x, 1]"},
     "{\n \"a\": 1,\n \"b\": { \"c\": [\"x\", 1] }\n}\n"},
    {"{\n \"a\": 1,\n \"b\": 2\n}\n", {REMOVE, .path = "b"}, "{\n \"a\": 1\n}\n"},
    {"a: 1\n", {INSERT, "post", .value = "bloom"}, "a: 1\npost:\n  - bloom\n"},
    {"a:\n  # x\n  - p\n", {INSERT, "a", .value = "q"}, "a:\n  - q\n  # x\n  - p\n"},
    {"a: [p, q, r] # x\n", {REMOVE, .path = "a.2"}, "a: [p, q] # x\n"},
    {"a: # x\n  - p\nb: 1\n", {REMOVE, .path = "a.0"}, "a: [] # x\nb: 1\n"},
    {"a:\n  - b: 1\n    c: 2\n", {REMOVE, .path = "a.0.b"}, "a:\n  - c: 2\n"},
    {"a:  [1] # x\nb: 2\n", {RENAME, "a", .value = "c d"}, "\"c d\":  [1] # x\nb: 2\n"},
    {"a: 1\nb: 2", {REMOVE, .path = "b"}, "a: 1"},
    {"a:\n  - p # P\n  # Q\n  - q:\n      r: 1\n",
     {MOVE, "a", .from = 1},
     "a:\n  # Q\n  - q:\n      r: 1\n  - p # P\n"},
    {"a: [p, {q: 1},r]\n", {MOVE, "a", .to = 2}, "a: [{q: 1}, r,p]\n"},
};

static void check_answer(const char *before, operation op, const char *after) {
    limn_error error;
    limn_edit *edit = open_text(before);
    test_require(apply(edit, op, &error), &error);
    assert_string_equal(limn_edit_text(edit), after);
    limn_edit_destroy(edit);
}

static void only_the_edited_bytes_change(void **state) {
    (void)state;
    for (size_t i = 0; i < LIMN_COUNT(answers); i++) {
        check_answer(answers[i].before, answers[i].op, answers[i].after);
        check_answer(on_windows(answers[i].before), answers[i].op, on_windows(answers[i].after));
    }
}

static void a_refused_edit_changes_nothing(void **state) {
    (void)state;
    static const char text[] = "a: &k {x: 1}\nb: *k\nc: [1]\n";
    static const struct {
        operation op;
        const char *why;
    } refusals[] = {
        {{REMOVE, .path = "a"}, "no anchor '&k'"},
        {{REMOVE, .path = "b.x"}, "a.yaml:1:8: cannot change 'b.x'"},
        {{SET, "c.1", .value = "2"}, "no such item"},
        {{SET, "c", .value = "[1"}, "did not find"},
        {{INSERT, "a", .value = "2"}, "not a list"},
        {{RENAME, "c", .value = "a"}, "given twice"},
        {{MOVE, "c", .to = 1}, "no such item"},
    };
    limn_edit *edit = open_text(text);
    for (size_t i = 0; i < LIMN_COUNT(refusals); i++) {
        limn_error error;
        assert_false(apply(edit, refusals[i].op, &error));
        test_assert_contains(error.message, refusals[i].why);
        assert_string_equal(limn_edit_text(edit), text);
    }
    limn_edit_destroy(edit);
}

static void any_text_stays_text(void **state) {
    (void)state;
    static const char *const texts[] = {"a b.png", "x: y", "#1",   "null", "",   "*a", "C:\\é\"",
                                        "a,b]",    "1.5",  "a\nb", "-",    "a:", "<<", "builtin:x"};
    limn_edit *edit = open_text("block: 0\nflow: [0, 0]\n");
    for (size_t i = 0; i < 2 * LIMN_COUNT(texts); i++) {
        const char *path = i % 2 ? "block" : "flow.0";
        char *value = limn_edit_quote(texts[i / 2], NULL);
        assert_true(limn_edit_set(edit, path, value, NULL));
        assert_int_equal(limn_edit_get(edit, path).kind, LIMN_EDIT_SCALAR);
        assert_string_equal(limn_edit_get(edit, path).text, texts[i / 2]);
        free(value);
    }
    limn_edit_destroy(edit);
}

static const char *const seeds[] = {
    "# keep 1\nsize: [1, 2]   # é\nsun:\n    color: 'x'\n    empty:\n    list:\n    - 1\n"
    "    -\n    - - 2\n      - 3\n    # above\n    - k: v # beside\n      l: {m, n: , o: [p: q]}\n"
    "text: |\n  # no comment\n  two\nwide: [\n  a, # first\n  { b: c },\n  \"d\" # last\n  ]\n"
    "tagged: !!str\n  word\nlast: {}\n# keep 2\n",
    "{\n  \"a\": [1, {\"b\": null}],\n  \"c\": {\n    \"d\": \"e\",\n    \"f\": []\n  }\n}",
    "---\nkeep: &k\n  x: [1, 2]\n  y: {z: 1}\nlist: [*k, 2]\nalias: *k\nmerged:\n  <<: *k\n  w: 1",
};
static const char *const values[] = {"1",     "\"a, b\"",    "[]",         "[1, 2]", "{u: [v]}",
                                     "u: {}", "- s\n- t: 1", "u:\n  w: 2", "~"};

static size_t pick(uint64_t *seed, size_t count) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % count;
}

static const limn_yaml *parse(limn_arena *arena, const char *text) {
    const limn_yaml *root = limn_yaml_parse(arena, "", text, strlen(text), NULL);
    assert_non_null(root);
    return root;
}

static bool is_same_tree(const limn_yaml *a, const limn_yaml *b) {
    bool same = a && b && a->kind == b->kind && a->count == b->count &&
                (a->kind != LIMN_YAML_SCALAR || strcmp(a->text, b->text) == 0);
    for (size_t i = 0; same && i < a->count; i++)
        same =
            is_same_tree(a->items[i], a->kind == LIMN_YAML_MAP ? limn_yaml_get(b, a->keys[i]->text)
                                                               : b->items[i]);
    return same;
}

/* A copy with room for one more entry. */
static limn_yaml *copy_node(limn_arena *arena, const limn_yaml *node) {
    limn_yaml *copy = limn_arena_alloc(arena, 1, sizeof *copy);
    *copy = *node;
    copy->items = limn_arena_alloc(arena, node->count + 1, sizeof *copy->items);
    copy->keys = limn_arena_alloc(arena, node->count + 1, sizeof *copy->keys);
    for (size_t i = 0; i < node->count; i++) {
        copy->items[i] = node->items[i];
        copy->keys[i] = node->kind == LIMN_YAML_MAP ? node->keys[i] : node->items[i];
    }
    return copy;
}

static const limn_yaml *take(limn_yaml *node, size_t index) {
    const limn_yaml *taken = node->items[index];
    for (node->count--; index < node->count; index++) {
        node->items[index] = node->items[index + 1];
        node->keys[index] = node->keys[index + 1];
    }
    return taken;
}

static void give(limn_yaml *list, size_t index, const limn_yaml *item) {
    for (size_t i = list->count++; i > index; i--)
        list->items[i] = list->items[i - 1];
    list->items[index] = item;
}

static const char *step(const char *path, const limn_yaml *node, size_t index) {
    const char *dot = *path ? "." : "";
    return node->kind == LIMN_YAML_MAP ? test_format("%s%s%s", path, dot, node->keys[index]->text)
                                       : test_format("%s%s%zu", path, dot, index);
}

/* Chooses an edit at or under `node`, and returns the tree that it should give. */
static const limn_yaml *choose(limn_arena *arena, uint64_t *seed, const limn_yaml *node,
                               operation *op) {
    limn_yaml *copy = copy_node(arena, node);
    const size_t index = node->count ? pick(seed, node->count) : 0, action = pick(seed, 6);
    const bool is_root = !*op->path, is_list = node->kind == LIMN_YAML_LIST;
    const bool is_map = node->kind == LIMN_YAML_MAP;
    const bool is_anchored = is_map && node->count && limn_yaml_is(node->keys[index], "keep");
    const bool may_be_merged = limn_yaml_get(node, "x") != NULL;
    if (node->count > 0 && !is_anchored && (action > 2 || (is_root && action > 0))) {
        op->path = step(op->path, node, index);
        copy->items[index] = choose(arena, seed, node->items[index], op);
    } else if (action == 0 && node->count > is_root && !is_anchored && !may_be_merged) {
        *op = (operation){REMOVE, .path = step(op->path, node, index)};
        take(copy, index);
    } else if (is_list && node->count > 0 && action == 1) {
        *op = (operation){MOVE, op->path, .from = index, .to = pick(seed, node->count)};
        give(copy, op->to, take(copy, index));
    } else if (is_list && pick(seed, 3) > 0) {
        *op = (operation){INSERT, op->path, op->value, .to = pick(seed, node->count + 1)};
        give(copy, op->to, parse(arena, op->value));
    } else if (is_root || (is_map && pick(seed, 3) > 0)) {
        copy->keys[copy->count] = parse(arena, test_format("n%zu", pick(seed, 1000000000)));
        op->path = step(op->path, copy, copy->count);
        copy->items[copy->count++] = parse(arena, op->value);
    } else {
        return parse(arena, op->value);
    }
    return copy;
}

static void check_random_edit(limn_edit *edit, uint64_t *seed, bool windows) {
    limn_arena arena = {0};
    limn_error error = {.message = "the text reads differently"};
    const char *before = test_format("%s", limn_edit_text(edit));
    operation op = {SET, "", .value = values[pick(seed, LIMN_COUNT(values))]};
    const limn_yaml *expected = choose(&arena, seed, parse(&arena, before), &op);
    const bool ok = apply(edit, op, &error);
    const char *after = limn_edit_text(edit);
    if (!ok || !is_same_tree(expected, parse(&arena, after)))
        fail_msg("%s\nverb %d, %s, %s, %zu to %zu\n%s\nbecame\n%s", error.message, op.verb, op.path,
                 op.value, op.from, op.to, before, after);
    assert_true(!strstr(before, "# keep") || (strstr(after, "keep 1") && strstr(after, "keep 2")));
    for (const char *c = after; (c = strchr(c, '\n')); c++)
        assert_int_equal(c > after && c[-1] == '\r', windows);
    limn_arena_free(&arena);
}

static void random_edits_read_back_as_meant(void **state) {
    (void)state;
    for (uint64_t run = 0; run < 900; run++) {
        const char *text = seeds[run % LIMN_COUNT(seeds)];
        limn_edit *edit = open_text(run % 2 ? on_windows(text) : text);
        uint64_t seed = run;
        for (int i = 0; i < 12; i++)
            check_random_edit(edit, &seed, run % 2);
        limn_edit_destroy(edit);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_edited_bytes_change),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(any_text_stays_text),
        cmocka_unit_test(random_edits_read_back_as_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
