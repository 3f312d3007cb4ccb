/* Changes to a stack of effects, as changes to the YAML.
 *
 * An effect that the subject lists itself is changed, moved and removed in that list. One that came
 * from a preset or model has no line, so it is changed by name ("flow#2: {...}") and arranged by
 * the material's `order`. An object's `effects` come last, and are changed in the object. */
#include "subject.h"

/* A stack, set against the text. */
typedef struct written {
    session *s;
    const limn_stack *stack;
    size_t count; /* of its layers, not counting those that an object adds after a material's */
    const char *owner, *list;
    const char *order; /* NULL outside a material's own list */
    bool is_ordered;
    limn_edit_value entries;
    size_t first; /* the layer of the first entry; past the end if they cannot be matched */
} written;

static const char *item_key(const written *w, const char *list, size_t index) {
    return brief(w->s, "%s.%zu", list, index);
}

/* The path of the value that names an entry's effect, or of the mapping whose key does. */
static const char *entry_key(const written *w, size_t index) {
    return w->entries.kind == LIMN_EDIT_LIST ? item_key(w, w->list, index) : w->list;
}

static const char *entry_name(const written *w, size_t index) {
    const char *key = entry_key(w, index);
    const char *name = limn_edit_key(w->s->edit, key, w->entries.kind == LIMN_EDIT_MAP ? index : 0);
    return name ? name : limn_edit_get(w->s->edit, key).text;
}

static bool entries_match(const written *w, size_t first) {
    for (size_t i = 0; i < w->entries.count; i++)
        if (strcmp(entry_name(w, i), layer_name(w->stack->layers[first + i])) != 0)
            return false;
    return true;
}

static written read_list(session *s, const limn_stack *stack, const char *owner, const char *name) {
    written w = {
        .s = s, .stack = stack, .count = stack->count, .owner = owner, .first = stack->count};
    w.list = brief_path(s, owner, name);
    w.entries = limn_edit_get(s->edit, w.list);
    w.entries.count += w.entries.kind == LIMN_EDIT_SCALAR;
    return w;
}

static void match_entries(written *w) {
    w->first = w->count;
    for (size_t first = 0; !w->is_ordered && first + w->entries.count <= w->count; first++)
        if (entries_match(w, first))
            w->first = first;
}

/* The list that a layer belongs to; for OWN_LAYER, the subject's own. */
static written read_stack(session *s, subject what, int layer) {
    const limn_stack *stack = subject_stack(s, what);
    const char *owner = subject_key(s, what);
    written w = read_list(s, stack, owner, what.kind == SUBJECT_PICTURE ? "post" : "effects");
    if (what.kind == SUBJECT_MATERIAL) {
        w.order = brief_path(s, owner, "order");
        w.is_ordered = limn_edit_get(s->edit, w.order).kind == LIMN_EDIT_LIST;
    }
    const char *in_object =
        g_str_has_prefix(owner, "materials.") ? NULL : strstr(owner, ".material");
    if (in_object) {
        written added =
            read_list(s, stack, brief(s, "%.*s", (int)(in_object - owner), owner), "effects");
        match_entries(&added);
        if (layer >= (int)added.first)
            return added;
        w.count = added.first;
    }
    match_entries(&w);
    return w;
}

static const char *nth_use(session *s, const char *effect, size_t use) {
    return use > 1 ? brief(s, "%s#%zu", effect, use) : brief(s, "%s", effect);
}

/* What the material's keys call a layer. */
static const char *label(const written *w, size_t layer) {
    if (w->is_ordered)
        return brief(w->s, "%s", limn_edit_get(w->s->edit, item_key(w, w->order, layer)).text);
    const char *effect = layer_name(w->stack->layers[layer]);
    size_t use = 0;
    for (size_t i = 0; i <= layer; i++)
        use += strcmp(layer_name(w->stack->layers[i]), effect) == 0;
    return nth_use(w->s, effect, use);
}

static const char *named_key(const written *w, size_t layer) {
    return brief_path(w->s, w->order ? w->owner : w->list, label(w, layer));
}

/* Whether its entry is all that the text says of a layer. */
static bool is_listed(const written *w, size_t layer) {
    return layer >= w->first && layer < w->first + w->entries.count &&
           (!w->order || limn_edit_get(w->s->edit, named_key(w, layer)).kind != LIMN_EDIT_MAP);
}

const char *layer_key(session *s, subject what, int layer) {
    if (layer == OWN_LAYER)
        return subject_key(s, what);
    const written w = read_stack(s, what, layer);
    if (!is_listed(&w, (size_t)layer))
        return named_key(&w, (size_t)layer);
    const size_t entry = (size_t)layer - w.first;
    return brief_path(s, entry_key(&w, entry), entry_name(&w, entry));
}

static bool spell_order(const written *w) {
    if (!w->order)
        return fail(&w->s->problem, "%s: write '%s' as a list to arrange it", w->s->path, w->list);
    if (w->is_ordered)
        return true;
    const char *names = "";
    for (size_t i = 0; i < w->count; i++)
        names = brief(w->s, "%s%s%s", names, i ? ", " : "", brief_quote(w->s, label(w, i)));
    return limn_edit_set(w->s->edit, w->order, brief(w->s, "[%s]", names), &w->s->problem);
}

