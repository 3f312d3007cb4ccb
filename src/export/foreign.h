/* What targets share to fit an engine's ways: its spelling, its slots and its order of drawing. */
#ifndef LIMN_EXPORT_FOREIGN_H
#define LIMN_EXPORT_FOREIGN_H

#include "export/exporter.h"

typedef struct limn_swap {
    const char *from, *to; /* NULL ends a list */
} limn_swap;

extern const limn_backend limn_unity_backend, limn_agk_backend, limn_nwn_backend;

/* foreign.c */
bool limn_is_word_letter(char c);
/* Replaces whole words and phrases, outside comments. */
void limn_export_swap(limn_exporter *exporter, limn_text *file, const limn_swap *swaps);
/* Sends each texture read to a function of the target's own: limn_read, limn_read_level,
 * limn_read_screen or limn_read_depth. */
void limn_export_route_reads(limn_exporter *exporter, limn_text *file);
/* Declares a uniform for an engine that sets only floats, or with `padded` only one or four of
 * them. Returns the name to set. */
const char *limn_declare_as_floats(limn_exporter *exporter, limn_text *out,
                                   const limn_uniform *uniform, bool padded);
/* Sets the flag shell for glass with something blended inside it, such as a lamp's flame. An
 * engine's copy of the screen lacks that, so the glass must be drawn first and leave no depth. */
void limn_export_flag_shell(limn_exporter *exporter);
/* True the first time that it is asked about a file's name, or a message. */
bool limn_export_is_new(limn_exporter *exporter, const char *file);
/* Refuses a sampler that is past the engine's last slot. */
void limn_export_check_slot(limn_exporter *exporter, const limn_uniform *uniform, size_t slot,
                            size_t slots);

/* hlsl.c: turns a file's GLSL into HLSL, in each of its HLSLINCLUDE and HLSLPROGRAM blocks. */
void limn_spell_as_hlsl(limn_exporter *exporter, limn_text *file);

/* A day in the game lasts 24 hours of whole minutes, so it is always a multiple of this. */
#define LIMN_NWN_CLOCK_PERIOD "1440.0"
/* nwn.c. What the game supplies in place of an input, as an expression; or NULL. */
const char *limn_nwn_input(const limn_uniform *uniform);
void limn_edit_nwn(limn_exporter *exporter, limn_text *file);
extern const limn_dialect limn_nwn_dialect;
/* nwn_kit.c */
void limn_write_nwn_kit(limn_exporter *exporter);

#endif
