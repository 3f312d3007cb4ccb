/* GLSL text into HLSL. A matrix keeps its constructor and its indexing, so HLSL's rows are GLSL's
 * columns and every product is written backwards. With the flag hlsl, the composer has already done
 * so for the effects, whose types it knows; that leaves the matrices of the shared templates. */
#include <string.h>

#include "export/foreign.h"

static const char *const matrices[] = {"object_axes", "limn_cofactors", "view_from_world",
                                       "clip_from_view", NULL};
static const char *const vectors[] = {"vec2", "vec3", "vec4", NULL};

static const limn_swap words[] = {
    {"vec2", "float2"},
    {"vec3", "float3"},
    {"vec4", "float4"},
    {"mat2", "float2x2"},
    {"mat3", "float3x3"},
    {"mat4", "float4x4"},
    {"mix", "lerp"},
    {"fract", "frac"},
    {"inversesqrt", "rsqrt"},
    {"dFdx", "ddx"},
    {"dFdy", "ddy"},
    {"mod", "limn_mod"},
    /* The shared templates' names that HLSL keeps for itself. */
    {"point", "the_point"},
    {0},
};

static size_t word_length(const char *at) {
    size_t length = 0;
    while (limn_is_word_letter(at[length]))
        length++;
    return length;
}

static bool is_one_of(const char *const *names, const char *at, size_t length) {
    for (; *names; names++)
        if (strlen(*names) == length && memcmp(*names, at, length) == 0)
            return true;
    return false;
}

/* Where the brackets that open at `at` close, and how many arguments they hold. */
static const char *after_brackets(const char *at, int *arguments) {
    int depth = 0;
    *arguments = 1;
    do {
        depth += (*at == '(') - (*at == ')');
        *arguments += depth == 1 && *at == ',';
    } while (*++at && depth > 0);
    return at;
}

/* The end of a name, or a call, with its swizzle. */
static const char *after_operand(const char *at) {
    int arguments;
    at += word_length(at);
    if (*at == '(')
        at = after_brackets(at, &arguments);
    return *at == '.' ? at + 1 + word_length(at + 1) : at;
}

static bool is_matrix(const char *at) {
    return is_one_of(matrices, at, word_length(at)) && at[word_length(at)] != '[';
}

static void spell(limn_text *out, const char *at, const char *end);

/* Spells the word at `at` with whatever must change along with it, and returns where that ends. */
static const char *spell_word(limn_text *out, const char *at, const char *end) {
    const size_t length = word_length(at);
    const char *left_end = after_operand(at);
    if (left_end < end && limn_starts_with(left_end, " * ") &&
        (is_matrix(at) || is_matrix(left_end + 3))) {
        const char *right_end = after_operand(left_end + 3);
        limn_text_add(out, "mul(");
        spell(out, left_end + 3, right_end);
        limn_text_add(out, ", ");
        spell(out, at, left_end);
        limn_text_add(out, ")");
        return right_end;
    }
    int arguments = 0;
    const char *close = at[length] == '(' ? after_brackets(at + length, &arguments) : NULL;
    if (arguments == 1 && is_one_of(vectors, at, length)) {
        limn_text_printf(out, "((%.4s)", at);
        spell(out, at + length, close);
        limn_text_add(out, ")");
        return close;
    }
    limn_text_append(out, at, length);
    if (arguments == 2 && limn_starts_with(at, "atan("))
        limn_text_add(out, "2");
    return at + length;
}

static void spell(limn_text *out, const char *at, const char *end) {
    while (at < end) {
        if (limn_is_word_letter(*at)) {
            at = spell_word(out, at, end);
            continue;
        }
        const size_t length = limn_starts_with(at, "//") ? strcspn(at, "\n") : 1;
        limn_text_append(out, at, length);
        at += length;
    }
}

/* The end of the next line that opens HLSL, or NULL. No comment has such a line. */
static const char *next_block(const char *at) {
    const char *shared = strstr(at, "\n        HLSLINCLUDE\n");
    const char *found = shared ? shared : strstr(at, "\n            HLSLPROGRAM\n");
    return found ? strchr(found + 1, '\n') : NULL;
}

void limn_spell_as_hlsl(limn_exporter *exporter, limn_text *file) {
    const char *at = limn_export_format(exporter, "%s", limn_text_string(file));
    file->length = 0;
    for (const char *start; (start = next_block(at));) {
        const char *end = start;
        while (!limn_starts_with(end + strspn(end, "\n "), "ENDHLSL\n"))
            end = strchr(end + 1, '\n');
        limn_text *code = limn_export_text(exporter);
        spell(code, start, end);
        limn_export_route_reads(exporter, code);
        limn_export_swap(exporter, code, words);
        /* A user's comment must not end the block. */
        for (char *word = code->bytes; word && (word = strstr(word, "ENDHLSL"));)
            *word = 'e';
        limn_text_printf(file, "%.*s%s", (int)(start - at), at, limn_text_string(code));
        at = end;
    }
    limn_text_add(file, at);
}
