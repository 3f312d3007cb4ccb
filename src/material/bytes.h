/* Any texture's pixels as LIMN_RGBA8. The caller releases each result. */
#ifndef LIMN_MATERIAL_BYTES_H
#define LIMN_MATERIAL_BYTES_H

#include <limn/texture.h>

/* Floats become sRGB. */
limn_texture *limn_texture_as_bytes(const limn_texture *texture, limn_error *error);
/* For sRGB colour that its alpha hides. Clear texels take the colour that is near them, so that an
 * engine's filtering and mipmaps leave no fringe. */
limn_texture *limn_texture_without_fringes(const limn_texture *texture, limn_error *error);

#endif
