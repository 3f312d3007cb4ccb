#include "base/process.h"

#include "base/error.h"

#ifdef _WIN32

limn_process *limn_process_start(const char *const *arguments, limn_error *error) {
    limn_fail_as(FILE, error, "cannot start %s: limn does not run other programs on Windows",
                 arguments[0]);
    return NULL;
}

#else

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/system.h"

extern char **environ;

/* The child is reaped only on destruction, so that until then its id cannot be another's. */
struct limn_process {
    pid_t id;
    int input; /* a socket, which unlike a pipe can be written without risking SIGPIPE */
    FILE *log;
    siginfo_t end;
};

/* The child gets a process group of its own, so that Ctrl-C reaches only its parent, which then
 * decides what happens. Returns an errno. */
static int spawn(limn_process *process, const char *const *arguments, int input) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    for (int stream = STDOUT_FILENO; process->log && stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_adddup2(&files, fileno(process->log), stream);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int failure =
        posix_spawnp(&id, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    process->id = failure ? 0 : id;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

limn_process *limn_process_start(const char *const *arguments, limn_error *error) {
    limn_process *process = limn_alloc(1, sizeof *process, error);
    if (!process)
        return NULL;
    int ends[2] = {-1, -1};
    int failure = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? 0 : errno;
    process->input = ends[0];
    if (!failure) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        process->log = tmpfile();
        failure = spawn(process, arguments, ends[1]);
        close(ends[1]);
    }
    if (!failure)
        return process;
    limn_process_destroy(process);
    if (failure == ENOENT)
        limn_fail_as(FILE, error, "%s is needed, and is not on the PATH; install it", arguments[0]);
    else
        limn_fail_as(FILE, error, "cannot start %s: %s", arguments[0], strerror(failure));
    return NULL;
}

bool limn_process_write(limn_process *process, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t sent =
            send(process->input, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool limn_process_wait(limn_process *process, double seconds) {
    shutdown(process->input, SHUT_WR);
    for (const double deadline = limn_now() + seconds;;) {
        const int result =
            waitid(P_PID, (id_t)process->id, &process->end, WEXITED | WNOHANG | WNOWAIT);
        /* A host that ignores SIGCHLD leaves no child to ask, and so no status but success. */
        if (process->end.si_pid != 0 || (result != 0 && errno == ECHILD))
            return true;
        if (limn_now() >= deadline)
            return false;
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
}

void limn_process_output(const limn_process *process, char *text, size_t size) {
    FILE *log = process->log;
    size_t length = log && fseek(log, 0, SEEK_SET) == 0 ? fread(text, 1, size - 1, log) : 0;
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ')
            text[i] = ' ';
    while (length > 0 && text[length - 1] == ' ')
        length--;
    text[length] = '\0';
}

bool limn_process_succeeded(limn_process *process, limn_error *error) {
    const int status = process->end.si_status;
    if (status == 0)
        return true;
    char said[400];
    limn_process_output(process, said, sizeof said);
    return limn_fail(error, "%s %d%s%s",
                     process->end.si_code == CLD_EXITED ? "exit status" : "killed by signal",
                     status, *said ? ": " : "", said);
}

void limn_process_kill(const limn_process *process) {
    kill(-process->id, SIGKILL);
}

void limn_process_destroy(limn_process *process) {
    if (!process)
        return;
    if (process->id > 0) {
        if (!limn_process_wait(process, 0))
            limn_process_kill(process);
        while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    if (process->input >= 0)
        close(process->input);
    if (process->log)
        fclose(process->log);
    free(process);
}

#endif
