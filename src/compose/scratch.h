/* Text that lasts as long as a maker's arena, for the composer and the exporter. */
#ifndef LIMN_COMPOSE_SCRATCH_H
#define LIMN_COMPOSE_SCRATCH_H

#include <stdarg.h>

#include "base/text.h"
#include "effect/maker.h"

/* Texts grow outside the arena, so they are kept in a list. */
typedef struct limn_scratch {
    limn_text text;
    struct limn_scratch *next;
} limn_scratch;

limn_text *limn_scratch_text(limn_maker *make, limn_scratch **list);
/* Returns false if any of them ran out of memory. */
bool limn_scratch_free(limn_scratch *list);
const char *limn_scratch_format(limn_maker *make, const char *format, va_list args);
/* A number as a float literal, always with a point. */
const char *limn_scratch_float(limn_maker *make, double value);

#endif
