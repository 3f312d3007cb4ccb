/* Every mistake in an effect is reported at once, at its line, and makes one message. */
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "support/program.h"

static void gather(void *user, const char *message) {
    *(const char **)user = test_format("%s%s\n", *(const char **)user, message);
}

static const char *mistakes(const char *source) {
    const char *lines = "";
    limn_library *library = limn_library_create(NULL);
    const bool ok =
        limn_library_check_effect(library, "a", source, (limn_log){gather, (void *)&lines});
    limn_library_release(library);
    assert_int_equal(ok, !*lines);
    return lines;
}

static int count_lines(const char *text) {
    int count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

/* A line that ends in "//! WORDS" gets one message with those words, and no other line gets any. */
static void assert_marked(const char *source) {
    const char *all = mistakes(source), *next = all;
    int line = 1;
    for (const char *at = source; *at; line += *at++ == '\n') {
        if (strncmp(at, "//! ", 4) != 0)
            continue;
        const char *message = test_format("%.*s", (int)strcspn(next, "\n"), next);
        const char *words = test_format("%.*s", (int)strcspn(at + 4, "\n"), at + 4);
        if (!*next || strtol(message + 2, NULL, 10) != line || !strstr(message, words))
            test_fail(test_format("line %d should have '%s':\n%s", line, words, all));
        next += strlen(message) + 1;
    }
    if (*next)
        test_fail(test_format("too many:\n%s", all));
}

static void mistakes_of_every_kind_come_together(void **state) {
    (void)state;
    assert_marked("#include \"a.glsl\" //! paste the functions in\n"
                  "uniform float a = 5.0; // 0..1: //! outside its range\n"
                  "uniform vec3 tint = vec3(1.0, 2.0); //! needs 3 numbers\n"
                  "uniform float b = 1.0 //! expected ';'\n"
                  "const int N = sise; //! unknown name\n"
                  "float half_of(float x) {\n"
                  "    return x / too; //! unknown name 'too'\n"
                  "}\n"
                  "void surface(vec2 uv, inout vec3 albdeo, inout float alpha) { //! 'albedo'?\n"
                  "    vec3 c = tnit, d = tint; //! did you mean 'tint'?\n"
                  "    albedo = c * d * half_of(a + b);\n"
                  "    albedo = c + uv; //! does not apply to vec3 and vec2\n"
                  "    emission += c; //! add `inout vec3 emission`\n"
                  "    emission *= 2.0;\n"
                  "    float list[N];\n"
                  "    for (int i = 0; i < N; i++) {\n"
                  "        alpha += list[i];\n"
                  "        if (i % 2 == 0) { //! use mod()\n"
                  "            alpha = uv; //! must be float\n"
                  "        } else break;\n"
                  "    }\n"
                  "    while (alpha > 1.0) { //! use a for loop\n"
                  "        alpha = sin(alpha; //! expected ')'\n"
                  "        break;\n"
                  "    }\n"
                  "    float wave = limn_phase(uv.x); //! must hold for the whole frame\n"
                  "    alpha = limn_phase(wave) + limn_phase(c.x);\n"
                  "    alpha = uv[2]; //! outside 0 to 1\n"
                  "    if (alpha = 1.0) alpha = 0.0; //! ==\n"
                  "}\n");
}

static void what_is_built_on_a_mistake_is_not_blamed(void **state) {
    (void)state;
    assert_marked("struct Ray { vec3 start; vec3 way; }; //! no 'struct'\n"
                  "Ray make(vec3 p) { Ray r = Ray(p, p); return r; }\n"
                  "float hash(ivec2 p) { //! no 'ivec2'\n"
                  "    return float(p.x); }\n"
                  "float total[2]; //! must be in a function\n"
                  "varying vec3 carried; //! my_name\n"
                  "void add() { total[0] += 1.0;\n"
                  "    carried = vec3(total[0]); }\n"
                  "void surface(vec2 uv, inout vec4 albedo) { //! is vec3, not vec4\n"
                  "    albedo = make(carried).start * hash(uv); albedo.a = 1.0; add();\n"
                  "    albedo = vec3(later(1.0));\n"
                  "    uv.x = later(1.0); //! further down\n"
                  "}\n"
                  "float later(float x) { return x; }\n");
    assert_marked("float one(float x) {\n"
                  "    if (x > 0.0) {\n"
                  "        return 1.0;\n"
                  "    return 0.0;\n"
                  "} //! expected '}'\n"
                  "float two(float x) {\n"
                  "    if (x > 0.0)\n"
                  "        x = 1.0; }\n"
                  "    return x;\n"
                  "} //! closes nothing, since 'two' ends on line 8\n"
                  "void surface(inout float alpha) { alpha = one(two(alfa)); //! 'alpha'?\n"
                  "    /* alpha = 1.0; } //! never closed\n");
}

static void each_unknown_name_in_a_statement_is_reported(void **state) {
    (void)state;
    assert_marked("void surface(vec2 uv, inout vec3 albedo) {\n"
                  "    albedo = vec2(1.0, 2.0, 3.0) //! needs 2 numbers\n"
                  "        + speeed //! unknown name 'speeed'\n"
                  "        * nosie(uv) //! unknown name 'nosie'\n"
                  "        + sin(uv.x) + limn_hash(uv) + (true ? albedo.r : 0.0);\n"
                  "}\n");
}

static void names_from_elsewhere_get_limns(void **state) {
    (void)state;
    assert_marked("#define T (iTime * 2.0) //! limn_phase\n"
                  "void mainImage(out vec4 fragColor, in vec2 fragCoord) { //! void screen(\n"
                  "    vec2 p = fragCoord / iResolution.xy / iResolution.y; //! screen_size\n"
                  "    p += sin(T) + cos(T);\n"
                  "    fragColor = texture(iChannel0, p); //! limn_scene_color\n"
                  "}\n");
    assert_marked("shader_type canvas_item; //! leave the line out\n"
                  "render_mode unshaded, blend_add; //! // material:\n"
                  "uniform float speed : hint_range(0.0, 4.0) = 1.0; //! // 0..1\n"
                  "uniform vec4 ink : source_color; //! // color\n"
                  "void vertex() { VERTEX.x += speed; } //! world_position\n"
                  "void fragment() { //! void surface(\n"
                  "    vec2 p = UV; //! vec2 uv\n"
                  "    p += SCREEN_UV; //! screen_uv\n"
                  "    float t = TIME * speed; //! limn_phase\n"
                  "    vec4 c = texture(TEXTURE, p + t); //! limn_albedo\n"
                  "    COLOR = c * ink; //! albedo\n"
                  "}\n");
    /* They are still free to be declared. */
    assert_marked(
        "const float PI = 3.0; uniform float precision; float round(float UV) { return UV; }\n"
        "void surface(inout float alpha) { float highp = PI, iTime = highp * precision;\n"
        "    alpha = round(iTime); }\n");
}

/* In each built-in effect, a name is misspelt or a semicolon dropped, at places all through it. */
static void one_slip_makes_one_message(void **state) {
    (void)state;
    const limn_embedded_file *file;
    int tried = 0;
    for (size_t i = 0; (file = limn_embedded_in("effects", ".glsl", i)); i++) {
        const char *source = file->bytes;
        for (const char *end = source; (end = strstr(end + 1, ");\n"));) {
            const char *start = end;
            while (start > source && start[-1] != '\n')
                start--;
            if (memchr(start, '/', (size_t)(end - start)) || ++tried % 5 != 0)
                continue;
            static const char *const slips[] = {")\n", ") + qqq;\n", ";\n"};
            const char *said = mistakes(
                test_format("%.*s%s%s", (int)(end - source), source, slips[tried % 3], end + 3));
            const int line = 1 + count_lines(test_format("%.*s", (int)(end - source), source));
            if (count_lines(said) != 1 || strtol(said + 2, NULL, 10) != line)
                test_fault("%s, line %d:\n%s", file->stem, line, said);
        }
    }
    test_assert_no_faults();
    assert_true(tried > 300);
}

static void check_takes_an_effect_or_a_scene_that_uses_it(void **state) {
    (void)state;
    test_write("fx/it's bad.glsl", "void surface(vec2 uv, inout float alpha) {\n"
                                   "    alpha = a;\n    alpha = uv;\n    alpha = uv[2];\n}\n");
    test_write("fx/late.glsl", "void surface(vec2 uv, inout float alpha) {\n"
                               "    alpha = uv[3];\n    alpha = uv[2];\n}\n");
    test_write("fx/bad.yaml", "objects:\n- {shape: quad, material: {effects: [it's bad]}}\n"
                              "- {shape: box, material: {effects: [it's bad]}}\nsise: 1\n");
    test_write("fx/late.yaml", "objects: [{shape: quad, material: {effects: [late]}}]");
    static const struct {
        const char *input;
        int count;
    } cases[] = {{"fx/it's bad.glsl", 3},
                 {"fx/bad.yaml", 4},
                 {"fx/late.glsl", 2},
                 {"fx/late.yaml", 2},
                 {"fx/none.glsl", 1}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        const test_result result = test_run(TEST_LIMN, "check", cases[i].input);
        if (result.status != 1 || count_lines(result.err) != cases[i].count)
            test_fail(test_format("%s:\n%s", cases[i].input, result.err));
    }
    static const char *const good[] = {"surface(inout vec3 albedo) { albedo *= 0.5; }",
                                       "screen(inout vec3 color) { color *= 0.5; }",
                                       "lamp(inout vec3 light_color) { light_color *= 0.5; }"};
    for (size_t i = 0; i < LIMN_COUNT(good); i++) {
        test_write("fx/it's good.GLSL", test_format("void %s", good[i]));
        const test_result result = test_run(TEST_LIMN, "check", "fx/it's good.GLSL");
        test_expect(0, result);
        assert_string_equal(result.out, "fx/it's good.GLSL: ok\n");
    }
}

static void there_is_an_end_to_it(void **state) {
    (void)state;
    const char *many = "", *doubling = "#define M0\n";
    for (int i = 0; i < 300; i++)
        many = test_format("%salpha = nothing;\n", many);
    const char *said = mistakes(test_format("void surface(inout float alpha) {\n%s}", many));
    assert_int_equal(count_lines(said), 101);
    for (int i = 1; i < 30; i++)
        doubling = test_format("%s#define M%d M%d M%d\n", doubling, i, i - 1, i - 1);
    test_assert_contains(mistakes(test_format("%sM29", doubling)), "too");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_of_every_kind_come_together),
        cmocka_unit_test(what_is_built_on_a_mistake_is_not_blamed),
        cmocka_unit_test(each_unknown_name_in_a_statement_is_reported),
        cmocka_unit_test(names_from_elsewhere_get_limns),
        cmocka_unit_test(one_slip_makes_one_message),
        cmocka_unit_test(check_takes_an_effect_or_a_scene_that_uses_it),
        cmocka_unit_test(there_is_an_end_to_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
