/* All of limn and limn-io: adds reading files, drawing with no window, and writing clips. */
#ifndef LIMN_IO_H
#define LIMN_IO_H

#include <limn/clip.h>
#include <limn/headless.h>
#include <limn/limn.h>
#include <limn/load.h>

#endif
