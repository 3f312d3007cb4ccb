/* Whose choice a document's view is. */
#ifndef LIMN_LOAD_FRAMING_H
#define LIMN_LOAD_FRAMING_H

#include <limn/load.h>

/* Whether limn chose how much the camera takes in, and nobody has moved it since. */
bool limn_is_framed(const limn_document *document);

#endif
