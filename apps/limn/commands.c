/* Every command, in the order that help lists them. */
#include "cli.h"

#define COMMANDS(ROW)                                                                              \
    ROW(render)                                                                                    \
    ROW(export)                                                                                    \
    ROW(bake_caustics)                                                                             \
    ROW(bake_noise)                                                                                \
    ROW(bake_flow)                                                                                 \
    ROW(effects)                                                                                   \
    ROW(info)                                                                                      \
    ROW(check)                                                                                     \
    ROW(bench)                                                                                     \
    ROW(new)                                                                                       \
    ROW(studio)                                                                                    \
    ROW(schema)                                                                                    \
    ROW(manual)                                                                                    \
    ROW(completion)

#define DECLARE(name) extern const command name##_command;
#define ADDRESS(name) &name##_command,

COMMANDS(DECLARE)

const command *const commands[] = {COMMANDS(ADDRESS) NULL};
