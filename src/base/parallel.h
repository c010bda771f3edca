/* Sharing a loop among threads. Without OpenMP there is one. */
#ifndef FW_BASE_PARALLEL_H
#define FW_BASE_PARALLEL_H

#include "base/context.h"

#ifdef _OPENMP
#include <omp.h>
#define FW_PRAGMA(text) _Pragma(#text)
#define FW_OMP(directive) FW_PRAGMA(omp directive)
#define FW_THIS_THREAD ((size_t)omp_get_thread_num())
#else
#define FW_OMP(directive)
#define FW_THIS_THREAD ((size_t)0)
#endif

/* How many threads to use for so many independent jobs: at least 1. */
static inline size_t fw_threads_for(fw_context *ctx, size_t jobs)
{
    const size_t threads = (size_t)fw_settings_of(ctx)->threads;
    return jobs < 1 ? 1 : jobs < threads ? jobs : threads;
}

#endif
