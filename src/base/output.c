#include "base/output.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void discard(void *output)
{
    fw_output *out = output;
    if (out->file && out->file != stdout)
        fclose(out->file);
    if (out->temporary)
        unlink(out->temporary);
}

static bool cannot_write(const fw_output *out)
{
    if (out->file == stdout)
        return fw_fail(out->ctx, FW_ESYSTEM, "cannot write the output: %s", strerror(errno));
    return fw_fail(out->ctx, FW_ESYSTEM, "cannot write '%s': %s", out->path, strerror(errno));
}

/* A new file beside out->path, with the permissions of the one that it will replace. */
static FILE *open_beside(fw_output *out, const struct stat *old)
{
    fw_text name = {.ctx = out->ctx};
    int fd = -1;
    errno = EEXIST;
    for (unsigned n = 0; fd < 0 && errno == EEXIST; n++) {
        name.size = 0;
        fw_append_format(&name, "%s.%u.part", out->path, n);
        if (fw_failed(out->ctx))
            return NULL;
        fd = open(name.data, O_WRONLY | O_CREAT | O_EXCL, old ? 0600 : 0666);
    }
    if (fd < 0)
        return NULL;
    out->temporary = name.data;
    FILE *file = !old || fchmod(fd, old->st_mode & 0777) == 0 ? fdopen(fd, "wb") : NULL;
    if (!file)
        close(fd);
    return file;
}

fw_output *fw_output_open(fw_context *ctx, const char *path)
{
    fw_output *out = FW_NEW(ctx, fw_output, 1);
    if (!out || !fw_defer(ctx, discard, out))
        return NULL;
    out->ctx = ctx;
    out->path = path ? path : "-";
    struct stat old;
    char target[PATH_MAX];
    if (strcmp(out->path, "-") == 0) {
        out->file = stdout;
    } else if (stat(out->path, &old) != 0) {
        out->file = open_beside(out, NULL);
    } else if (!S_ISREG(old.st_mode)) { /* a device or a pipe cannot be replaced */
        out->file = fopen(out->path, "wb");
    } else if (access(out->path, W_OK) == 0 && realpath(out->path, target)) {
        out->path = fw_format(ctx, "%s", target); /* a link stays a link */
        out->file = open_beside(out, &old);
    }
    return out->file || cannot_write(out) ? out : NULL;
}

bool fw_output_commit(fw_output *out)
{
    if (fflush(out->file) != 0 || ferror(out->file))
        return cannot_write(out);
    if (out->temporary && (fsync(fileno(out->file)) != 0 || rename(out->temporary, out->path) != 0))
        return cannot_write(out);
    out->temporary = NULL;
    return true;
}

bool fw_write_file(fw_context *ctx, const char *path, const void *data, size_t size)
{
    fw_output *out = fw_output_open(ctx, path);
    if (!out)
        return false;
    fwrite(data, 1, size, out->file);
    return fw_output_commit(out);
}

bool fw_same_file(const char *a, const char *b)
{
    struct stat x, y;
    return b && stat(a, &x) == 0 && stat(b, &y) == 0 && S_ISREG(x.st_mode) &&
           x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}
