/* A page has no files. The library opens them through zlib, so here that always fails. */
#include <errno.h>
#include <zlib.h>

gzFile gzopen(const char *path, const char *mode)
{
    (void)path, (void)mode;
    errno = ENOTSUP;
    return NULL;
}

gzFile gzdopen(int descriptor, const char *mode)
{
    (void)descriptor;
    return gzopen("-", mode);
}

/* With no file open, these are never called; the linker wants them all the same. */
int gzbuffer(gzFile file, unsigned size)
{
    (void)file, (void)size;
    return -1;
}

int gzread(gzFile file, voidp buffer, unsigned size)
{
    (void)buffer;
    return gzbuffer(file, size);
}

int gzclose(gzFile file)
{
    (void)file;
    return Z_STREAM_ERROR;
}

const char *gzerror(gzFile file, int *code)
{
    *code = gzclose(file);
    return "";
}
