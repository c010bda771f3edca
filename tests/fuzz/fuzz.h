/* Each tests/fuzz/fuzz_NAME.c is a libFuzzer target, seeded from tests/fuzz/seeds/NAME. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "base/error.h"
#include "models/network.h"

/* Reads the input and uses what it read. Returns false only with an error in ctx. */
bool fuzz(fw_context *ctx, const fw_source *input);

/* Infers from a network that was read, and writes it and reads it back. NULL gives false. */
bool use_network(fw_context *ctx, const fw_network *net);

/* A copy of a saved model with its checksum made right, as a forger would; or NULL. */
const fw_source *with_checksum(fw_context *ctx, const fw_source *input);

/* The input as a file, for a reader that wants a path. */
const char *input_path(const fw_source *input);

#endif
