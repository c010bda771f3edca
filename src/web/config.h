/* What GSL's configure script would find out about Emscripten. */
#ifndef FW_WEB_CONFIG_H
#define FW_WEB_CONFIG_H

#define HAVE_INLINE 1
#define HAVE_C99_INLINE 1
#define HAVE_DECL_ISFINITE 1
#define HAVE_DECL_ISINF 1
#define HAVE_DECL_ISNAN 1
#define HAVE_IEEE_COMPARISONS 1
#define GSL_COERCE_DBL(x) (x)
#define DISCARD_POINTER(p) (void)(p)
#define RETURN_IF_NULL(x) \
    if (!(x))             \
    return

#endif
