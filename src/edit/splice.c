#include "edit/splice.h"

#include <string.h>

bool limn_splice_same(const limn_yaml *a, const limn_yaml *b) {
    if (a->kind != b->kind || a->count != b->count ||
        (a->kind == LIMN_YAML_SCALAR && strcmp(a->text, b->text) != 0))
        return false;
    for (size_t i = 0; i < a->count; i++)
        if ((a->kind == LIMN_YAML_MAP && strcmp(a->keys[i]->text, b->keys[i]->text) != 0) ||
            !limn_splice_same(a->items[i], b->items[i]))
            return false;
    return true;
}

static void go_to(limn_rewriter *out, size_t at) {
    limn_rewriter_cut(out, at, at);
}

static void replace_root(limn_rewriter *out, const limn_yaml *root, const limn_yaml *value) {
    const limn_span old = limn_layout_content(out->old, root);
    const size_t at = old.start < old.end ? old.start : strlen(out->old);
    limn_rewriter_cut(out, at, old.start < old.end ? old.end : at);
    if (limn_layout_column(out->old, at) > 0)
        limn_rewriter_new_line(out, 0);
    limn_rewriter_value(out, value, 0);
    if (old.start == old.end)
        limn_rewriter_new_line(out, 0);
}

/* In a block mapping, the comment on the key's line stays there whatever shape the value takes. */
static void replace_after_key(limn_rewriter *out, limn_slot slot, const limn_yaml *value) {
    const char *text = out->old;
    const limn_yaml *key = slot.parent->keys[slot.index];
    const limn_span old = limn_layout_content(text, slot.node);
    const size_t key_line_end = limn_layout_line_end(text, key->end);
    const size_t anchor_end = limn_layout_after_anchor(text, slot.node);
    const bool has_anchor = anchor_end > slot.node->start && anchor_end <= key_line_end;
    const size_t head = has_anchor ? anchor_end : limn_layout_after_colon(text, key);
    const bool was_beside = old.start <= key_line_end;
    limn_rewriter_cut(out, head, was_beside ? old.end : head);
    if (!limn_rewriter_is_block(value)) {
        limn_text_add(&out->text, " ");
        limn_rewriter_flow(out, value);
    }
    limn_rewriter_cut(out, limn_layout_line_end(text, out->at),
                      limn_layout_line_end(text, old.end));
    if (limn_rewriter_is_block(value)) {
        const size_t column = limn_layout_column(text, key->start) + 2;
        limn_rewriter_new_line(out, column);
        limn_rewriter_value(out, value, column);
    }
}

/* One key, with a block under it. */
static bool opens_block(const limn_yaml *value) {
    return value->kind == LIMN_YAML_MAP && value->count == 1 && !value->flow &&
           limn_rewriter_is_block(value->items[0]);
}

static void replace_in_place(limn_rewriter *out, limn_slot slot, const limn_yaml *value) {
    const char *text = out->old;
    limn_span old = limn_layout_content(text, slot.node);
    const char *lead = old.start == old.end ? " " : "";
    if (slot.parent->kind == LIMN_YAML_MAP && slot.node->start == slot.node->end) {
        const limn_yaml *key = slot.parent->keys[slot.index];
        old.start = old.end = limn_layout_after_colon(text, key);
        lead = old.start == key->end ? ": " : " ";
    }
    limn_rewriter_cut(out, old.start, old.end);
    limn_text_add(&out->text, lead);
    const size_t column = limn_layout_column(text, old.start) + strlen(lead);
    /* An anchor before a block mapping on the same line would belong to its first key. */
    if (slot.parent->flow || old.start > slot.node->start) {
        limn_rewriter_flow(out, value);
    } else if (opens_block(value)) { /* the item's comment stays on the item's own line */
        limn_rewriter_flow(out, value->keys[0]);
        limn_text_add(&out->text, ":");
        go_to(out, limn_layout_line_end(text, old.end));
        limn_rewriter_new_line(out, column + 2);
        limn_rewriter_value(out, value->items[0], column + 2);
    } else {
        limn_rewriter_value(out, value, column);
    }
}

