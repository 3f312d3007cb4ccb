#include <math.h>
#include <signal.h>

#include "base/system.h"
#include "job.h"
#include "studio.h"

enum { EXIT_WRONG_CALL = 2 };

/* `time` stays NAN unless it is given. */
static bool read_arguments(int *count, char ***arguments, double *time) {
    const GOptionEntry entries[] = {
        {"time", 0, 0, G_OPTION_ARG_DOUBLE, time, "Opens paused at this time, in seconds.", "T"},
        {0}};
    GError *error = NULL;
    GOptionContext *context = g_option_context_new("[INPUT]");
    g_option_context_set_summary(context, "Tunes a scene's materials while you watch.");
    g_option_context_add_main_entries(context, entries, NULL);
    const bool ok = g_option_context_parse(context, count, arguments, &error);
    g_option_context_free(context);
    if (ok && *count > 1 && strcmp((*arguments)[1], "--") == 0) {
        --*count;
        ++*arguments;
    }
    if (!ok || *count > 2)
        g_printerr("limn studio: %s\n", ok ? "give one INPUT at most" : error->message);
    g_clear_error(&error);
    return ok && *count <= 2;
}

int main(int count, char **arguments) {
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an error that an export can undo */
    studio app = {0};
    double time = NAN;
    limn_keep_freed_memory();
    g_set_prgname("limn-studio");
    const bool has_display = gtk_init_check();
    if (!read_arguments(&count, &arguments, &time))
        return EXIT_WRONG_CALL;
    if (!has_display) {
        g_printerr("limn studio: there is no display to open a window on\n");
        return EXIT_FAILURE;
    }
    limn_error error;
    session *first = count > 1 ? files_read(&app, arguments[1], &error) : NULL;
    if (count > 1 && !first) {
        g_printerr("%s\n", error.message);
        return EXIT_FAILURE;
    }
    app.loop = g_main_loop_new(NULL, FALSE);
    app.worker = worker_create();
    window_create(&app);
    if (first)
        files_adopt(&app, first);
    else
        window_show_gallery(&app, true);
    if (isfinite(time)) {
        app.timeline.time = time;
        timeline_play(&app, false);
    }
    gtk_window_present(app.window);
    g_main_loop_run(app.loop);

    gallery_set_active(&app, false);
    sidebar_clear(&app);
    gtk_window_destroy(app.window);
    g_thread_pool_free(app.worker, FALSE, TRUE);
    session_close(app.session);
    g_hash_table_unref(app.side.opened);
    g_object_unref(app.side.titles);
    g_free(app.side.selected_key);
    g_object_unref(app.actions);
    g_main_loop_unref(app.loop);
    return EXIT_SUCCESS;
}
