/* Each tests/fuzz/fuzz_NAME.c is a libFuzzer target, seeded from tests/fuzz/seeds/NAME. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "base/error.h"

/* Reads the input and uses what it read. Returns false only with an error in ctx. */
bool fuzz(fw_context *ctx, const fw_source *input);

/* Reads the input as a file of this name, infers from it, and writes it and reads it back. */
bool use_network(fw_context *ctx, const char *name, const fw_source *input);

/* A copy in which a saved model has its checksum made right, as a forger would; or NULL. */
const fw_source *with_checksum(fw_context *ctx, const fw_source *input);

/* The input as a file, for a reader that wants a path. */
const char *input_path(const fw_source *input);

#endif
