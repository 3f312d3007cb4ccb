/* Follows a path, makes one splice there, and keeps the result only if it reads back right. */
#include <stdlib.h>
#include <string.h>

#include <limn/edit.h>

#include "base/file.h"
#include "edit/splice.h"

struct limn_edit {
    char *text;
    limn_arena arena;
    const limn_yaml *root;
};

typedef struct key_path {
    size_t count;
    const char *steps[LIMN_YAML_MAX_DEPTH];
} key_path;

/* One call's work, on a draft that replaces the text only if all of it succeeds. */
typedef struct change {
    limn_edit *edit, *draft; /* the same until something is written */
    const char *name;        /* the path, as it was given */
    key_path path;
    limn_arena arena;
    limn_error *error;
    limn_slot slot; /* the last value on the path that is there, */
    size_t depth;   /* and the steps that lead to it */
} change;

/* Takes ownership of the text, which may be NULL after a failure. */
static limn_edit *adopt(const char *file, char *text, limn_error *error) {
    limn_edit *edit = text ? limn_alloc(1, sizeof *edit, error) : NULL;
    if (!edit) {
        free(text);
        return NULL;
    }
    edit->text = text;
    edit->root = limn_yaml_parse(&edit->arena, file, text, strlen(text), error);
    if (edit->root)
        return edit;
    limn_edit_destroy(edit);
    return NULL;
}

limn_edit *limn_edit_create(const char *file, const char *text, limn_error *error) {
    return adopt(file, limn_copy_text(text, error), error);
}

void limn_edit_destroy(limn_edit *edit) {
    if (!edit)
        return;
    limn_arena_free(&edit->arena);
    free(edit->text);
    free(edit);
}

const char *limn_edit_text(const limn_edit *edit) {
    return edit->text;
}

bool limn_edit_save(const limn_edit *edit, const char *path, limn_error *error) {
    return limn_file_write(path, edit->text, strlen(edit->text), error);
}

static bool split(limn_arena *arena, const char *name, key_path *path, limn_error *error) {
    char *out = limn_arena_alloc(arena, strlen(name) + 1, 1);
    if (!out)
        return limn_fail_memory(error);
    path->count = 0;
    for (bool more = *name; more; more = *name++, out++) {
        if (path->count == LIMN_COUNT(path->steps))
            return limn_fail(error, "a path may have at most %zu steps", path->count);
        path->steps[path->count++] = out;
        for (; *name && *name != '.'; *out++ = *name++)
            name += name[0] == '\\' && name[1];
    }
    return true;
}

static ptrdiff_t find_step(const limn_yaml *node, const char *step) {
    if (node->kind != LIMN_YAML_LIST)
        return limn_yaml_find(node, step);
    const bool is_index = *step && !step[strspn(step, "0123456789")];
    const unsigned long long index = strtoull(step, NULL, 10);
    return is_index && index < node->count ? (ptrdiff_t)index : -1;
}

static const limn_yaml *follow(const limn_yaml *node, const key_path *path) {
    for (size_t i = 0; node && i < path->count; i++) {
        const ptrdiff_t index = find_step(node, path->steps[i]);
        node = index < 0 ? NULL : node->items[index];
    }
    return node;
}

static const limn_yaml *look_up(const limn_edit *edit, const char *name) {
    limn_arena arena = {0};
    key_path path;
    const limn_yaml *node = split(&arena, name, &path, NULL) ? follow(edit->root, &path) : NULL;
    limn_arena_free(&arena);
    return node;
}

limn_edit_value limn_edit_get(const limn_edit *edit, const char *path) {
    static const limn_edit_kind kinds[] = {[LIMN_YAML_SCALAR] = LIMN_EDIT_SCALAR,
                                           [LIMN_YAML_LIST] = LIMN_EDIT_LIST,
                                           [LIMN_YAML_MAP] = LIMN_EDIT_MAP};
    const limn_yaml *node = look_up(edit, path);
    if (!node || node->kind == LIMN_YAML_NULL)
        return (limn_edit_value){.text = ""};
    return (limn_edit_value){kinds[node->kind], node->text, node->count};
}

const char *limn_edit_key(const limn_edit *edit, const char *path, size_t index) {
    const limn_yaml *node = look_up(edit, path);
    return node && node->kind == LIMN_YAML_MAP && index < node->count ? node->keys[index]->text
                                                                      : NULL;
}

static limn_rewriter rewrite(const change *c) {
    return limn_rewriter_start(c->draft->text, c->draft->root);
}

