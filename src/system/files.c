#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(sp_error *err, const char *verb, const char *path)
{
    return sp_fail(err, SP_E_SYSTEM, "cannot %s %s: %s", verb, path, strerror(errno));
}

sp_path sp_path_in(const char *folder, const char *name)
{
    sp_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

bool sp_path_exists(const char *path)
{
    return access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

bool sp_folder_make(const char *folder, sp_error *err)
{
    sp_path path = sp_path_in(folder, "");
    for (char *slash = path.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path.text, 0700) != 0 && errno != EEXIST)
            return fail(err, "make the folder", path.text);
        *slash = '/';
    }
    return access(path.text, X_OK) == 0 || fail(err, "use the folder", folder);
}

bool sp_file_read_small(char *out, size_t size, const char *folder, const char *name, sp_error *err)
{
    sp_path path = sp_path_in(folder, name);
    int file = open(path.text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno == ENOENT ? sp_fail(err, SP_E_NOT_FOUND, "%s is missing", path.text)
                               : fail(err, "read", path.text);
    ssize_t length = read(file, out, size);
    bool is_read = length >= 0 || fail(err, "read", path.text);
    close(file);
    if (!is_read)
        return false;
    if ((size_t)length == size)
        return sp_fail(err, SP_E_SYSTEM, "%s is too long", path.text);
    out[length] = '\0';
    return true;
}

/* A command that root runs must leave files that the service's own user can read. */
static bool make_private(int file, int folder)
{
    struct stat status;
    if (geteuid() == 0 && fstat(folder, &status) == 0 && fchown(file, status.st_uid, status.st_gid) != 0)
        errno = 0; /* some file systems have no owners to change */
    return fchmod(file, 0600) == 0;
}

bool sp_file_publish(const char *folder, const char *draft, const char *name, sp_error *err)
{
    int at = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (at < 0)
        return fail(err, "open", folder);
    int file = openat(at, draft, O_RDONLY | O_CLOEXEC);
    bool published = (file >= 0 && make_private(file, at) && fsync(file) == 0 &&
                      renameat(at, draft, at, name) == 0 && fsync(at) == 0) ||
                     fail(err, "write", sp_path_in(folder, name).text);
    if (file >= 0)
        close(file);
    close(at);
    return published;
}

bool sp_file_write_private(const char *folder, const char *name, sp_text bytes, sp_error *err)
{
    char draft[128];
    snprintf(draft, sizeof draft, "%s.new", name);
    sp_path path = sp_path_in(folder, draft);
    int file = open(path.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (file < 0)
        return fail(err, "write", path.text);
    errno = ENOSPC; /* a short write sets none */
    bool written =
        write(file, bytes.data, bytes.length) == (ssize_t)bytes.length || fail(err, "write", path.text);
    close(file);
    if (written && sp_file_publish(folder, draft, name, err))
        return true;
    unlink(path.text);
    return false;
}

bool sp_file_lock(int *out, const char *folder, const char *name, sp_error *err)
{
    sp_path path = sp_path_in(folder, name);
    int file = open(path.text, O_RDONLY | O_CREAT | O_CLOEXEC, 0644);
    if (file < 0)
        return fail(err, "open", path.text);
    if (flock(file, LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK)
            sp_error_set(err, SP_E_BUSY, "another process holds %s", path.text);
        else
            fail(err, "lock", path.text);
        close(file);
        return false;
    }
    *out = file;
    return true;
}
