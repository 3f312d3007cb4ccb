/* The main functions' side of a stack: the calls of its stages, and the variables they share. */
#ifndef LIMN_COMPOSE_STACK_H
#define LIMN_COMPOSE_STACK_H

#include "compose/composer.h"

void limn_compose_calls(limn_composer *composer);
/* Has the vertex shader make whatever pixels need of it. */
void limn_carry_needs(limn_composer *composer);
/* Once every need is known. */
void limn_declare_variables(limn_composer *composer);

#endif
