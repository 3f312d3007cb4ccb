/* A material seen flat on, and pixels as linear light. */
#ifndef LIMN_TESTS_CARD_H
#define LIMN_TESTS_CARD_H

#include "support/support.h"

/* A scene in which a 2 m quad at the origin exactly fills a square picture, from 5 m along +Z.
 * `material` is the inside of a mapping, and `more` is further objects and then top-level keys. */
const char *test_card(int size, const char *material, const char *more);
/* One channel of the middle pixel, in levels and as linear light. */
int test_middle(test_picture picture, int channel);
double test_middle_light(test_picture picture, int channel);
/* Fails unless a channel of a pixel shows this linear light, to a level and a half. */
void test_assert_light(test_picture picture, int x, int y, int channel, float linear);

#endif
