/* The first stage of reading a table: from text to records, which are rows of any width. */
#ifndef FW_IO_CSV_PRIVATE_H
#define FW_IO_CSV_PRIVATE_H

#include "io/csv.h"

typedef struct {
    size_t first, count; /* its cells are cell[first] to cell[first + count - 1] */
    size_t filled;       /* cells that are not empty: at least 1 */
    size_t line;         /* on which it ends */
} fw_record;

typedef enum { FW_WELL_QUOTED, FW_OPEN_QUOTE, FW_TEXT_AFTER_QUOTE } fw_quoting;

typedef struct {
    const char **cell;
    fw_record *record;
    size_t n_records;
    fw_quoting quoting; /* after a fault there are no more records */
    size_t faulty_line; /* on which the row with that fault begins */
} fw_records;

/* Splits a text that ends with a NUL, and writes the cells over it. Fails only if memory is short.
 * O(size). */
bool fw_csv_split(fw_context *ctx, char *text, size_t size, char separator, fw_records *records);

#endif
