/* The message catalogue. Messages are written in English in the source; src/po has the Chinese,
 * which is compiled in. A translation may reorder its arguments, as in "%2$s". */
#ifndef FW_BASE_MESSAGE_H
#define FW_BASE_MESSAGE_H

#include "base/context.h"

/* Marks a message in a table, to be translated later by fw_message(). */
#define FW_MESSAGE(english) english

/* The message in the context's language. Never fails. */
const char *fw_message(fw_context *ctx, const char *english) __attribute__((format_arg(2)));

/* "1 path", "8 paths": both formats take n as %zu. Returns "" if memory is short. */
const char *fw_plural(fw_context *ctx, size_t n, const char *one, const char *many);

#endif
