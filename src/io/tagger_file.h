/* Saving and loading taggers. docs/corpus-formats.md describes the files. */
#ifndef FW_IO_TAGGER_FILE_H
#define FW_IO_TAGGER_FILE_H

#include "io/saved.h"
#include "models/tagger.h"

/* In the container of io/saved.h; an HMM as JSON if the path ends in .json. */
bool fw_save_tagger(fw_context *ctx, const fw_tagger *tagger, const char *path);

/* A tagger from any bytes, in either form, or NULL. It borrows the source. All is validated, so no
 * file can make a later use unsafe. Linear time. */
const fw_tagger *fw_parse_tagger(fw_context *ctx, const fw_source *source);

/* The two forms alone. */
const fw_tagger *fw_unpack_tagger(fw_unpacker *u);
const fw_tagger *fw_parse_hmm_json(fw_context *ctx, const fw_source *source);
bool fw_save_hmm_json(fw_context *ctx, const fw_tagger *tagger, const char *path);
bool fw_looks_like_json(const fw_source *source);

/* Fails unless every row is a distribution to within FW_ROW_TOLERANCE, and rescales those that are
 * only nearly so. */
bool fw_check_hmm(fw_context *ctx, const char *file, fw_hmm *hmm);

#endif
