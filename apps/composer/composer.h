/* The composer: a request in, and an engine's files out. See docs/composer.md. */
#ifndef LIMN_COMPOSER_H
#define LIMN_COMPOSER_H

#include <stdbool.h>

/* Answers a request of JSON or YAML with JSON, which the caller frees. It opens no files.
 * `refused` may be NULL. Returns NULL only if memory runs out. */
char *limn_composer_answer(const char *request, bool *refused);

#endif
