/* Hands uniform vectors to the pixel shader as flat inputs, for a device that reads those faster.
 */
#include <string.h>

#include "compose/composer.h"

struct limn_relay {
    const char *uniform;
    struct limn_relay *next;
};

const char *limn_uniform_vector(limn_composer *composer, const char *uniform) {
    if (composer->recipe->relay_room <= 0 || composer->side != LIMN_PIXEL_SIDE)
        return uniform;
    int number = 0;
    struct limn_relay **link = &composer->relays;
    for (; *link && strcmp((*link)->uniform, uniform) != 0; link = &(*link)->next)
        number++;
    if (!*link) {
        *link = limn_make(&composer->make, 1, sizeof **link);
        (*link)->uniform = uniform;
    }
    return limn_format(composer, "limn_relay%d", number);
}

void limn_declare_relays(limn_composer *composer) {
    limn_text *inputs = limn_part(composer, "relay_inputs");
    const int room = composer->recipe->relay_room - composer->result->varying_count;
    int number = 0;
    for (const struct limn_relay *relay = composer->relays; relay; relay = relay->next, number++) {
        if (number >= room) {
            limn_text_printf(inputs, "#define limn_relay%d %s\n", number, relay->uniform);
            continue;
        }
        limn_text_printf(inputs, "flat in vec4 limn_relay%d;\n", number);
        limn_text_printf(limn_part(composer, "relay_outputs"), "flat out vec4 limn_relay%d;\n",
                         number);
        limn_text_printf(limn_part(composer, "relay_writes"), "limn_relay%d = limn_relayed(%s);\n",
                         number, relay->uniform);
    }
}
