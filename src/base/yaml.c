/* Builds the tree from libyaml's events. */
#include "base/yaml.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/table.h"
#include "base/text.h"

/* A node, with what it would come to if its aliases were written out. */
typedef struct measured {
    limn_yaml *node;
    size_t values;
    int depth;
} measured;

typedef struct builder {
    yaml_parser_t parser;
    yaml_event_t event;
    limn_arena *arena;
    limn_error *error;
    const char *file, *text;
    size_t size;
    size_t line, column, byte; /* one position in both terms, since libyaml counts characters */
    limn_table anchors;
    size_t values, aliased;
    size_t child_count, child_capacity;
    const limn_yaml **children; /* of every open list and mapping */
} builder;

static limn_place place_of(const builder *b, yaml_mark_t mark) {
    return (limn_place){b->file, (int)mark.line + 1, (int)mark.column + 1};
}

static bool is_at(const builder *b, size_t byte, const char *bytes) {
    return byte + strlen(bytes) <= b->size && memcmp(b->text + byte, bytes, strlen(bytes)) == 0;
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static void step_forward(builder *b) {
    static const char *const breaks[] = {"\r\n",     "\n",           "\r",
                                         "\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9"};
    const unsigned char first = (unsigned char)b->text[b->byte];
    for (size_t i = 0; (first < ' ' || first > '~') && i < LIMN_COUNT(breaks); i++) {
        if (is_at(b, b->byte, breaks[i])) {
            b->byte += strlen(breaks[i]);
            b->line++;
            b->column = 0;
            return;
        }
    }
    do
        b->byte++;
    while (b->byte < b->size && continues_character(b->text[b->byte]));
    b->column++;
}

/* Marks arrive in order, so this reads the text once. */
static uint32_t byte_of(builder *b, yaml_mark_t mark) {
    while (b->byte < b->size &&
           (b->line < mark.line || (b->line == mark.line && b->column < mark.column)))
        step_forward(b);
    return (uint32_t)b->byte;
}

/* The length of the colour that starts at a byte, or 0. */
static int color_length(const builder *b, size_t byte) {
    size_t end = byte + 1;
    while (end < b->size && b->text[end] && strchr("0123456789abcdefABCDEF", b->text[end]))
        end++;
    const size_t digits = end - byte - 1;
    const bool ends = end >= b->size || strchr(" \t\r\n,]}", b->text[end]);
    return is_at(b, byte, "#") && ends && (digits == 3 || digits == 6 || digits == 8)
               ? (int)digits + 1
               : 0;
}

/* Reports the first colour between two bytes that stands where a value should, as a comment. */
static bool report_bare_color(const builder *b, size_t from, size_t to, limn_place place) {
    char quote = 0, last = from > 0 ? ':' : '\n';
    for (size_t i = from; i < b->size && (i < to || b->text[i] != '\n'); i++, place.column++) {
        const char c = b->text[i];
        if (c == '\n') {
            place = (limn_place){b->file, place.line + 1, 0};
            quote = 0;
        } else if (quote) {
            quote = (char)(c == quote ? 0 : quote);
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (c == '#') {
            const int length = strchr(":[,-", last) ? color_length(b, i) : 0;
            if (length > 0)
                return !limn_fail_at(b->error, place,
                                     "YAML takes %.*s for a comment; put the colour in quotes: "
                                     "\"%.*s\"",
                                     length, b->text + i, length, b->text + i);
            quote = '\n';
        }
        if (c != ' ' && c != '\t')
            last = c;
    }
    return false;
}

/* What is wrong at a byte, if it is something that is hard to see. */
static const char *unseen_cause(const builder *b, size_t byte) {
    if (is_at(b, byte, "\t"))
        return "YAML is indented with spaces, and this is a tab";
    if (strcmp(b->parser.problem, "found unexpected ':'") == 0)
        return "YAML needs a space after a key's colon";
    if (strcmp(b->parser.problem, "found invalid Unicode character escape code") == 0)
        return "a character past U+FFFF cannot be written as two \\u escapes; write it as itself";
    if (strstr(b->parser.problem, "unknown escape") || strstr(b->parser.problem, "hexdecimal"))
        return LIMN_YAML_BACKSLASHES;
    size_t start = byte;
    for (int lines = 0; start > 0 && lines < 2; start--)
        lines += b->text[start - 1] == '\n';
    for (size_t i = start; i < b->size && (i < byte || b->text[i] != '\n'); i++)
        if (is_at(b, i, "\xc2\xa0"))
            return "this line or the one before has a no-break space; type an ordinary one";
    return NULL;
}

static bool report_syntax(builder *b) {
    const yaml_parser_t *parser = &b->parser;
    if (!parser->problem)
        return limn_fail_memory(b->error);
    if (parser->error == YAML_READER_ERROR) {
        while (b->byte < parser->problem_offset && b->byte < b->size)
            step_forward(b);
        return limn_fail_at(b->error, place_of(b, (yaml_mark_t){0, b->line, b->column}),
                            "this is not UTF-8 text: %s", parser->problem);
    }
    if (report_bare_color(b, 0, byte_of(b, parser->problem_mark), (limn_place){b->file, 1, 1}))
        return false;
    const limn_place place = place_of(b, parser->problem_mark);
    const char *cause = unseen_cause(b, b->byte);
    if (cause || !parser->context)
        return limn_fail_at(b->error, place, "%s", cause ? cause : parser->problem);
    return limn_fail_at(b->error, place, "%s, %s from line %zu", parser->problem, parser->context,
                        parser->context_mark.line + 1);
}

static bool next_event(builder *b) {
    yaml_event_delete(&b->event);
    return yaml_parser_parse(&b->parser, &b->event) || report_syntax(b);
}

static bool read_scalar(builder *b, limn_yaml *node) {
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *text = (const char *)b->event.data.scalar.value;
    node->text = limn_arena_text(b->arena, text, b->event.data.scalar.length);
    if (!node->text)
        return limn_fail_memory(b->error);
    node->quoted = b->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    const bool is_null = !node->quoted && strchr("~nN", *text) && limn_find_word(nulls, text) >= 0;
    node->kind = is_null ? LIMN_YAML_NULL : LIMN_YAML_SCALAR;
    const bool is_empty = is_null && !*text;
    if (!is_empty)
        return true;
    size_t after = node->end;
    while (is_at(b, after, " ") || is_at(b, after, "\t"))
        after++;
    return !is_at(b, after, "#") || !report_bare_color(b, node->end, after, node->place);
}

static bool read_alias(builder *b, measured *out) {
    const char *name = (const char *)b->event.data.alias.anchor;
    const measured *anchor = limn_table_get(&b->anchors, name);
    const limn_yaml written = *out->node;
    if (!anchor)
        return limn_fail_at(b->error, written.place, "no anchor '&%s' ends before this alias",
                            name);
    b->aliased += anchor->values;
    if (b->aliased > LIMN_YAML_MAX_ALIASED)
        return limn_fail_at(b->error, written.place,
                            "aliases stand for more than the limit of %d values",
                            LIMN_YAML_MAX_ALIASED);
    *out->node = *anchor->node;
    out->node->alias = true;
    out->node->place = written.place;
    out->node->start = written.start;
    out->node->end = written.end;
    out->values = anchor->values;
    out->depth = anchor->depth;
    return true;
}

static bool is_merge_key(const limn_yaml *key) {
    return !key->quoted && strcmp(key->text, "<<") == 0;
}

static bool push_child(builder *b, const limn_yaml *node) {
    return LIMN_PUSH(b->children, b->child_count, b->child_capacity, node, b->error);
}

/* Pushes the pairs of the mapping, or list of mappings, that follows `<<`. */
static bool push_merged(builder *b, const limn_yaml *source, bool may_be_list) {
    if (source->kind != LIMN_YAML_MAP && !(may_be_list && source->kind == LIMN_YAML_LIST))
        return limn_yaml_expected(source, "<<", "a mapping or a list of them", b->error);
    for (size_t i = 0; i < source->count; i++) {
        if (source->kind == LIMN_YAML_LIST) {
            if (!push_merged(b, source->items[i], false))
                return false;
            continue;
        }
        limn_yaml *key = limn_arena_alloc(b->arena, 1, sizeof *key);
        if (!key)
            return limn_fail_memory(b->error);
        *key = *source->keys[i];
        key->merged = true;
        if (!push_child(b, key) || !push_child(b, source->items[i]))
            return false;
    }
    return true;
}

/* Adds a pair unless its key is there. A large mapping brings `seen`, to be quick. */
static bool add_pair(builder *b, limn_yaml *map, const limn_yaml *const pair[2], limn_table *seen) {
    const limn_yaml *key = pair[0], *earlier = NULL;
    if (key->kind == LIMN_YAML_LIST || key->kind == LIMN_YAML_MAP)
        return limn_fail_at(b->error, key->place, "a key must be a name, not a list or mapping");
    if (is_merge_key(key))
        return true;
    if (seen) {
        earlier = limn_table_get(seen, key->text);
    } else {
        const ptrdiff_t index = limn_yaml_find(map, key->text);
        earlier = index < 0 ? NULL : map->keys[index];
    }
    if (earlier)
        return key->merged ||
               limn_fail_at(b->error, key->place, "'%s' is given twice; the first is on line %d",
                            key->text, earlier->place.line);
    map->keys[map->count] = key;
    map->items[map->count++] = pair[1];
    return !seen || limn_table_put(seen, key->text, (void *)key, b->error);
}

static bool finish_map(builder *b, limn_yaml *map, size_t first) {
    for (size_t i = first, written = b->child_count; i < written; i += 2)
        if (is_merge_key(b->children[i]) && !push_merged(b, b->children[i + 1], true))
            return false;
    const size_t pairs = (b->child_count - first) / 2;
    map->keys = limn_arena_alloc(b->arena, pairs * 2, sizeof *map->keys);
    if (!map->keys)
        return limn_fail_memory(b->error);
    map->items = map->keys + pairs;
    limn_table seen = {0};
    bool ok = true;
    for (size_t i = first; ok && i < b->child_count; i += 2)
        ok = add_pair(b, map, &b->children[i], pairs > 24 ? &seen : NULL);
    limn_table_free(&seen, NULL);
    return ok;
}

static bool finish_list(builder *b, limn_yaml *list, size_t first) {
    list->count = b->child_count - first;
    list->items = limn_arena_alloc(b->arena, list->count, sizeof *list->items);
    if (!list->items)
        return limn_fail_memory(b->error);
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = b->children[first + i];
    return true;
}

static bool read_node(builder *b, int level, measured *out);

static bool read_children(builder *b, int level, measured *out) {
    limn_yaml *node = out->node;
    const bool is_map = b->event.type == YAML_MAPPING_START_EVENT;
    node->kind = is_map ? LIMN_YAML_MAP : LIMN_YAML_LIST;
    node->flow = is_map ? b->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                        : b->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    const size_t first = b->child_count;
    for (;;) {
        if (!next_event(b))
            return false;
        if (b->event.type == YAML_MAPPING_END_EVENT || b->event.type == YAML_SEQUENCE_END_EVENT)
            break;
        measured child;
        if (!read_node(b, level + 1, &child) || !push_child(b, child.node))
            return false;
        out->values += child.values;
        out->depth = child.depth >= out->depth ? child.depth + 1 : out->depth;
        node->end = child.node->end;
    }
    /* A lone pair in a list, as in [a: 1], is in flow style but has no brackets. */
    node->flow = node->flow && b->event.end_mark.index > b->event.start_mark.index;
    if (node->flow)
        node->end = byte_of(b, b->event.end_mark);
    const bool ok = is_map ? finish_map(b, node, first) : finish_list(b, node, first);
    b->child_count = first;
    return ok;
}

static const char *anchor_name(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)event->data.mapping_start.anchor;
    default:
        return NULL;
    }
}

