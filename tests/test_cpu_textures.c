/* Generated textures are the same from the CPU as from the renderer. */
#include <math.h>
#include <string.h>

#include "material/bake.h"
#include "material/layer.h"
#include "material/texel.h"
#include "support/support.h"

/* A texel on a hard edge may fall on either side of it. Large textures are drawn smaller. */
static void compare(limn_texture *texture) {
    limn_error error;
    if (texture->width * texture->height > 256 * 256)
        texture->width = texture->height = 48;
    limn_texture *drawn = limn_renderer_bake(test_renderer(LIMN_OPENGL), texture, &error);
    test_require(drawn, &error);
    limn_texture *baked = limn_bake(texture, &error);
    test_require(baked, &error);
    const size_t count = 4 * (size_t)texture->width * (size_t)texture->height;
    size_t off = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const float levels = 255 * fabsf(limn_texel_component(baked->pixels, baked->format, i) -
                                         limn_texel_component(drawn->pixels, drawn->format, i));
        off += levels > 4.5F;
        sum += levels;
    }
    if (off > count / 1000 || sum / (double)count > 0.25)
        test_fault("%s of %s: %zu of %zu values differ, and the mean is %.2f levels", texture->name,
                   texture->generator->effect->name, off, count, sum / (double)count);
    limn_texture_release(drawn);
    limn_texture_release(baked);
    limn_texture_release(texture);
}

static size_t compare_effect(limn_library *library, const char *name) {
    limn_error error;
    limn_layer *layer = limn_layer_create(library, name, &error);
    test_require(layer, &error);
    size_t count = 0;
    for (const limn_function *f = layer->effect->functions; f; f = f->next) {
        if (f->stage != LIMN_STAGE_GENERATE)
            continue;
        compare(limn_texture_generated(layer, f->name + strlen("generate_"), &error));
        count++;
    }
    limn_layer_release(layer);
    return count;
}

static void every_built_in_texture_agrees(void **state) {
    (void)state;
    limn_library *library = limn_library_create(NULL);
    size_t count = 0;
    for (size_t i = 0; limn_builtin_texture(library, i); i++, count++)
        compare(limn_texture_builtin(library, limn_builtin_texture(library, i), NULL));
    for (size_t i = 0; limn_builtin_effect(i); i++)
        count += compare_effect(library, limn_builtin_effect(i));
    assert_true(count > 50);
    test_assert_no_faults();
    limn_library_release(library);
}

static void a_users_own_agree_even_where_no_kernel_can_run_them(void **state) {
    (void)state;
    static const char source[] =
        "// Test.\n"
        "uniform float rings = 3.0; // How many.\n"
        "uniform sampler2D under; // What is read.\n"
        "vec4 generate_under(vec2 uv) { // size 32x32 16-bit\n return vec4(uv, uv.yx); }\n"
        "vec4 generate_quick(vec2 uv) { // size 40x24 color\n"
        "  return vec4(fract(atan(uv.y, uv.x) * rings), textureLod(under, uv.yx, 0.0).a, uv); }\n"
        "vec4 generate_slow(vec2 uv) { // size 24x40 16-bit\n"
        "  vec4 v[32], sum = vec4(0.0);\n"
        "  for (int i = 0; i < 32; i++) { v[i] = sin(vec4(uv, uv + rings) * float(i + 2)); }\n"
        "  for (int i = 0; i < 32; i++) { sum += v[i] * v[31 - i]; }\n"
        "  return 0.5 + sum / 64.0; }\n"
        "void surface(inout vec3 albedo) { albedo *= 0.5; }\n";
    limn_error error;
    limn_library *library = limn_library_create(NULL);
    test_require(limn_library_add_effect(library, "own", "own.glsl", source, &error), &error);
    assert_int_equal(compare_effect(library, "own"), 3);
    test_assert_no_faults();
    limn_library_release(library);
}

int main(void) {
    test_compile_quickly();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_built_in_texture_agrees),
        cmocka_unit_test(a_users_own_agree_even_where_no_kernel_can_run_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
