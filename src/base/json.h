/* Reading JSON, through jansson. */
#ifndef FW_BASE_JSON_H
#define FW_BASE_JSON_H

#include "base/error.h"

#include <jansson.h>

/* The object or array in the source, which ctx owns; or NULL and an error with its place. A key
 * that comes twice is an error, and so is nesting past jansson's limit of 2048. O(size). */
json_t *fw_parse_json(fw_context *ctx, const fw_source *source);

#endif
