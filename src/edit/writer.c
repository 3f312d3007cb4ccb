#include "edit/writer.h"

#include <string.h>

#include <limn/edit.h>

limn_rewriter limn_rewriter_start(const char *old, const limn_yaml *root) {
    const char *first_break = old + limn_layout_line_end(old, 0);
    const char *bare = *first_break == '\r' ? "\r" : "\n";
    return (limn_rewriter){
        .old = old,
        .line_break = limn_starts_with(first_break, "\r\n") ? "\r\n" : bare,
        .json = root->flow && root->kind == LIMN_YAML_MAP &&
                (root->count == 0 || root->keys[0]->quoted),
    };
}

void limn_rewriter_cut(limn_rewriter *out, size_t start, size_t end) {
    if (start > out->at)
        limn_text_append(&out->text, out->old + out->at, start - out->at);
    if (end > out->at)
        out->at = end;
}

void limn_rewriter_new_line(limn_rewriter *out, size_t column) {
    limn_text_printf(&out->text, "%s%*s", out->line_break, (int)column, "");
}

char *limn_rewriter_finish(limn_rewriter *out, limn_error *error) {
    limn_text_add(&out->text, out->old + out->at);
    return limn_text_take(&out->text, error);
}

/* Whether text reads back as itself without quotes, wherever it stands. */
static bool is_plain(const char *text) {
    static const char *const nulls[] = {"", "-", "null", "Null", "NULL", NULL};
    for (const char *c = text; *c; c++) {
        const bool is_letter = (*c | 0x20) >= 'a' && (*c | 0x20) <= 'z';
        const bool joins = c > text && c[1] && strchr(":#", *c) && c[-1] != ':';
        if (!is_letter && !joins && !strchr("0123456789_./+-", *c))
            return false;
    }
    return limn_find_word(nulls, text) < 0 && !limn_starts_with(text, "---") &&
           !limn_starts_with(text, "...");
}

static bool is_json_literal(const char *text) {
    double number;
    const char *end = limn_parse_number(text, &number);
    return (end && !*end) || strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
}

static void print_word(limn_text *out, const char *word, bool quoted) {
    if (quoted || !is_plain(word))
        limn_text_quote(out, word);
    else
        limn_text_add(out, word);
}

char *limn_edit_quote(const char *text, limn_error *error) {
    limn_text value = {0};
    print_word(&value, text, is_json_literal(text));
    return limn_text_take(&value, error);
}

static const char *key_of(const limn_yaml *parent, size_t index) {
    return parent->kind == LIMN_YAML_MAP ? parent->keys[index]->text : NULL;
}

bool limn_rewriter_is_block(const limn_yaml *value) {
    return value->count > 0 && !value->flow;
}

void limn_rewriter_flow_entry(limn_rewriter *out, const char *key, const limn_yaml *value) {
    if (key) {
        print_word(&out->text, key, out->json);
        limn_text_add(&out->text, ": ");
    }
    limn_rewriter_flow(out, value);
}

void limn_rewriter_flow(limn_rewriter *out, const limn_yaml *value) {
    if (value->kind == LIMN_YAML_NULL) {
        limn_text_add(&out->text, "null");
    } else if (value->kind == LIMN_YAML_SCALAR) {
        print_word(&out->text, value->text,
                   value->quoted || (out->json && !is_json_literal(value->text)));
    } else {
        const bool is_map = value->kind == LIMN_YAML_MAP;
        const char *pad = is_map && value->count > 0 ? " " : "";
        limn_text_printf(&out->text, "%c%s", is_map ? '{' : '[', pad);
        for (size_t i = 0; i < value->count; i++) {
            limn_text_add(&out->text, i > 0 ? ", " : "");
            limn_rewriter_flow_entry(out, key_of(value, i), value->items[i]);
        }
        limn_text_printf(&out->text, "%s%c", pad, is_map ? '}' : ']');
    }
}

void limn_rewriter_block_entry(limn_rewriter *out, const char *key, const limn_yaml *value,
                               size_t column) {
    if (key)
        print_word(&out->text, key, false);
    limn_text_add(&out->text, key ? ":" : "-");
    if (key && limn_rewriter_is_block(value))
        limn_rewriter_new_line(out, column + 2);
    else
        limn_text_add(&out->text, " ");
    limn_rewriter_value(out, value, column + 2);
}

void limn_rewriter_value(limn_rewriter *out, const limn_yaml *value, size_t column) {
    if (!limn_rewriter_is_block(value)) {
        limn_rewriter_flow(out, value);
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        if (i > 0)
            limn_rewriter_new_line(out, column);
        limn_rewriter_block_entry(out, key_of(value, i), value->items[i], column);
    }
}
