#include "import/model/fbx_records.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>

#include "base/text.h"

enum { DEEPEST = 64, BINARY_HEADER = 27, ARRAY_HEADER = 13, BEST_DEFLATION = 1032 };

typedef struct parser {
    limn_arena *arena;
    limn_bytes file;
    size_t word; /* the bytes in each offset of a binary file */
} parser;

static bool parse_binary(const parser *p, limn_fbx_record *parent, size_t at, size_t end,
                         int depth) {
    const size_t header = 3 * p->word + 1;
    limn_fbx_record **slot = &parent->first;
    while (end - at >= header) {
        const uint8_t *bytes = p->file.at + at;
        const uint64_t next = limn_uint_at(bytes, p->word);
        const uint64_t size = limn_uint_at(bytes + 2 * p->word, p->word);
        const size_t values = at + header + bytes[header - 1];
        if (next == 0)
            return true;
        if (next > end || next < values || size > next - values || depth == DEEPEST)
            return false;
        limn_fbx_record *record = *slot = limn_arena_alloc(p->arena, 1, sizeof *record);
        if (!record)
            return false;
        *record = (limn_fbx_record){
            {bytes + header, bytes[header - 1]}, {p->file.at + values, size}, .binary = true};
        if (!parse_binary(p, record, values + size, next, depth + 1))
            return false;
        slot = &record->next;
        at = next;
    }
    return true;
}

typedef enum token { END, KEY, VALUE, OPEN, CLOSE } token;

static token take_token(const char **cursor, limn_bytes *text) {
    const char *at = *cursor + strspn(*cursor, " \t\r\n,");
    while (*at == ';') {
        at += strcspn(at, "\r\n");
        at += strspn(at, " \t\r\n,");
    }
    if (!*at || *at == '{' || *at == '}') {
        *cursor = at + (*at != '\0');
        return *at == '{' ? OPEN : *at == '}' ? CLOSE : END;
    }
    const bool quoted = *at == '"';
    at += quoted;
    *text = (limn_bytes){(const uint8_t *)at, strcspn(at, quoted ? "\"" : " \t\r\n,;:{}")};
    at += text->size;
    at += quoted ? *at == '"' : strspn(at, " \t");
    const bool is_key = !quoted && *at == ':';
    *cursor = at + is_key;
    return is_key ? KEY : VALUE;
}

static bool parse_text(const parser *p, limn_fbx_record *parent, const char **cursor, int depth) {
    limn_fbx_record **slot = &parent->first, *record = NULL;
    for (;;) {
        limn_bytes text;
        const token kind = take_token(cursor, &text);
        if (kind == END || kind == CLOSE)
            return true;
        if (kind == KEY) {
            record = *slot = limn_arena_alloc(p->arena, 1, sizeof *record);
            if (!record)
                return false;
            *record = (limn_fbx_record){.name = text, .values.at = (const uint8_t *)*cursor};
            slot = &record->next;
        } else if (kind == VALUE && record) {
            record->values.size = (size_t)(*cursor - (const char *)record->values.at);
        } else if (kind == OPEN) {
            if (!record || depth == DEEPEST || !parse_text(p, record, cursor, depth + 1))
                return false;
        }
    }
}

const limn_fbx_record *limn_fbx_parse(limn_arena *arena, limn_bytes file) {
    limn_fbx_record *root = limn_arena_alloc(arena, 1, sizeof *root);
    parser p = {.arena = arena, .file = file};
    const char *text = (const char *)file.at;
    if (!root)
        return NULL;
    if (file.size < BINARY_HEADER || !limn_starts_with(text, "Kaydara FBX Binary"))
        return parse_text(&p, root, &text, 0) ? root : NULL;
    p.word = limn_u32_at(file.at + BINARY_HEADER - 4) >= 7500 ? 8 : 4;
    return parse_binary(&p, root, BINARY_HEADER, file.size, 0) ? root : NULL;
}

const limn_fbx_record *limn_fbx_child(const limn_fbx_record *record, const char *name) {
    const limn_fbx_record *child = record ? record->first : NULL;
    while (child && !limn_fbx_is(child->name, name))
        child = child->next;
    return child;
}

