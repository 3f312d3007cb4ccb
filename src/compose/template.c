/* Runs a target's templates. compose.h describes their language. */
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "compose/composer.h"
#include "compose/declared.h"

enum { DEEPEST_IF = 32 };

typedef struct span {
    const char *start, *end;
} span;

typedef struct reader {
    limn_composer *composer;
    limn_text *out;
    limn_place place;
    int indent;         /* added to every line, by the @include that led here */
    const char *shader; /* "vertex" or "pixel", after @shader; otherwise NULL */
    int depth;
    struct {
        bool active, settled; /* settled: no later branch may be taken */
    } branches[DEEPEST_IF];
} reader;

static void run(limn_composer *composer, const char *path, limn_text *out, int indent,
                const char *shader);

static span next_word(span *rest) {
    while (rest->start < rest->end && *rest->start == ' ')
        rest->start++;
    const char *start = rest->start;
    while (rest->start < rest->end && *rest->start != ' ')
        rest->start++;
    return (span){start, rest->start};
}

static size_t length_of(span text) {
    return (size_t)(text.end - text.start);
}

static bool is(span word, const char *text) {
    return length_of(word) == strlen(text) && memcmp(word.start, text, length_of(word)) == 0;
}

/* The flag that a word stands for. It may be written in `room`. */
static span flag_of(const reader *in, span word, char room[LIMN_LONGEST_FLAG]) {
    if (!in->shader || !limn_starts_with(word.start, "this."))
        return word;
    const span name = {word.start + strlen("this"), word.end};
    const size_t family = strlen(in->shader);
    if (family + length_of(name) > LIMN_LONGEST_FLAG)
        return word;
    memcpy(room, in->shader, family);
    memcpy(room + family, name.start, length_of(name));
    return (span){room, room + family + length_of(name)};
}

/* Names are checked by limn_check_template, which the tests run on every template. */
static bool is_set(const reader *in, span word) {
    char room[LIMN_LONGEST_FLAG];
    const span flag = flag_of(in, word, room);
    if (limn_table_find(&in->composer->result->flags, flag.start, length_of(flag)))
        return true;
    if (in->composer->takes_every_branch)
        limn_check_flag(&in->composer->make, in->place, flag.start, length_of(flag));
    return false;
}

static void need(const reader *in, span word) {
    char room[LIMN_LONGEST_FLAG];
    const span flag = flag_of(in, word, room);
    limn_composer *composer = in->composer;
    if (limn_table_find(&composer->result->flags, flag.start, length_of(flag)))
        return;
    limn_check_flag(&composer->make, in->place, flag.start, length_of(flag));
    limn_remember(composer, &composer->result->flags, flag.start, length_of(flag),
                  composer->result);
}

static bool holds(const reader *in, span condition) {
    const bool reads_all = in->composer->takes_every_branch;
    bool all = true;
    for (span word = next_word(&condition); length_of(word) > 0; word = next_word(&condition)) {
        if (*word.start == '|') {
            if (all && !reads_all)
                return true;
            all = true;
        } else if (*word.start != '&' && (all || reads_all)) {
            const bool negated = *word.start == '!';
            word.start += negated;
            all = is_set(in, word) != negated;
        }
    }
    return all || reads_all;
}

static const char *text_of(const reader *in, span text) {
    return limn_make_text(&in->composer->make, text.start, length_of(text));
}

static const char *part_text(const reader *in, span name) {
    const char *times = memchr(name.start, '*', length_of(name));
    if (times)
        return limn_product_text(in->composer, text_of(in, (span){name.start, times - 1}),
                                 text_of(in, (span){times + 2, name.end}));
    if (limn_starts_with(name.start, "limn."))
        return limn_uniform_vector(in->composer, text_of(in, name));
    const limn_text *part = limn_table_find(&in->composer->parts, name.start, length_of(name));
    if (!part)
        limn_check_part(&in->composer->make, in->place, name.start, length_of(name));
    return part ? limn_text_string(part) : "";
}

static void pad(limn_text *out, int indent) {
    for (; indent > 0; indent--)
        limn_text_append(out, " ", 1);
}

static void insert(const reader *in, const char *text, int indent) {
    while (*text) {
        const size_t length = strcspn(text, "\n");
        pad(in->out, length ? indent : 0);
        limn_text_append(in->out, text, length);
        limn_text_append(in->out, "\n", 1);
        text += length + (text[length] == '\n');
    }
}

