/* The cases for a network in a table: a column for each variable, under its name. Letter case is
 * ignored where that leaves no doubt. */
#ifndef FW_IO_CASES_H
#define FW_IO_CASES_H

#include "io/csv.h"
#include "learn/network_fit.h"
#include "models/network.h"

#define FW_MAX_FOUND_STATES 1000 /* of a variable whose states come from the data */

/* The variable's column in a table with a header; or FW_NONE and an error. */
size_t fw_case_column(fw_context *ctx, const fw_csv *t, const char *variable);

/* The values in a column, sorted; or NULL. Fails if one is missing, or if two differ only in
 * letter case or in the spelling of a number. */
const fw_names *fw_column_states(fw_context *ctx, const fw_csv *t, size_t column);

/* Fails, with the line, on a value that is no state of its variable. O(rows × variables). */
bool fw_read_cases(fw_context *ctx, const fw_csv *t, const fw_network *net, fw_cases *cases);

#endif