static bool keep_anchor(builder *b, const char *name, const measured *node) {
    measured *kept = limn_arena_alloc(b->arena, 1, sizeof *kept);
    if (!kept)
        return limn_fail_memory(b->error);
    *kept = *node;
    return limn_table_put(&b->anchors, name, kept, b->error);
}

static bool within_depth(const builder *b, int depth, limn_place place) {
    return depth <= LIMN_YAML_MAX_DEPTH ||
           limn_fail_at(b->error, place, "this is nested deeper than the limit of %d levels",
                        LIMN_YAML_MAX_DEPTH);
}

/* Reads the node that the present event begins. */
static bool read_node(builder *b, int level, measured *out) {
    const limn_place place = place_of(b, b->event.start_mark);
    if (++b->values > LIMN_YAML_MAX_VALUES)
        return limn_fail_at(b->error, place, "the file holds more than the limit of %d values",
                            LIMN_YAML_MAX_VALUES);
    if (!within_depth(b, level, place))
        return false;
    const char *anchor = anchor_name(&b->event);
    const char *name = anchor ? limn_arena_text(b->arena, anchor, strlen(anchor)) : "";
    limn_yaml *node = limn_arena_alloc(b->arena, 1, sizeof *node);
    if (!node || !name) {
        limn_fail_memory(b->error);
        return false;
    }
    *node = (limn_yaml){.place = place, .start = byte_of(b, b->event.start_mark), .text = ""};
    node->end = byte_of(b, b->event.end_mark);
    *out = (measured){node, 1, 0};
    if (b->event.type == YAML_ALIAS_EVENT)
        return read_alias(b, out) && within_depth(b, level + out->depth, place);
    const bool ok =
        b->event.type == YAML_SCALAR_EVENT ? read_scalar(b, node) : read_children(b, level, out);
    return ok && (!*name || keep_anchor(b, name, out));
}