static void emit(const reader *in, span line) {
    pad(in->out, length_of(line) ? in->indent : 0);
    for (const char *mark; (mark = memchr(line.start, '$', length_of(line)));) {
        const char *close = mark[1] == '{' ? memchr(mark, '}', (size_t)(line.end - mark)) : NULL;
        limn_text_append(in->out, line.start, (size_t)(mark - line.start) + !close);
        if (close)
            limn_text_add(in->out, part_text(in, (span){mark + 2, close}));
        line.start = (close ? close : mark) + 1;
    }
    limn_text_append(in->out, line.start, length_of(line));
    limn_text_append(in->out, "\n", 1);
}

/* Acts on @if, @elif, @else and @end; false for any other word. */
static bool branch(reader *in, span word, span rest) {
    const bool opens = is(word, "@if"), closes = is(word, "@end");
    if (!opens && !closes && !is(word, "@elif") && !is(word, "@else"))
        return false;
    if (opens ? in->depth == DEEPEST_IF - 1 : in->depth == 0)
        limn_refuse(&in->composer->make, in->place, "@if and @end do not match");
    if (opens) {
        in->depth++;
        in->branches[in->depth].settled = !in->branches[in->depth - 1].active;
    }
    const bool taken = !closes && !in->branches[in->depth].settled && holds(in, rest);
    in->branches[in->depth].active = taken;
    in->branches[in->depth].settled |= taken && !in->composer->takes_every_branch;
    in->depth -= closes;
    return true;
}

static void command(reader *in, span word, span rest, int indent) {
    limn_composer *composer = in->composer;
    span argument = next_word(&rest);
    if (is(word, "@need")) {
        for (; length_of(argument) > 0; argument = next_word(&rest))
            need(in, argument);
    } else if (is(word, "@insert")) {
        if (in->out)
            insert(in, part_text(in, argument), indent);
    } else if (is(word, "@include")) {
        const char *file = in->place.file;
        const int folder = limn_starts_with(argument.start, LIMN_EMBEDDED)
                               ? 0
                               : (int)(limn_path_name(file) - file);
        run(composer,
            limn_format(composer, "%.*s%.*s", folder, file, (int)length_of(argument),
                        argument.start),
            in->out, indent, in->shader);
    } else if (is(word, "@shader") && (is(argument, "vertex") || is(argument, "pixel"))) {
        in->shader = is(argument, "vertex") ? "vertex" : "pixel";
    } else if (!is(word, "@")) {
        limn_refuse(&composer->make, in->place, "unknown line '%.*s'", (int)length_of(word),
                    word.start);
    }
}

/* A template is run many times, so the search for it is remembered. */
static const limn_embedded_file *find_template(limn_composer *composer, const char *path) {
    const limn_embedded_file *file = limn_table_get(&composer->templates, path);
    if (file)
        return file;
    file = limn_embedded_find(path);
    if (!file)
        limn_refuse(&composer->make, (limn_place){path, 0, 0}, "there is no such template");
    limn_remember(composer, &composer->templates, path, strlen(path), (void *)file);
    return file;
}

/* The start of the next line that may be a command. */
static const char *skip_text(const char *from, const char *end) {
    const char *mark = memchr(from, '@', (size_t)(end - from));
    if (!mark)
        return end;
    while (mark > from && mark[-1] != '\n')
        mark--;
    return mark;
}

/* Only limn_check_template visits every line, so only its line numbers are right. */
static void run(limn_composer *composer, const char *path, limn_text *out, int indent,
                const char *shader) {
    const limn_embedded_file *file = find_template(composer, path);
    reader in = {composer, out, {path, 0, 0}, indent, shader, 0, {{true, true}}};
    const char *end = file->bytes + file->size;
    for (const char *next = file->bytes; next < end;) {
        const char *newline = memchr(next, '\n', (size_t)(end - next));
        span line = {next, newline ? newline : end};
        next = line.end + 1;
        line.end -= length_of(line) > 0 && line.end[-1] == '\r';
        in.place.line++;
        int spaces = 0;
        while (line.start[spaces] == ' ')
            spaces++;
        const bool is_escaped = limn_starts_with(line.start, "@@");
        line.start += is_escaped;
        if (line.start[spaces] == '@' && !is_escaped) {
            const span word = next_word(&line);
            if (!branch(&in, word, line) && in.branches[in.depth].active)
                command(&in, word, line, indent + spaces);
        } else if (out && in.branches[in.depth].active) {
            emit(&in, line);
        } else if (!composer->takes_every_branch && next < end) {
            next = skip_text(next, end);
        }
    }
    if (in.depth != 0)
        limn_refuse(&composer->make, in.place, "an @if has no @end");
}

void limn_run_template(limn_composer *composer, const char *path, limn_text *out) {
    /* A file that is only ever included is checked alone too. */
    run(composer, path, out, 0, composer->takes_every_branch ? "pixel" : NULL);
}
