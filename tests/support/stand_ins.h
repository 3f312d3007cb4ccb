/* Tiny files that stand in for the pictures, models and maps that the manual names. */
#ifndef LIMN_TESTS_STAND_INS_H
#define LIMN_TESTS_STAND_INS_H

/* Writes one into the scratch folder for each file that the text names and that is not there,
 * unless it follows `-o`. */
void test_write_stand_ins(const char *text);

#endif
