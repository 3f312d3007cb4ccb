/* The YAML tree: places, spans, anchors and limits. */
#include <string.h>

#include "base/text.h"
#include "base/yaml.h"
#include "support/support.h"

static limn_arena arena;

static const limn_yaml *parse(const char *text) {
    limn_error error;
    const limn_yaml *root = limn_yaml_parse(&arena, "a.yaml", text, strlen(text), &error);
    test_require(root, &error);
    return root;
}

static const char *refusal(const char *text) {
    limn_error error;
    assert_null(limn_yaml_parse(&arena, "a.yaml", text, strlen(text), &error));
    return test_format("%s", error.message);
}

static const char *span(const char *text, const limn_yaml *node) {
    return test_format("%.*s", (int)(node->end - node->start), text + node->start);
}

static void spans_are_bytes_whatever_the_file_holds(void **state) {
    (void)state;
    const char *text = "\xef\xbb\xbf# caf\xc3\xa9\r\nn\xc3\xa9: \"\xe2\x82\xac\" # note\r\n"
                       "list: [1, {\xc3\xa9: 2}]\r\nblock:\r\n  - a\r\n  - b # end\r\n\r\nlast: 3";
    const limn_yaml *root = parse(text), *list = limn_yaml_get(root, "list");
    assert_string_equal(span(text, root->items[0]), "\"\xe2\x82\xac\"");
    assert_true(root->items[0]->quoted);
    assert_string_equal(span(text, list), "[1, {\xc3\xa9: 2}]");
    assert_string_equal(span(text, limn_yaml_get(root, "block")), "- a\r\n  - b");
    assert_string_equal(span(text, limn_yaml_get(root, "last")), "3");
    assert_int_equal(list->items[1]->items[0]->place.line, 3);
    assert_int_equal(list->items[1]->items[0]->place.column, 15);
}

static void own_keys_win_over_merged_ones(void **state) {
    (void)state;
    const limn_yaml *root =
        parse("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}");
    const limn_yaml *merged = limn_yaml_get(root, "c");
    assert_int_equal(merged->count, 3);
    assert_string_equal(limn_yaml_get(merged, "x")->text, "3");
    assert_string_equal(limn_yaml_get(merged, "y")->text, "1");
    assert_string_equal(limn_yaml_get(merged, "z")->text, "2");
}

static void json_is_read(void **state) {
    (void)state;
    const limn_yaml *root = parse("{\n\t\"a\":[1e-3,null],\n\t\"b\":\"x\\/y\"\n}");
    double number = 0;
    assert_true(limn_yaml_number(root->items[0]->items[0], "a", &number, NULL));
    assert_float_equal(number, 0.001, 1e-9);
    assert_int_equal(root->items[0]->items[1]->kind, LIMN_YAML_NULL);
    assert_string_equal(root->items[1]->text, "x/y");
    test_assert_contains(refusal("\"\\ud83d\\ude00\""), "write it as itself");
}

static void a_colour_without_quotes_is_named(void **state) {
    (void)state;
    test_assert_contains(refusal("a: 1\nb: #ff8000\nc: 2"), "a.yaml:2:4: YAML takes #ff8000");
    test_assert_contains(refusal("a: {b: #ff8000, c: 2}\nd: 1"), "a.yaml:1:8: YAML takes #ff8000");
    test_assert_contains(refusal("a:\n  - #fff\n"), "a.yaml:2:5: YAML takes #fff");
    test_assert_contains(refusal("a: [#ff8000]"), "a.yaml:1:5: YAML takes");
    assert_int_equal(parse("a: #facade\n  b: 1 #ffffff\nc: # ff8000")->count, 2);
}

static void what_an_editor_hides_is_named(void **state) {
    (void)state;
    test_assert_contains(refusal("a:\n\tb: 1"), "a.yaml:2:1: YAML is indented with spaces");
    test_assert_contains(refusal("a: 1\nb:\xc2\xa0x\nc: 1"), "no-break space");
}

static void duplicate_keys_are_refused_in_small_and_large_mappings(void **state) {
    (void)state;
    test_assert_contains(refusal("a: 1\nb: 2\na: 3"), "a.yaml:3:1: 'a' is given twice");
    limn_text text = {0};
    for (int i = 0; i <= 100; i++)
        limn_text_printf(&text, "k%d: 0\n", i % 100);
    test_assert_contains(refusal(text.bytes), "a.yaml:101:1: 'k0' is given twice");
    limn_text_free(&text);
}

static void nesting_and_expansion_have_limits(void **state) {
    (void)state;
    char *deep = memset(test_alloc(100001), '[', 100000);
    test_assert_contains(refusal(deep), "limit of 64 levels");
    limn_text laughs = {0}, chain = {0};
    limn_text_add(&laughs, "a0: &a0 x\n");
    limn_text_add(&chain, "a0: &a0 x\n");
    for (int i = 0; i < 80; i++) {
        limn_text_printf(&laughs, "a%d: &a%d [*a%d, *a%d]\n", i + 1, i + 1, i, i);
        limn_text_printf(&chain, "a%d: &a%d [*a%d]\n", i + 1, i + 1, i);
    }
    test_assert_contains(refusal(laughs.bytes), "aliases stand for more");
    test_assert_contains(refusal(chain.bytes), "limit of 64 levels");
    test_assert_contains(refusal("a: &a [*a]"), "a.yaml:1:8: no anchor");
    test_assert_contains(refusal("a: 1\n---\nb: 2"), "a.yaml:2:1: a second document");
    test_assert_contains(refusal("a: 1\nb: caf\xe9 x"), "a.yaml:2:");
    limn_text_free(&laughs);
    limn_text_free(&chain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_are_bytes_whatever_the_file_holds),
        cmocka_unit_test(own_keys_win_over_merged_ones),
        cmocka_unit_test(json_is_read),
        cmocka_unit_test(what_an_editor_hides_is_named),
        cmocka_unit_test(a_colour_without_quotes_is_named),
        cmocka_unit_test(duplicate_keys_are_refused_in_small_and_large_mappings),
        cmocka_unit_test(nesting_and_expansion_have_limits)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    limn_arena_free(&arena);
    return failures;
}