static bool keep(change *c, limn_rewriter *out) {
    limn_edit *draft =
        adopt(c->draft->root->place.file, limn_rewriter_finish(out, c->error), c->error);
    if (!draft)
        return false;
    if (c->draft != c->edit)
        limn_edit_destroy(c->draft);
    c->draft = draft;
    return true;
}

static bool refuse(const change *c, const limn_yaml *node, const char *why) {
    return limn_fail_at(c->error, node->place, "cannot change '%s': %s", c->name, why);
}

static bool is_merged(limn_slot slot) {
    return slot.parent && slot.parent->kind == LIMN_YAML_MAP &&
           slot.parent->keys[slot.index]->merged;
}

/* The pair in [key: value], which has no brackets to add another to. */
static bool is_bare_pair(limn_slot slot) {
    return slot.parent && slot.parent->flow && slot.node->kind == LIMN_YAML_MAP && !slot.node->flow;
}

/* Expands an alias or a short form, so that the value can be edited in place. */
static bool spell_out(change *c) {
    const limn_yaml *node = c->slot.node;
    limn_rewriter out = rewrite(c);
    limn_yaml copy = *node;
    copy.flow = true;
    if (is_merged(c->slot)) {
        limn_splice_add(&out, c->slot.parent, SIZE_MAX, c->path.steps[c->depth - 1], &copy);
    } else if (node->kind == LIMN_YAML_MAP) {
        limn_rewriter_cut(&out, node->start, node->end);
        limn_text_printf(&out.text, "{ %s%.*s }", node->alias ? "<<: " : "",
                         (int)(node->end - node->start), out.old + node->start);
    } else {
        limn_splice_replace(&out, c->slot, &copy);
    }
    return keep(c, &out);
}

/* Goes along the first `steps` of the path as far as they exist, spelling out what it passes. */
static bool descend(change *c, size_t steps, bool enter_last) {
    c->slot = (limn_slot){.node = c->draft->root};
    for (c->depth = 0;; c->depth++) {
        const limn_yaml *node = c->slot.node;
        const bool enters = enter_last || c->depth < steps;
        if (is_merged(c->slot) || (enters && (node->alias || is_bare_pair(c->slot))))
            return spell_out(c) && descend(c, steps, enter_last);
        const ptrdiff_t index = c->depth < steps ? find_step(node, c->path.steps[c->depth]) : -1;
        if (index < 0)
            return true;
        c->slot = (limn_slot){node->items[index], node, (size_t)index};
    }
}

/* A block mapping of one key, or with no key a block list of one item. */
static const limn_yaml *enclose(change *c, const char *key, const limn_yaml *value) {
    struct {
        limn_yaml node, key;
        const limn_yaml *pair[2];
    } *made = value ? limn_arena_alloc(&c->arena, 1, sizeof *made) : NULL;
    if (!made) {
        if (value)
            limn_fail_memory(c->error);
        return NULL;
    }
    made->key = (limn_yaml){.kind = LIMN_YAML_SCALAR, .text = key};
    made->pair[0] = &made->key;
    made->pair[1] = value;
    made->node = (limn_yaml){.kind = key ? LIMN_YAML_MAP : LIMN_YAML_LIST,
                             .text = "",
                             .count = 1,
                             .keys = made->pair,
                             .items = made->pair + 1};
    return &made->node;
}

/* Rare forms, such as "? key", may defeat a splice: the text is then left as it was. */
static bool confirm(const change *c, bool as_meant) {
    return as_meant || refuse(c, c->draft->root, "it is written in a form that cannot be edited");
}

static bool put(change *c, const limn_yaml *value) {
    if (!value || !descend(c, c->path.count, false))
        return false;
    const limn_yaml *node = c->slot.node, *nested = value;
    const bool is_missing = c->depth < c->path.count;
    if (is_missing && node->kind == LIMN_YAML_LIST)
        return refuse(c, node, "the list has no such item");
    const bool adds = is_missing && node->kind == LIMN_YAML_MAP;
    for (size_t i = c->path.count; i > c->depth + adds; i--)
        nested = enclose(c, c->path.steps[i - 1], nested);
    if (!nested)
        return false;
    limn_rewriter out = rewrite(c);
    if (adds)
        limn_splice_add(&out, node, SIZE_MAX, c->path.steps[c->depth], nested);
    else
        limn_splice_replace(&out, c->slot, nested);
    if (!keep(c, &out))
        return false;
    const limn_yaml *written = follow(c->draft->root, &c->path);
    return confirm(c, written && limn_splice_same(written, value));
}

