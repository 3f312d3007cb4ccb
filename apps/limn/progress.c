#include <signal.h>

#include "cli.h"

#define BAR_WIDTH 30
#define QUIET_SECONDS 0.3 /* shorter jobs show no bar */

static volatile sig_atomic_t caught_signal;
static struct {
    double started, drawn;
    int width; /* of what is on the screen */
} bar;

static void catch_signal(int number) {
    signal(number, catch_signal);
    caught_signal = number;
}

/* Until a job opens its files, a signal may simply end the process. One that is ignored, as under
 * nohup, stays so. */
static void catch_signals(void) {
    static const int numbers[] = {
        SIGINT,
        SIGTERM,
#ifdef SIGHUP
        SIGHUP,
#endif
    };
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (signal(numbers[i], catch_signal) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
}

static void draw_bar(size_t done, size_t total, double elapsed) {
    static const char full[] = "##############################";
    const int left = (int)(elapsed * (double)(total - done) / (double)done + 0.5);
    char line[128];
    const int width =
        snprintf(line, sizeof line, "[%-*.*s] %zu/%zu frames, %.1f a second, %d:%02d left",
                 BAR_WIDTH, (int)(BAR_WIDTH * done / total), full, done, total,
                 (double)done / elapsed, left / 60, left % 60);
    bar.width = width > bar.width ? width : bar.width;
    fprintf(stderr, "\r%-*s", bar.width, line);
}

static bool report(void *user, size_t done, size_t total) {
    (void)user;
    const double now = limn_now();
    if (bar.started == 0) {
        bar.started = now;
        catch_signals();
    }
    if (total > 1 && done > 0 && now - bar.started > QUIET_SECONDS && now - bar.drawn > 0.1) {
        bar.drawn = now;
        if (limn_is_terminal(stderr))
            draw_bar(done, total, now - bar.started);
    }
    return caught_signal == 0;
}

limn_progress progress_bar(void) {
    return (limn_progress){.report = report};
}

void clear_progress_bar(void) {
    if (bar.width > 0)
        fprintf(stderr, "\r%*s\r", bar.width, "");
    bar.width = 0;
}

void pass_on_interrupt(void) {
    if (caught_signal == 0)
        return;
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
}