static bool skip_events(builder *b, int count) {
    while (count-- > 0)
        if (!next_event(b))
            return false;
    return true;
}

static const limn_yaml *read_document(builder *b) {
    if (!skip_events(b, 2))
        return NULL;
    if (b->event.type == YAML_STREAM_END_EVENT) {
        limn_yaml *empty = limn_arena_alloc(b->arena, 1, sizeof *empty);
        if (empty)
            *empty = (limn_yaml){.place = {b->file, 1, 1}, .text = ""};
        else
            limn_fail_memory(b->error);
        return empty;
    }
    measured root;
    if (!next_event(b) || !read_node(b, 0, &root) || !skip_events(b, 2))
        return NULL;
    if (b->event.type == YAML_STREAM_END_EVENT)
        return root.node;
    limn_fail_at(b->error, place_of(b, b->event.start_mark),
                 "a second document starts here, and a file may hold only one");
    return NULL;
}

const limn_yaml *limn_yaml_parse(limn_arena *arena, const char *file, const char *text, size_t size,
                                 limn_error *error) {
    builder b = {.arena = arena, .error = error, .text = text, .size = size};
    b.file = limn_arena_text(arena, file, strlen(file));
    if (!b.file || !yaml_parser_initialize(&b.parser)) {
        limn_fail_memory(error);
        return NULL;
    }
    if (is_at(&b, 0, "\xef\xbb\xbf"))
        b.byte = 3;
    yaml_parser_set_input_string(&b.parser, (const unsigned char *)text, size);
    const limn_yaml *root = read_document(&b);
    yaml_event_delete(&b.event);
    yaml_parser_delete(&b.parser);
    limn_table_free(&b.anchors, NULL);
    free(b.children);
    return root;
}