static bool keep_list(change *c, limn_rewriter *out, size_t count) {
    if (!keep(c, out))
        return false;
    const limn_yaml *list = follow(c->draft->root, &c->path);
    return confirm(c, list && list->kind == LIMN_YAML_LIST && list->count == count);
}

static bool insert(change *c, size_t index, const limn_yaml *value) {
    const limn_yaml *list = follow(c->draft->root, &c->path);
    if (!list || list->kind == LIMN_YAML_NULL)
        return put(c, enclose(c, NULL, value));
    if (list->kind != LIMN_YAML_LIST)
        return refuse(c, list, "it is not a list");
    if (!value || !descend(c, c->path.count, true))
        return false;
    limn_rewriter out = rewrite(c);
    limn_splice_add(&out, c->slot.node, index, NULL, value);
    return keep_list(c, &out, c->slot.node->count + 1);
}

/* Finds the entry at the end of the path, which must be there, and leaves the slot at its parent.
 */
static bool find_entry(change *c, size_t *index) {
    if (c->path.count == 0)
        return refuse(c, c->draft->root, "it is the whole document");
    if (!descend(c, c->path.count - 1, true))
        return false;
    const limn_yaml *parent = c->slot.node;
    *index = (size_t)find_step(parent, c->path.steps[c->depth]);
    return !is_merged((limn_slot){.parent = parent, .index = *index}) ||
           refuse(c, parent->keys[*index], "it is written here, under an anchor");
}

static bool take_out(change *c) {
    size_t index = 0;
    if (!follow(c->draft->root, &c->path))
        return true;
    if (!find_entry(c, &index))
        return false;
    limn_rewriter out = rewrite(c);
    limn_splice_remove(&out, c->slot, index);
    return keep(c, &out);
}

static bool rename_key(change *c, const char *key) {
    size_t index = 0;
    if (!follow(c->draft->root, &c->path))
        return refuse(c, c->draft->root, "it is not there");
    if (!find_entry(c, &index))
        return false;
    if (c->slot.node->kind != LIMN_YAML_MAP)
        return refuse(c, c->slot.node, "an item of a list has no name");
    limn_rewriter out = rewrite(c);
    const limn_span old = limn_layout_content(out.old, c->slot.node->keys[index]);
    limn_rewriter_cut(&out, old.start, old.end);
    limn_rewriter_flow(&out, &(limn_yaml){.kind = LIMN_YAML_SCALAR, .text = key});
    return keep(c, &out);
}

static bool move(change *c, size_t from, size_t to) {
    const limn_yaml *list = follow(c->draft->root, &c->path);
    if (!list || list->kind != LIMN_YAML_LIST || from >= list->count || to >= list->count)
        return refuse(c, list ? list : c->draft->root, "it has no such item");
    if (!descend(c, c->path.count, true))
        return false;
    limn_rewriter out = rewrite(c);
    limn_splice_move(&out, c->slot.node, from, to);
    return keep_list(c, &out, c->slot.node->count);
}

static bool begin(change *c, limn_edit *edit, const char *path, limn_error *error) {
    *c = (change){.edit = edit, .draft = edit, .name = path, .error = error};
    return split(&c->arena, path, &c->path, error);
}

static bool end(change *c, bool ok) {
    if (c->draft != c->edit) {
        if (ok) {
            const limn_edit old = *c->edit;
            *c->edit = *c->draft;
            *c->draft = old;
        }
        limn_edit_destroy(c->draft);
    }
    limn_arena_free(&c->arena);
    return ok;
}

static const limn_yaml *read_value(change *c, const char *value) {
    return limn_yaml_parse(&c->arena, c->name, value, strlen(value), c->error);
}

bool limn_edit_set(limn_edit *edit, const char *path, const char *value, limn_error *error) {
    change c;
    return end(&c, begin(&c, edit, path, error) && put(&c, read_value(&c, value)));
}

bool limn_edit_insert(limn_edit *edit, const char *list, size_t index, const char *value,
                      limn_error *error) {
    change c;
    return end(&c, begin(&c, edit, list, error) && insert(&c, index, read_value(&c, value)));
}

bool limn_edit_remove(limn_edit *edit, const char *path, limn_error *error) {
    change c;
    return end(&c, begin(&c, edit, path, error) && take_out(&c));
}

bool limn_edit_move(limn_edit *edit, const char *list, size_t from, size_t to, limn_error *error) {
    change c;
    return end(&c, begin(&c, edit, list, error) && move(&c, from, to));
}

bool limn_edit_rename(limn_edit *edit, const char *path, const char *key, limn_error *error) {
    change c;
    return end(&c, begin(&c, edit, path, error) && rename_key(&c, key));
}
