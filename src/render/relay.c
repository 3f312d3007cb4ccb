#include "render/relay.h"

#include <string.h>

enum { MOST_RELAYS = 32 };

static const char declare_mark[] = "// Relayed uniforms.\n",
                  write_mark[] = "// Relay the uniforms.\n";

typedef struct relays {
    int count, room;
    const char *starts[MOST_RELAYS];
    size_t lengths[MOST_RELAYS];
} relays;

/* The length of the uniform vector that `text` starts with, or 0. */
static size_t vector_at(const char *text) {
    if (!limn_starts_with(text, "limn.") && !limn_starts_with(text, "limn_values["))
        return 0;
    const size_t name = 5 + strspn(text + 5, "abcdefghijklmnopqrstuvwxyz_");
    if (text[name] != '[')
        return limn_starts_with(text, "limn.counts") ? 0 : name;
    const size_t digits = strspn(text + name + 1, "0123456789");
    return text[name + 1 + digits] == ']' ? name + digits + 2 : 0;
}

/* Its relay's number, or -1 if there is no room for another. */
static int relay_for(relays *made, const char *start, size_t length) {
    for (int i = 0; i < made->count; i++)
        if (made->lengths[i] == length && memcmp(made->starts[i], start, length) == 0)
            return i;
    if (made->count >= made->room || made->count == MOST_RELAYS)
        return -1;
    made->starts[made->count] = start;
    made->lengths[made->count] = length;
    return made->count++;
}

static void rewrite(relays *made, const char *text, limn_text *out) {
    for (const char *at = text; (at = strstr(at, "limn")); at++) {
        const size_t length = strchr(" (-", at[-1]) ? vector_at(at) : 0;
        const int relay = length ? relay_for(made, at, length) : -1;
        if (relay < 0)
            continue;
        limn_text_append(out, text, (size_t)(at - text));
        limn_text_printf(out, "limn_relay%d", relay);
        text = at + length;
    }
    limn_text_add(out, text);
}

/* Copies the text up to the end of a mark, and returns the rest. */
static const char *copy_through(limn_text *out, const char *text, const char *mark) {
    const char *rest = strstr(text, mark) + strlen(mark);
    limn_text_append(out, text, (size_t)(rest - text));
    return rest;
}

static char *keep(limn_composition *composition, limn_text *text) {
    char *copy =
        text->failed ? NULL : limn_arena_text(&composition->arena, text->bytes, text->length);
    limn_text_free(text);
    return copy;
}

bool limn_relay_uniforms(limn_composition *composition, int varyings, limn_error *error) {
    if (!strstr(composition->texts[1], declare_mark))
        return true;
    relays made = {.room = varyings - LIMN_OWN_VARYINGS};
    for (const char *at = composition->texts[1]; (at = strstr(at, "LIMN_VARYING ")); at++)
        made.room--;
    limn_text vertex = {0}, pixel = {0}, body = {0};
    rewrite(&made, copy_through(&pixel, composition->texts[1], declare_mark), &body);
    const char *rest = copy_through(&vertex, composition->texts[0], declare_mark);
    for (int i = 0; i < made.count; i++) {
        limn_text_printf(&pixel, "flat in vec4 limn_relay%d;\n", i);
        limn_text_printf(&vertex, "flat out vec4 limn_relay%d;\n", i);
    }
    rest = copy_through(&vertex, rest, write_mark);
    /* The product is there so that the linker cannot undo the relay. */
    for (int i = 0; i < made.count; i++)
        limn_text_printf(&vertex, "    limn_relay%d = %.*s * limn.ray[0].w;\n", i,
                         (int)made.lengths[i], made.starts[i]);
    limn_text_add(&vertex, rest);
    limn_text_add(&pixel, limn_text_string(&body));
    pixel.failed |= body.failed;
    limn_text_free(&body);
    composition->texts[0] = keep(composition, &vertex);
    composition->texts[1] = keep(composition, &pixel);
    return (composition->texts[0] && composition->texts[1]) || limn_fail_memory(error);
}
