#include "edit/layout.h"

#include <string.h>

#include "base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define WHITE " \t\r\n"

size_t limn_layout_line_start(const char *text, size_t at) {
    while (at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r')
        at--;
    return at == 0 && limn_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : at;
}

size_t limn_layout_line_end(const char *text, size_t at) {
    return at + strcspn(text + at, "\r\n");
}

size_t limn_layout_next_line(const char *text, size_t at) {
    at = limn_layout_line_end(text, at);
    at += text[at] == '\r';
    return at + (text[at] == '\n');
}

size_t limn_layout_column(const char *text, size_t at) {
    return at - limn_layout_line_start(text, at);
}

size_t limn_layout_skip_spaces(const char *text, size_t at) {
    return at + strspn(text + at, " \t");
}

bool limn_layout_leads_line(const char *text, size_t at) {
    return limn_layout_skip_spaces(text, limn_layout_line_start(text, at)) >= at;
}

size_t limn_layout_next_token(const char *text, size_t at) {
    while (text[at += strspn(text + at, WHITE)] == '#')
        at = limn_layout_line_end(text, at);
    return at;
}

size_t limn_layout_after_anchor(const char *text, const limn_yaml *node) {
    size_t end = node->start;
    const bool is_first_keys =
        node->kind == LIMN_YAML_MAP && node->count > 0 && node->keys[0]->start == node->start;
    for (size_t at = end; !is_first_keys && at < node->end && strchr("&!", text[at]);
         at = limn_layout_next_token(text, end))
        end = at + strcspn(text + at, WHITE ",]}");
    return end;
}

limn_span limn_layout_content(const char *text, const limn_yaml *node) {
    limn_span content = {limn_layout_after_anchor(text, node), node->end};
    while (content.end > content.start && strchr(WHITE, text[content.end - 1]))
        content.end--;
    if (content.start < content.end)
        content.start = limn_layout_next_token(text, content.start);
    return content;
}

size_t limn_layout_after_colon(const char *text, const limn_yaml *key) {
    const size_t colon = limn_layout_next_token(text, key->end);
    return text[colon] == ':' ? colon + 1 : key->end;
}

limn_span limn_layout_entry(const char *text, const limn_yaml *parent, size_t index) {
    const limn_yaml *value = parent->items[index];
    limn_span entry = {value->start, limn_layout_content(text, value).end};
    if (parent->kind == LIMN_YAML_MAP) {
        entry.start = parent->keys[index]->start;
        if (value->start == value->end)
            entry.end = limn_layout_after_colon(text, parent->keys[index]);
    } else if (!parent->flow) {
        entry.start = index == 0 ? limn_layout_content(text, parent).start
                                 : limn_layout_next_token(text, parent->items[index - 1]->end);
    }
    return entry;
}

limn_span limn_layout_commented(const char *text, const limn_yaml *list, size_t index) {
    limn_span item = limn_layout_entry(text, list, index);
    const size_t column = limn_layout_column(text, item.start);
    const size_t floor = index > 0 ? list->items[index - 1]->end : 0;
    while (limn_layout_leads_line(text, item.start) && item.start - column > floor + 1) {
        size_t above = item.start - column - 1;
        above -= text[above] == '\n' && text[above - 1] == '\r';
        const size_t line = limn_layout_line_start(text, above);
        const size_t first = limn_layout_skip_spaces(text, line);
        if (line < floor || text[first] != '#' || first - line != column)
            break;
        item.start = first;
    }
    item.end = limn_layout_line_end(text, item.end);
    return item;
}
