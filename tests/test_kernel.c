/* Kernels give what the tree evaluator does. */
#include "effect/evaluate.h"
#include "effect/kernel.h"
#include "effect/program.h"
#include "support/geometry.h"

/* The file must have a helper `vec4 f(float x, float y)`. */
static const limn_function *function_of(limn_library *library, const char *code,
                                        limn_arena *arena) {
    char source[2048];
    snprintf(source, sizeof source, "%s\nvoid surface(inout float alpha) { alpha = 0.5; }", code);
    limn_error error;
    const limn_effect *effect = limn_library_add_effect(library, "e", "e.glsl", source, &error);
    test_require(effect, &error);
    const limn_function *function =
        limn_specialise_function(limn_find_function(effect->functions, "f"), arena, &error);
    test_require(function, &error);
    return function;
}

static limn_value evaluate(const limn_function *function, double x, double y) {
    const limn_expr a = {LIMN_LITERAL, LIMN_FLOAT, .value = &x};
    const limn_expr b = {LIMN_LITERAL, LIMN_FLOAT, .value = &y};
    const limn_expr call = {LIMN_CALL, LIMN_VEC4, .count = 2, .args = (const limn_expr *[]){&a, &b},
                            .function = function};
    limn_value result;
    limn_evaluate(&(limn_machine){0}, &call, &result);
    return result;
}

static void kernels_agree_with_the_evaluator(void **state) {
    static const char *const files[] = {
        "vec4 f(float x, float y) { return vec4(sin(x), cos(y), exp(x), log(abs(y) + 0.01)); }",
        "vec4 f(float x, float y) { return vec4(floor(x), fract(y), pow(abs(x), y), step(x, y)); }",
        "vec4 f(float x, float y) { vec3 v = normalize(vec3(x, y, 1.0));"
        "  return vec4(cross(v, v.zxy), length(v.xy) / inversesqrt(1.0 + dot(v.xz, v.yx))); }",
        "void swap(inout vec2 v, out float sum) { v = v.yx; sum = v.x - -v.y; }"
        "vec4 f(float x, float y) { vec4 v = vec4(x, y, mix(x, y, 0.25), clamp(x, -1.0, y * y));"
        "  if (x > y && !(x >= 3.0) || y <= -3.0) { swap(v.xz, v.w); }"
        "  else if (x != y) { v.y *= 2.0; } else { v = vec4(7.0); }"
        "  if (x > 100.0) { v += 1.0; } return x < 0.0 ? v : -v; }",
        "vec4 f(float x, float y) { if (x > y) { if (x > 2.0) return vec4(x); y += 1.0; }"
        "  else if (y > 3.0) return vec4(2.0); else return vec4(3.0); return vec4(y); }",
        "vec4 f(float x, float y) { return vec4(atan(x, y), smoothstep(-1.0, 2.0, x), mod(x, 1.5),"
        "  distance(mat2(1.0, x, 2.0, y) * vec2(x, y), vec2(y, 1.0))); }",
        "vec4 f(float x, float y) { return vec4(float(int(x)), float(int(y * 3.0) / 2), x, y); }",
        "vec4 f(float x, float y) { vec3 n = normalize(vec3(x, y, 1.0)), v = vec3(0.6, 0.0, -0.8);"
        "  return vec4(reflect(v, n) + refract(v, n, 0.7), faceforward(x, y, 1.0)); }",
        "vec4 f(float x, float y) { vec4 v = vec4(1.0); for (int i = 0; i < 5; i++) {"
        "  if (x > float(i)) continue; v.x += y; for (int k = 0; k < 3; k++) {"
        "    if (y > float(k)) { v.y += 1.0; if (x < -2.0) break; } v.z += 1.0;"
        "    if (v.y > 6.0) return -v; }"
        "  if (v.x < -6.0) break; v.w *= 2.0; } return v; }",
        "vec4 f(float x, float y) { vec4 v = vec4(0.0);"
        "  for (int i = 0; i < 25; i++) { v.x += 1.0; if (float(i) > 8.0 * x) break; v.y += y;"
        "    for (float k = 2.0; k > 0.0; k -= 1.0) { v.z += k * v.y; } } return v; }"};
    for (size_t i = 0; i < LIMN_COUNT(files); i++) {
        limn_arena arena = {0};
        limn_error error;
        const limn_function *function =
            function_of(((limn_scene *)*state)->library, files[i], &arena);
        const limn_kernel *kernel = limn_compile_kernel(function, NULL, 0, &arena, &error);
        test_require(kernel, &error);
        /* Each argument in turn is the same in every lane. */
        for (int round = 0; round < 8; round++) {
            limn_column in[2], out[4];
            for (int k = 0; k < 2 * LIMN_LANES; k++)
                in[k % 2][k / 2] = 8 * limn_random(round, round >> k % 2 & 1 ? k % 2 : k) - 4;
            const int lanes = LIMN_LANES - 17 * round;
            limn_run_kernel(kernel, &(limn_kernel_call){lanes, in, .outputs = out});
            for (int lane = 0; lane < lanes; lane++) {
                const limn_value wanted = evaluate(function, in[0][lane], in[1][lane]);
                for (int k = 0; k < 4; k++)
                    assert_near(out[k][lane], wanted.v[k], 4e-6 * (1 + fabs(wanted.v[k])));
            }
        }
        limn_arena_free(&arena);
    }
}

static void what_a_kernel_cannot_hold_is_refused(void **state) {
    static const char file[] =
        "vec4 f(float x, float y) { vec4 v[32];"
        "  for (int i = 0; i < 32; i++) { v[i] = vec4(x, y, x * y, x + y) * float(i + 2); }"
        "  vec4 sum = vec4(0.0); for (int i = 0; i < 32; i++) { sum = sum * v[i] + v[31 - i]; }"
        "  return sum; }";
    limn_arena arena = {0};
    limn_error error;
    const limn_function *function = function_of(((limn_scene *)*state)->library, file, &arena);
    assert_null(limn_compile_kernel(function, NULL, 0, &arena, &error));
    test_assert_contains(error.message, "numbers at once");
    limn_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(kernels_agree_with_the_evaluator),
        scene_test(what_a_kernel_cannot_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
