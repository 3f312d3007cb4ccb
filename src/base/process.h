/* Another program, started without a shell and fed through its standard input. POSIX only. */
#ifndef LIMN_BASE_PROCESS_H
#define LIMN_BASE_PROCESS_H

#include <limn/base.h>

typedef struct limn_process limn_process;

/* `arguments` ends in NULL, and the first is looked for on the PATH. What the program prints is
 * kept for limn_process_succeeded. */
limn_process *limn_process_start(const char *const *arguments, limn_error *error);
/* False if the program has stopped reading. */
bool limn_process_write(limn_process *process, const void *bytes, size_t size);
/* Ends its input, and waits up to `seconds` for it to exit. Returns whether it has. */
bool limn_process_wait(limn_process *process, double seconds);
/* After a wait: the start of what it printed, on one line. */
void limn_process_output(const limn_process *process, char *text, size_t size);
/* After a wait: whether it exited with status 0. If not, says how it ended and what it printed. */
bool limn_process_succeeded(limn_process *process, limn_error *error);
/* May be called while another thread writes or waits. */
void limn_process_kill(const limn_process *process);
/* Kills it if it is still running. Accepts NULL. */
void limn_process_destroy(limn_process *process);

#endif
