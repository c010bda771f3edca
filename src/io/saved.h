/* The container of a saved model. All is little-endian and padded to multiples of 8 bytes:
 *
 *     "FWMODEL\n", format version, kind, the kind's own fields ..., XXH3 checksum of all before
 *
 * A field is a count (8 bytes) or an array (its length as a count, then its items).
 * After a failure, packing and unpacking do nothing and give 0 or NULL. */
#ifndef FW_IO_SAVED_H
#define FW_IO_SAVED_H

#include "base/names.h"
#include "base/output.h"

#define FW_MODEL_FORMAT_VERSION 1

typedef struct fw_packer fw_packer;

/* Starts a model file under a temporary name, or gives NULL, which may be passed on. */
fw_packer *fw_pack_begin(fw_context *ctx, const char *path, const char *kind);
void fw_pack_count(fw_packer *p, size_t n);
void fw_pack_array(fw_packer *p, const void *items, size_t n, size_t item_size);
void fw_pack_text(fw_packer *p, const char *text);
void fw_pack_names(fw_packer *p, const fw_names *names);
/* Adds the checksum and puts the file in place, unless the context has failed. */
bool fw_pack_end(fw_packer *p);

/* fw_output_commit(), unless the file is too large to be read back. */
bool fw_commit_model(fw_output *out);

typedef struct {
    fw_context *ctx;
    const char *file, *kind;
    const char *next, *end;
} fw_unpacker;

/* Whether the bytes begin with the signature. */
bool fw_is_container(const fw_source *source);

/* Checks the signature, the version and the checksum of any bytes at all. What is unpacked points
 * into the source. The checksum only finds accidents, so a kind must still validate its fields. */
fw_unpacker *fw_unpack_begin(fw_context *ctx, const fw_source *source);
size_t fw_unpack_count(fw_unpacker *u, size_t at_most);
/* An array of any length, which is left in *n. */
const void *fw_unpack_array(fw_unpacker *u, size_t *n, size_t item_size);
/* An array of exactly n finite doubles. */
const double *fw_unpack_numbers(fw_unpacker *u, size_t n);
/* UTF-8 text; and distinct names. */
const char *fw_unpack_text(fw_unpacker *u);
fw_names *fw_unpack_names(fw_unpacker *u);
/* Returns `sound`, having failed with "the model is damaged" if it is false. */
bool fw_unpack_require(fw_unpacker *u, bool sound);
/* True if all went well and nothing is left over. */
bool fw_unpack_end(fw_unpacker *u);

#endif