static bool is_vector(const limn_yaml *node) {
    for (size_t i = 0; i < node->count; i++)
        if (node->items[i]->kind != LIMN_YAML_SCALAR || node->items[i]->alias)
            return false;
    return node->kind == LIMN_YAML_LIST && !node->alias;
}

void limn_splice_replace(limn_rewriter *out, limn_slot slot, const limn_yaml *value) {
    const limn_yaml *node = slot.node;
    if (!node->alias && limn_splice_same(node, value))
        return;
    if (node->count == value->count && is_vector(node) && is_vector(value)) {
        for (size_t i = 0; i < node->count; i++)
            limn_splice_replace(out, (limn_slot){node->items[i], node, i}, value->items[i]);
    } else if (!slot.parent) {
        replace_root(out, node, value);
    } else if (slot.parent->kind == LIMN_YAML_MAP && !slot.parent->flow &&
               (limn_rewriter_is_block(value) || (limn_rewriter_is_block(node) && !node->alias))) {
        replace_after_key(out, slot, value);
    } else {
        replace_in_place(out, slot, value);
    }
}

/* How many entries are written in it: merged keys come last. */
static size_t own_count(const limn_yaml *parent) {
    size_t count = parent->count;
    while (count > 0 && parent->kind == LIMN_YAML_MAP && parent->keys[count - 1]->merged)
        count--;
    return count;
}

/* What follows a comma: a space, or a new line where the neighbouring entry has one. */
static void separate(limn_rewriter *out, size_t neighbour) {
    if (limn_layout_leads_line(out->old, neighbour))
        limn_rewriter_new_line(out, limn_layout_column(out->old, neighbour));
    else
        limn_text_add(&out->text, " ");
}

static void add_first_to_flow(limn_rewriter *out, const limn_yaml *parent, const char *key,
                              const limn_yaml *value) {
    const size_t inside = limn_layout_content(out->old, parent).start + 1;
    const size_t next = limn_layout_next_token(out->old, inside);
    const bool is_empty = next + 1 == parent->end;
    go_to(out, inside);
    limn_text_add(&out->text, key ? " " : "");
    limn_rewriter_flow_entry(out, key, value);
    limn_text_add(&out->text, is_empty ? "" : ",");
    limn_text_add(&out->text, key && next == inside ? " " : "");
}

static void append_to_flow(limn_rewriter *out, limn_span last, const char *key,
                           const limn_yaml *value) {
    const char *text = out->old;
    const size_t next = limn_layout_next_token(text, last.end);
    const bool has_comma = text[next] == ',';
    go_to(out, has_comma ? next + 1 : last.end);
    if (!has_comma)
        limn_text_add(&out->text, text[last.end - 1] == ':' ? " ," : ",");
    if (limn_layout_leads_line(text, last.start) &&
        text[limn_layout_skip_spaces(text, out->at)] == '#')
        go_to(out, limn_layout_line_end(text, out->at));
    separate(out, last.start);
    limn_rewriter_flow_entry(out, key, value);
    limn_text_add(&out->text, has_comma ? "," : "");
}

static void add_to_block(limn_rewriter *out, const limn_yaml *parent, size_t index, const char *key,
                         const limn_yaml *value) {
    const limn_span all = limn_layout_content(out->old, parent);
    const size_t column = limn_layout_column(out->old, all.start);
    const bool appends = index >= parent->count;
    go_to(out, appends ? limn_layout_line_end(out->old, all.end)
                       : limn_layout_commented(out->old, parent, index).start);
    if (appends)
        limn_rewriter_new_line(out, column);
    limn_rewriter_block_entry(out, key, value, column);
    if (!appends)
        limn_rewriter_new_line(out, column);
}

