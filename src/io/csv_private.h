/* The stages of reading a table: from text to records, which are rows of any width, to rows. */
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
    fw_quoting quoting;              /* after a fault there are no more records */
    size_t faulty_line, faulty_byte; /* where the row with that fault begins */
} fw_records;

/* Splits a text that ends with a NUL, and writes the cells over it. Fails only if memory is short.
 * O(size). */
bool fw_csv_split(fw_context *ctx, char *text, size_t size, char separator, size_t lines_above,
                  fw_records *records);

/* The first lines of a file, from which its separator and width are found. */
enum { FW_CSV_SAMPLE_LINES = 200 };

/* Whole lines of a file. */
typedef struct {
    const char *name;
    char *text; /* ends with a NUL; the cells are written over it */
    size_t size, lines_above;
    const fw_csv *above; /* the rows before these, whose layout holds; or NULL */
    bool more;           /* whether the file goes on */
} fw_stretch;

/* The stretch's rows. If it ends within a quoted cell, that row is left out, and `r` says where it
 * begins. NULL without an error if there are no rows, or too few to show the file's layout. */
fw_csv *fw_csv_parse_stretch(fw_context *ctx, fw_stretch s, fw_records *r);

#endif
