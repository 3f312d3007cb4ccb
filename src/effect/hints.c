/* What an effect declares in comments: "// 0..1 m color: Help.", sizes and the material line. */
#include <stdio.h>

#include "base/text.h"
#include "effect/parser.h"

enum { MOST_WORDS = 16, MOST_CHOICES = 32, LARGEST_PICTURE = 4096 };

typedef struct words {
    int count;
    const char *at[MOST_WORDS + 1];
} words;

static words split(limn_parser *parser, const char *text, size_t length) {
    words found = {0};
    for (const char *end = text + length; found.count < MOST_WORDS;) {
        text += strspn(text, " \t,");
        size_t size = strcspn(text, " \t,");
        if (text >= end)
            break;
        size = text + size > end ? (size_t)(end - text) : size;
        found.at[found.count++] = limn_make_text(&parser->make, text, size);
        text += size;
    }
    return found;
}

static bool read_range(limn_parser *parser, limn_param *param, const char *word) {
    const char *dots = strstr(word, "..");
    if (!dots || !strchr("-+.0123456789", word[0]))
        return false;
    double min = 0, max = 0;
    const char *low =
        limn_parse_number(limn_make_text(&parser->make, word, (size_t)(dots - word)), &min);
    const char *high = limn_parse_number(dots + 2, &max);
    if (!low || *low || !high || *high || min >= max || min < -3e38 || max > 3e38)
        limn_refuse_here(parser, "'%s' is not a range; write it as 0..1", word);
    param->ranged = true;
    param->min = (float)min;
    param->max = (float)max;
    return true;
}

