#ifndef LIMN_ENCODE_WEBP_H
#define LIMN_ENCODE_WEBP_H

#include <limn/base.h>

/* Makes the last frame of an animated WebP last until `milliseconds` from its start. ffmpeg joins
 * equal frames and guesses the last one's length, which loses a pause at the end of a clip. */
bool limn_webp_set_length(const char *path, long milliseconds);

#endif