/* A binary value starts with a letter for its type, which for an array is in lower case. */
static size_t number_size(int type) {
    static const char types[] = "CYIFDL";
    static const size_t sizes[] = {1, 2, 4, 4, 8, 8};
    const char *found = type ? strchr(types, type) : NULL;
    return found ? sizes[found - types] : 0;
}

static limn_fbx_value read_number(int type, const uint8_t *at) {
    const uint64_t bits = limn_uint_at(at, number_size(type));
    limn_fbx_value value = {.id = type == 'I' ? (int32_t)bits : (int64_t)bits};
    value.number = type == 'F' ? limn_take_f32(&at) : (double)value.id;
    if (type == 'D')
        memcpy(&value.number, &bits, sizeof bits);
    return value;
}

static bool take_binary_value(limn_bytes *rest, limn_fbx_value *value) {
    const int type = rest->at[0];
    const bool is_text = (type == 'S' || type == 'R') && rest->size >= 5;
    const size_t size = is_text ? 4 + (size_t)limn_u32_at(rest->at + 1) : number_size(type);
    if (size == 0 || size >= rest->size)
        return false;
    if (is_text)
        *value = (limn_fbx_value){.text = {rest->at + 5, size - 4}};
    else
        *value = read_number(type, rest->at + 1);
    *rest = limn_bytes_from(*rest, 1 + size);
    return true;
}

static bool take_text_value(limn_bytes *rest, limn_fbx_value *value) {
    const char *cursor = (const char *)rest->at;
    *value = (limn_fbx_value){0};
    if (take_token(&cursor, &value->text) != VALUE)
        return false;
    limn_parse_number((const char *)value->text.at, &value->number);
    value->id = strtoll((const char *)value->text.at, NULL, 10);
    *rest = limn_bytes_from(*rest, (size_t)(cursor - (const char *)rest->at));
    return true;
}

static bool take_value(bool binary, limn_bytes *rest, limn_fbx_value *value) {
    if (rest->size == 0)
        return false;
    return binary ? take_binary_value(rest, value) : take_text_value(rest, value);
}

limn_fbx_value limn_fbx_value_at(const limn_fbx_record *record, size_t index) {
    limn_fbx_value value = {0};
    limn_bytes rest = record ? record->values : (limn_bytes){0};
    for (size_t i = 0; record && i <= index; i++)
        if (!take_value(record->binary, &rest, &value))
            return (limn_fbx_value){0};
    return value;
}

static double *read_binary_array(limn_arena *arena, limn_bytes array, size_t *count) {
    if (array.size < ARRAY_HEADER || array.size > INT_MAX)
        return NULL;
    const int type = array.at[0] - 'a' + 'A';
    const size_t length = limn_u32_at(array.at + 1), size = number_size(type);
    const bool is_deflated = limn_u32_at(array.at + 5) != 0;
    limn_bytes data = limn_bytes_from(array, ARRAY_HEADER);
    const size_t whole = length * size;
    if (size == 0 || whole > INT_MAX || whole > data.size * (is_deflated ? BEST_DEFLATION : 1))
        return NULL;
    if (is_deflated) {
        char *out = limn_arena_alloc(arena, length, size);
        if (!out || stbi_zlib_decode_buffer(out, (int)whole, (const char *)data.at,
                                            (int)data.size) != (int)whole)
            return NULL;
        data.at = (const uint8_t *)out;
    }
    double *numbers = limn_arena_alloc(arena, length, sizeof *numbers);
    for (; numbers && *count < length; ++*count)
        numbers[*count] = read_number(type, data.at + *count * size).number;
    return numbers;
}

double *limn_fbx_array(limn_arena *arena, const limn_fbx_record *record, size_t *count) {
    *count = 0;
    if (!record)
        return NULL;
    if (record->binary)
        return read_binary_array(arena, record->values, count);
    /* "*3 { a: 1,2,3 }" */
    limn_bytes rest = record->first ? record->first->values : record->values;
    size_t most = 1;
    for (size_t i = 0; i < rest.size; i++)
        most += rest.at[i] == ',';
    double *numbers = limn_arena_alloc(arena, most, sizeof *numbers);
    for (limn_fbx_value value; numbers && *count < most && take_value(false, &rest, &value);)
        numbers[(*count)++] = value.number;
    return numbers;
}