void limn_splice_add(limn_rewriter *out, const limn_yaml *parent, size_t index, const char *key,
                     const limn_yaml *value) {
    const size_t count = own_count(parent);
    if (!parent->flow) {
        add_to_block(out, parent, index, key, value);
    } else if (count == 0) {
        add_first_to_flow(out, parent, key, value);
    } else if (index >= count) {
        append_to_flow(out, limn_layout_entry(out->old, parent, count - 1), key, value);
    } else {
        const size_t next = parent->items[index]->start;
        go_to(out, next);
        limn_rewriter_flow_entry(out, key, value);
        limn_text_add(&out->text, ",");
        separate(out, next);
    }
}

static void cut_lines(limn_rewriter *out, limn_span entry) {
    const char *text = out->old;
    size_t start = limn_layout_line_start(text, entry.start);
    /* If the file has no final line break, do not leave one. */
    if (!text[limn_layout_line_end(text, entry.end)])
        while (start > 0 && strchr("\r\n", text[start - 1]))
            start--;
    limn_rewriter_cut(out, start, limn_layout_next_line(text, entry.end));
}

static void remove_from_flow(limn_rewriter *out, const limn_yaml *parent, size_t index) {
    const char *text = out->old;
    limn_span entry = limn_layout_entry(text, parent, index);
    const size_t next = limn_layout_next_token(text, entry.end);
    if (text[next] == ',') {
        entry.end = limn_layout_skip_spaces(text, next + 1);
    } else if (index > 0) {
        const size_t comma =
            limn_layout_next_token(text, limn_layout_entry(text, parent, index - 1).end);
        if (limn_layout_skip_spaces(text, comma + 1) == entry.start)
            entry.start = comma;
        else if (limn_layout_next_token(text, comma + 1) == entry.start)
            limn_rewriter_cut(out, comma, comma + 1);
    }
    if (limn_layout_leads_line(text, entry.start) &&
        strchr("#\r\n", text[limn_layout_skip_spaces(text, entry.end)]))
        cut_lines(out, entry);
    else
        limn_rewriter_cut(out, entry.start, entry.end);
}

void limn_splice_remove(limn_rewriter *out, limn_slot holder, size_t index) {
    const char *text = out->old;
    const limn_yaml *parent = holder.node;
    const limn_span entry = limn_layout_entry(text, parent, index);
    const limn_span all = limn_layout_content(text, parent);
    const bool is_alone = parent->flow
                              ? limn_layout_skip_spaces(text, all.start + 1) == entry.start &&
                                    limn_layout_skip_spaces(text, entry.end) + 1 == all.end
                              : entry.start == all.start && entry.end == all.end;
    if (is_alone && holder.parent)
        limn_splice_replace(out, holder, &(limn_yaml){.kind = parent->kind, .text = ""});
    else if (parent->flow)
        remove_from_flow(out, parent, index);
    else if (limn_layout_leads_line(text, entry.start))
        cut_lines(out, entry);
    else { /* it follows a dash, where the next entry takes its place */
        const size_t end = limn_layout_line_end(text, entry.end);
        limn_rewriter_cut(out, entry.start, end + strspn(text + end, " \t\r\n"));
    }
}

static limn_span movable(const char *text, const limn_yaml *list, size_t index) {
    return (list->flow ? limn_layout_entry : limn_layout_commented)(text, list, index);
}

void limn_splice_move(limn_rewriter *out, const limn_yaml *list, size_t from, size_t to) {
    const bool forward = from < to;
    for (size_t i = forward ? from : to; i <= (forward ? to : from); i++) {
        const size_t shifted = forward ? i + 1 : i - 1;
        const limn_span place = movable(out->old, list, i);
        const limn_span item = movable(out->old, list, i == to ? from : shifted);
        limn_rewriter_cut(out, place.start, place.end);
        limn_text_append(&out->text, out->old + item.start, item.end - item.start);
    }
}
