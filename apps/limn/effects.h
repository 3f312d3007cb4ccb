/* The three forms in which `limn effects` describes an effect. */
#ifndef LIMN_CLI_EFFECTS_H
#define LIMN_CLI_EFFECTS_H

#include "cli.h"

typedef struct effect_form {
    const char *opening, *between, *closing;
    void (*print)(const char *name, const limn_effect *effect);
} effect_form;

extern const effect_form text_form, json_form, markdown_form;

/* Prints the names in a bit mask of limn_stage, each between `quote`s. */
void print_stages(unsigned stages, const char *quote);

#endif