static void read_choices(limn_parser *parser, limn_param *param, const char *word) {
    if (param->type != LIMN_INT)
        limn_refuse_here(parser, "only an int can have named choices");
    const char **choices = limn_make(&parser->make, MOST_CHOICES + 1, sizeof *choices);
    int count = 0;
    for (const char *next = word; *next; count++) {
        const size_t length = strcspn(next, "|");
        if (length == 0 || strspn(next, "abcdefghijklmnopqrstuvwxyz0123456789_") != length ||
            count == MOST_CHOICES)
            limn_refuse_here(parser, "choices are up to %d lower-case names, as in near|far",
                             MOST_CHOICES);
        choices[count] = limn_make_text(&parser->make, next, length);
        next += length + (next[length] == '|');

        char constant[160];
        snprintf(constant, sizeof constant, "%s_%s", param->name, choices[count]);
        for (char *c = constant; *c; c++)
            *c = (char)(*c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
        const char *name = limn_make_text(&parser->make, constant, strlen(constant));
        limn_define_constant(parser, name,
                             limn_make_literal(&parser->make, LIMN_INT, &(double){count}));
    }
    param->choices = choices;
    param->ranged = true;
    param->max = (float)(count - 1);
}

static limn_channel read_channel(limn_parser *parser, const char *word) {
    const char *names[LIMN_CHANNEL_COUNT + 1] = {0};
    for (int i = 0; i < LIMN_CHANNEL_COUNT; i++)
        names[i] = limn_channel_name((limn_channel)i);
    const int channel = limn_find_word(names, word);
    if (channel < 0) {
        limn_error reason;
        limn_error_choices(&reason, names, word);
        limn_refuse_here(parser, "the channel %s", reason.message);
    }
    return (limn_channel)channel;
}

/* ">=start": it is the upper end of a range that an earlier parameter begins. */
static void read_floor(limn_parser *parser, limn_param *param, const char *word) {
    param->floor = limn_effect_find_param(parser->effect, word + strlen(">="), NULL);
    if (!param->floor || param->floor->type != param->type || param->type == LIMN_SAMPLER)
        limn_refuse_here(parser, "'%s' must name an earlier number of the same type", word);
}

static bool read_sampler_word(limn_param *param, const char *word) {
    static const struct {
        const char *name;
        limn_vec4 value;
    } flats[] = {{"white", {1, 1, 1, 1}},
                 {"black", {0, 0, 0, 1}},
                 {"gray", {0.5F, 0.5F, 0.5F, 1}},
                 {"flat", {0.5F, 0.5F, 1, 1}},
                 {"clear", {0, 0, 0, 0}}};
    for (size_t i = 0; i < LIMN_COUNT(flats); i++)
        if (strcmp(word, flats[i].name) == 0)
            return memcpy(param->initial, flats[i].value, sizeof param->initial);
    if (limn_starts_with(word, "builtin:"))
        param->fallback = word;
    else if (strcmp(word, "clamp") == 0)
        param->clamp = true;
    else
        return false;
    return true;
}

/* False if the words are not hints, but the start of a sentence. */
static bool read_words(limn_parser *parser, limn_param *param, const words *hints) {
    const bool sampler = param->type == LIMN_SAMPLER;
    for (int i = 0; i < hints->count; i++) {
        const char *word = hints->at[i];
        if (strcmp(word, "color") == 0 || strcmp(word, "colour") == 0) {
            if (!sampler && param->type != LIMN_VEC3 && param->type != LIMN_VEC4)
                limn_refuse_here(parser, "a color is a vec3, a vec4 or a sampler2D");
            param->color = true;
        } else if (strcmp(word, "grid") == 0) {
            if (!param->option || param->type != LIMN_VEC2)
                limn_refuse_here(parser, "a grid is a const vec2");
            param->grid = true;
        } else if (strcmp(word, "switch") == 0) {
            param->optional = param->is_switch = true;
        } else if (sampler && strcmp(word, "channel") == 0 && i + 1 < hints->count) {
            param->channel = read_channel(parser, hints->at[++i]);
        } else if (limn_starts_with(word, ">=")) {
            read_floor(parser, param, word);
        } else if (param->floor && strcmp(word, "or") == 0 && i + 1 < hints->count &&
                   strcmp(hints->at[i + 1], "0") == 0) {
            param->zero_is_free = true;
            i++;
        } else if (strchr(word, '|')) {
            read_choices(parser, param, word);
        } else if (sampler ? read_sampler_word(param, word) : read_range(parser, param, word)) {
            continue;
        } else if (!sampler && !*param->unit && (i > 0 || hints->count == 1)) {
            param->unit = word;
        } else if (i == 0) {
            return false;
        } else {
            limn_refuse_here(parser, "unknown hint '%s' before the colon", word);
        }
    }
    return true;
}

void limn_read_param_hints(limn_parser *parser, limn_param *param, const char *comment) {
    param->help = comment;
    const char *colon = strchr(comment, ':');
    while (colon && colon - comment >= 7 && limn_starts_with(colon - 7, "builtin"))
        colon = strchr(colon + 1, ':');
    /* With no colon, only a leading range or list of choices shows that these are hints. */
    const size_t first = strcspn(comment, " \t");
    const char *dots = strstr(comment, "..");
    const bool bare = (dots && dots < comment + first) || memchr(comment, '|', first) ||
                      strcmp(comment, "color") == 0;
    if (!colon && !bare)
        return;
    const words hints = split(parser, comment, colon ? (size_t)(colon - comment) : strlen(comment));
    if (read_words(parser, param, &hints))
        param->help = colon ? colon + 1 + strspn(colon + 1, " \t") : "";
}

/* Reads the whole number that `text` starts with, if `after` is what follows it. */
static int read_side(const char *text, char after) {
    double value = 0;
    const char *end = limn_parse_number(text, &value);
    return end && *end == after && value >= 1 && value <= LARGEST_PICTURE ? (int)value : 0;
}

void limn_read_extent(limn_parser *parser, limn_function *function, const char *comment) {
    limn_extent *extent = &function->extent;
    const bool pass = function->stage == LIMN_STAGE_PASS;
    const words hints = split(parser, comment, strcspn(comment, ":"));
    for (int i = 0; i < hints.count; i++) {
        const char *word = hints.at[i], *cross = strchr(word, 'x');
        if (cross && read_side(word, 'x') && read_side(cross + 1, '\0')) {
            extent->width = read_side(word, 'x');
            extent->height = read_side(cross + 1, '\0');
        } else if (pass && limn_starts_with(word, "1/")) {
            extent->divisor = read_side(word + 2, '\0');
        } else if (pass && i > 0 && strcmp(word, "rows") == 0) {
            extent->rows = read_side(hints.at[i - 1], '\0');
        }
        extent->color |= strcmp(word, "color") == 0;
        extent->precise |= strcmp(word, "16-bit") == 0;
        extent->coarse |= strcmp(word, "8-bit") == 0;
    }
    if (!extent->width && !extent->rows && !extent->divisor)
        limn_report(
            &parser->make, function->place,
            "'%s' must state its size after its brace, as %s (at most %d a side)", function->name,
            pass ? "`// size 1/2` or `// size 360 rows`" : "`// size 256x256`", LARGEST_PICTURE);
}

static words split_directive(limn_parser *parser, limn_directive line) {
    if (!line.text)
        return (words){0};
    parser->make.place = line.place;
    return split(parser, line.text, strlen(line.text));
}

void limn_read_channels(limn_parser *parser, limn_directive line) {
    const words names = split_directive(parser, line);
    parser->effect->channels = names.count ? 0 : (1U << LIMN_CHANNEL_COUNT) - 1;
    for (int i = 0; i < names.count; i++)
        parser->effect->channels |= 1U << read_channel(parser, names.at[i]);
}

void limn_read_look(limn_parser *parser, limn_directive line) {
    const words settings = split_directive(parser, line);
    for (int i = 0; i < settings.count; i++) {
        const char *word = settings.at[i], *equals = strchr(word, '=');
        const char *name = limn_make_text(&parser->make, word, strcspn(word, "="));
        const limn_look_key *key;
        limn_nearest nearest = {.wrong = name};
        for (size_t k = 0; (key = limn_look_key_at(k)) && strcmp(key->name, name) != 0; k++)
            limn_nearest_offer(&nearest, key->name);
        if (!key)
            limn_refuse_here(parser, "unknown material key '%s'%s", name,
                             limn_nearest_hint(&nearest));
        const char *choice = equals ? equals + 1 : "true";
        const int value = limn_find_word(key->choices, choice) + 1;
        if (value == 0) {
            limn_error reason;
            limn_error_choices(&reason, key->choices, choice);
            limn_refuse_here(parser, "%s: %s", name, reason.message);
        }
        memcpy((char *)&parser->effect->look + key->offset, &value, sizeof value);
    }
}
