/* What pasted shaders use: macros, overloads, globals and hidden names. Each gives what GLSL would,
 * on every target. */
#include <string.h>

#include "support/foreign.h"

/* Each makes `float result(float x)`, which is 0.5 where x is 0.25. */
static const char *const halves[] = {
    /* Text, not values, so that the sum is not bracketed. */
    "#version 300 es\r\n#ifdef GL_ES\r\nprecision mediump float;\r\n#endif\r\nprecision highp "
    "float;\r\n"
    "#define SUM 0.25 + 0.125 // A comment.\r\n#define COUNT 2\r\n#define REAL highp float\r\n"
    "REAL result(in REAL x) { float list[COUNT * 2]; return SUM * COUNT + list[3] * x; }\r\n",

    "#define TWICE(a) ((a) + \\\n (a))\n#define LOWER(a, b) min(a, b)\n#define x x\n#define NONE() "
    "0.\n"
    "#define ONE (1.0)\n"
    "float result(float x) { return TWICE(TWICE(LOWER(max(x, NONE()), ONE))) * .5; }\n",

    "#define A 2\n#if A > 2 || defined(B)\n@ % $\n#elif !defined B && (A - 1) * 2 == 2\n"
    "#  ifndef A\n#error no\n#  else\n#define K 2.0\n#  endif\n#else\n#define K 9.0\n#endif\n"
    "#undef A\n#if 0\n#if 1\n#define K 7.0\n#else\n#define K 8.0\n#endif\n#endif\n"
    "float result(float A) { return A * K; }\n",

    "float size(vec2 p);\nfloat size(float x) { return x; }\nfloat size(int n) { return float(n) / "
    "16.0; }\n"
    "float size(vec2 p) { return size(p.x) * 0.5; }\nfloat size(float a, float b) { return a * b; "
    "}\n"
    "float length(vec2 a, vec2 b) { return length(a - b); }\n"
    "float result(float x) { return size(vec2(x)) + size(2) + size(x, 1) + length(vec2(x), "
    "vec2(x)); }\n",

    "float gain = 2.0, spare = 1.0;\nuniform float x = 9.0, y = 0.0;\n"
    "float result(float x) {\n    float sum = y;\n"
    "    for (int i = 0; i < 2; i++) { float x = x * 0.5; for (int i = 0; i < 1; i++) sum += x; }\n"
    "    { float gain = 0.0; sum += gain, sum *= spare; }\n    return (sum + x) * gain * "
    "0.5;\n}\n",

    /* Globals that change, through a function that never names them. */
    "float total = 0.125, step_size;\nvec2 last;\nint calls;\n"
    "void add(float x) { total += x * step_size; last.y = x; calls++; }\n"
    "void twice(float x) { add(x); add(x); }\nfloat sum() { return total + last.x; }\n"
    "float result(float x) {\n    total = sum() > 0.2 ? 0.125 : total; calls = 0;\n"
    "    step_size = last.y = 0.25;\n"
    "    twice(x);\n    { float total = 9.0; }\n    return calls == 2 ? sum() + last.y : 0.0;\n}\n",

    "const float _half = 0.5;\n"
    "vec2 light(vec2 _p, float _) { return mat2(vec4(0, 1, -1, 0)) * mat2(_p, _, 1.0)[0]; }\n"
    "float result(float x) {\n    vec2 p = light(vec2(x, 1.0), x);\n"
    "    return p == vec2(-1.0, x) && p != vec2(-1.0, 0.0) ? _half : 0.0;\n}\n"};

static void each_gives_a_half_on_the_cpu_and_the_gpu(void **state) {
    (void)state;
    for (size_t i = 0; i < LIMN_COUNT(halves); i++) {
        test_write("half.glsl",
                   test_format(
                       "%suniform float quarter = 0.25;\n"
                       "void surface(vec2 uv, inout vec3 albedo) {\n"
                       "    albedo = vec3(result(quarter), result(min(uv.x + 1.0, 0.25)), 0);\n}\n",
                       halves[i]));
        limn_document *document = test_load(
            "{size: [8, 8], objects: [{shape: quad, material: {unlit: true, effects: [half]}}]}");
        const uint8_t *pixel = test_pixel(test_draw(document->scene, 0), 4, 4);
        if (pixel[0] < 187 || pixel[0] > 188 || pixel[1] < 187 || pixel[1] > 188)
            test_fault("%s gives %d and %d", halves[i], pixel[0], pixel[1]);
        if (i >= 3)
            test_compile_everywhere(document->scene, document->materials, NULL);
        limn_document_destroy(document);
    }
    test_assert_no_faults();
}

static void wrong_uses_are_explained(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"#if 1\n", "1:1: this #if has no #endif"},
        {"#endif\n", "has no #if"},
        {"#define\n", "lacks a name"},
        {"#if (1\n#endif\n", "lacks a ')'"},
        {"#define F(a) a\nconst float K = F(1.0, 2.0);\n", "2:17: this macro is not given"},
        {"#define K vec2(1.0)\nconst float L = K;\n", "2:17: the value must be float"},
        {"float f(float a) { return a; }\nfloat f(float b) { return b; }\n", "on line 1 already"},
        {"float f(float a) { return a; } float f(vec2 a) { return a.x; }\n"
         "float g() { return f(true); }\n",
         "f() does not take (bool)"},
        {"float f(float a, int b) { return a; } float f(int a, float b) { return b; }\n"
         "float g() { return f(1, 1); }\n",
         "more than one f() fits"},
        {"void surface(inout vec3 albedo) {}\n", "'surface' is on line 1 already"},
        {"uniform float alpha;\n", "declare that one as 'alpha_'"},
        {"uniform float w[2]; float f() { return w[2]; }\n", "outside 0 to 1"},
        {"uniform float w[2] = float[](1.0);\n", "has 2 elements, but is given 1"},
        {"uniform float w[2], w_1;\n", "'w_1' is taken"},
        {"uniform sampler2D w[2];\n", "declare each by itself"},
        {"uniform float w[40], v[40];\n", "at most 64 parameters"}};
    for (size_t i = 0; i < LIMN_COUNT(cases); i++) {
        limn_error error = {.message = "it was accepted"};
        limn_library *library = limn_library_create(NULL);
        const char *source =
            test_format("%svoid surface(inout float alpha) { alpha = 1.0; }", cases[i][0]);
        limn_library_add_effect(library, "a", "a", source, &error);
        limn_library_release(library);
        test_assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_gives_a_half_on_the_cpu_and_the_gpu),
                                       cmocka_unit_test(wrong_uses_are_explained)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
