/* Writes JSON, with bytes as base64. */
#include "job.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void json_key(limn_text *out, const char *key) {
    if (out->length > 0 && !strchr("[{", out->bytes[out->length - 1]))
        limn_text_add(out, ",");
    if (key)
        limn_text_printf(out, "\"%s\":", key);
}

void json_open(limn_text *out, const char *key, const char *bracket) {
    json_key(out, key);
    limn_text_add(out, bracket);
}

void json_text(limn_text *out, const char *key, const char *text) {
    json_key(out, key);
    if (text)
        limn_text_quote(out, text);
    else
        limn_text_add(out, "null");
}

void json_bool(limn_text *out, const char *key, bool value) {
    json_open(out, key, value ? "true" : "false");
}

void json_number(limn_text *out, const char *key, double value) {
    json_open(out, key, isfinite(value) ? limn_number(value).text : "null");
}

void json_numbers(limn_text *out, const char *key, const float *values, int count) {
    json_open(out, key, "[");
    for (int i = 0; i < count; i++)
        json_number(out, NULL, values[i]);
    limn_text_add(out, "]");
}

void json_bytes(limn_text *out, const char *key, const void *bytes, size_t size) {
    const uint8_t *from = bytes;
    char chunk[4096];
    size_t used = 0;
    json_open(out, key, "\"");
    for (size_t i = 0; i < size; i += 3) {
        const size_t left = size - i;
        const unsigned group =
            from[i] << 16 | (left > 1 ? from[i + 1] << 8 : 0) | (left > 2 ? from[i + 2] : 0);
        for (size_t k = 0; k < 4; k++)
            chunk[used++] = (char)(k <= left ? digits[group >> (18 - 6 * k) & 63] : '=');
        if (used == sizeof chunk || left <= 3) {
            limn_text_append(out, chunk, used);
            used = 0;
        }
    }
    limn_text_add(out, "\"");
}

bool from_base64(const char *text, uint8_t *bytes, size_t size) {
    unsigned bits = 0, held = 0;
    size_t count = 0;
    for (; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit || count == size)
            return false;
        bits = bits << 6 | (unsigned)(digit - digits);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[count++] = (uint8_t)(bits >> held);
        }
    }
    return count == size;
}