/* The first label of an effect that the order does not have. */
static const char *free_label(const written *w, const char *effect) {
    for (size_t use = 1;; use++) {
        const char *name = nth_use(w->s, effect, use);
        size_t i = 0;
        while (i < w->count && strcmp(label(w, i), name) != 0)
            i++;
        if (i == w->count)
            return name;
    }
}

static bool append_entry(const written *w, const char *effect) {
    session *s = w->s;
    if (w->entries.kind == LIMN_EDIT_MAP)
        return strcmp(free_label(w, effect), effect) == 0
                   ? limn_edit_set(s->edit, brief_path(s, w->list, effect), "true", &s->problem)
                   : fail(&s->problem, "%s: write '%s' as a list to use '%s' twice", s->path,
                          w->list, effect);
    if (w->entries.kind == LIMN_EDIT_SCALAR &&
        !limn_edit_set(s->edit, w->list, brief(s, "[%s]", brief_quote(s, w->entries.text)),
                       &s->problem))
        return false;
    return limn_edit_insert(s->edit, w->list, SIZE_MAX, brief_quote(s, effect), &s->problem);
}

void stack_add(session *s, subject what, const char *effect) {
    const written w = read_stack(s, what, OWN_LAYER);
    const char *name = brief_quote(s, free_label(&w, effect));
    const bool ok =
        append_entry(&w, effect) &&
        (!w.is_ordered || limn_edit_insert(s->edit, w.order, SIZE_MAX, name, &s->problem));
    session_commit(s, ok, SESSION_STRUCTURE);
}

/* Whether lines can move or go without changing which layer a key such as "flow#2" means. */
static bool can_rearrange(const written *w, size_t layer) {
    const char *effect = layer_name(w->stack->layers[layer]);
    for (size_t i = w->first; i < w->first + w->entries.count && i < w->count; i++)
        if (strcmp(layer_name(w->stack->layers[i]), effect) == 0 && !is_listed(w, i))
            return false;
    return is_listed(w, layer);
}

void stack_remove(session *s, subject what, int layer) {
    const written w = read_stack(s, what, layer);
    const size_t index = (size_t)layer;
    const char *key = w.list;
    bool ok = true;
    if (!can_rearrange(&w, index)) {
        ok = spell_order(&w);
        key = ok ? item_key(&w, w.order, index) : NULL;
    } else if (w.entries.count > 1) {
        key = w.entries.kind == LIMN_EDIT_MAP ? layer_key(s, what, layer)
                                              : entry_key(&w, index - w.first);
    }
    session_commit(s, ok && limn_edit_remove(s->edit, key, &s->problem), SESSION_STRUCTURE);
}

void stack_move(session *s, subject what, int from, int to) {
    const written w = read_stack(s, what, from);
    if (strcmp(w.list, read_stack(s, what, to).list) != 0) {
        session_commit(s, fail(&s->problem, "an object's effects always run after its material's"),
                       SESSION_STRUCTURE);
        return;
    }
    const size_t a = (size_t)from, b = (size_t)to;
    const bool ok = w.entries.kind == LIMN_EDIT_LIST && can_rearrange(&w, a) && can_rearrange(&w, b)
                        ? limn_edit_move(s->edit, w.list, a - w.first, b - w.first, &s->problem)
                        : spell_order(&w) && limn_edit_move(s->edit, w.order, a, b, &s->problem);
    session_commit(s, ok, SESSION_STRUCTURE);
}

bool layer_unset(session *s, subject what, int layer, const char *path) {
    if (!limn_edit_remove(s->edit, path, &s->problem))
        return false;
    if (layer == OWN_LAYER)
        return true;
    const char *key = layer_key(s, what, layer);
    const limn_edit_value rest = limn_edit_get(s->edit, key);
    if (rest.kind != LIMN_EDIT_MAP || rest.count > 0)
        return true;
    const written w = read_stack(s, what, layer);
    if (!is_listed(&w, (size_t)layer))
        return limn_edit_remove(s->edit, key, &s->problem);
    const size_t entry = (size_t)layer - w.first;
    return w.entries.kind != LIMN_EDIT_LIST ||
           limn_edit_set(s->edit, entry_key(&w, entry), brief_quote(s, entry_name(&w, entry)),
                         &s->problem);
}

void stack_enable(session *s, subject what, int layer, bool enabled) {
    const char *key = brief_path(s, layer_key(s, what, layer), "enabled");
    bool is_own_line = false;
    if (enabled && layer != OWN_LAYER && limn_edit_get(s->edit, key).kind != LIMN_EDIT_NONE) {
        const written w = read_stack(s, what, layer);
        is_own_line = is_listed(&w, (size_t)layer);
    }
    const bool ok = is_own_line
                        ? layer_unset(s, what, layer, key)
                        : limn_edit_set(s->edit, key, enabled ? "true" : "false", &s->problem);
    session_commit(s, ok, SESSION_STRUCTURE);
}
