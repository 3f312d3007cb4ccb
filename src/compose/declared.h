/* The flags and parts that templates and C may name. Any other is an error. */
#ifndef LIMN_COMPOSE_DECLARED_H
#define LIMN_COMPOSE_DECLARED_H

#include "effect/maker.h"

enum { LIMN_LONGEST_FLAG = 60 }; /* or part */

bool limn_is_flag(const char *name, size_t length);
/* These refuse a name that is not declared. */
void limn_check_flag(limn_maker *make, limn_place place, const char *name, size_t length);
void limn_check_part(limn_maker *make, limn_place place, const char *name, size_t length);

#endif
