/* Where the parts of a figure go, whatever it is drawn with. */
#ifndef FW_DOC_LAYOUT_PRIVATE_H
#define FW_DOC_LAYOUT_PRIVATE_H

#include "doc/render_private.h"

typedef struct {
    double x, y; /* to the right and down */
} fw_point;

/* Each vertex's place in grid steps, from (0, 0). NULL if the graph is too big to read as a
 * picture, or memory is short. The same graph always gets the same places. */
fw_point *fw_place_vertices(fw_context *ctx, const fw_diagram *d);

/* The size of a grid step, at least `step`, that leaves `gap` between boxes of these widths and
 * one height. False if two vertices are on one spot. */
bool fw_choose_step(const fw_point *place, const double *width, size_t n, double height,
                    fw_point gap, fw_point *step);

/* What stands in for a drawing, or for the numbers that do not fit on it. Or NULL. */
fw_table *fw_table_of_links(fw_context *ctx, const fw_diagram *d);
fw_table *fw_table_of_moves(fw_context *ctx, const fw_trellis *p);
fw_table *fw_table_of_matrix(fw_context *ctx, const fw_matrix *m);

/* A table's columns, in terminal columns. */
typedef struct {
    bool numeric;
    size_t whole, fraction; /* the widest parts of its numbers */
    size_t natural, least;  /* the width without wrapping, and with all that is bearable */
    size_t width, marks;    /* the width chosen; more room for the sign of a marked cell */
} fw_column_layout;

/* The part of a table that fits a page: the first column, and those from `from` up to `to`. */
typedef struct {
    const fw_table *table;
    const fw_column_layout *column;
    size_t room, gap, from, to;
} fw_band;

/* A table that is wider than `room` has its words wrapped and, if that is not enough, is split
 * into bands. fw_next_band() moves to each in turn. A NULL table has none. */
fw_band fw_fit_table(fw_context *ctx, const fw_table *table, size_t room);
bool fw_next_band(fw_band *b);
static inline size_t fw_next_column(const fw_band *b, size_t j)
{
    return j ? j + 1 : b->from;
}
/* Whether a node is a small table in a run of such tables, which may share their lines. */
bool fw_stands_beside(fw_context *ctx, const fw_node *node);
/* Widens a column to hold an entry. */
void fw_measure_entry(fw_column_layout *c, const char *plain);
/* The bytes of a plain number's sign and whole part, or FW_NONE if the text is no number. */
size_t fw_whole_part(const char *plain);
/* How many columns an entry must stop short of the right edge, for decimal points to line up. */
size_t fw_shortfall(const fw_column_layout *c, const char *plain);
/* Whether a cell has the sign of a mark. In a row that is marked throughout only the last has. */
bool fw_has_mark(const fw_table *table, size_t row, size_t column);

/* Whether the move with index (t K + from) K + to is drawn, and whether it is on the path. */
bool fw_move_is_drawn(const fw_trellis *p, size_t move);
bool fw_move_is_marked(const fw_trellis *p, size_t move);
/* Whether the drawn moves differ in mass, so that line widths mean something. */
bool fw_masses_differ(const fw_trellis *p);
/* The widest of n rich texts, in terminal columns. */
size_t fw_widest(fw_context *ctx, const char *const *rich, size_t n);

enum { FW_MOST_TICKS = 12 };

typedef struct {
    bool log;
    double low, high; /* logarithms to base 10, on a log axis */
    size_t n_ticks;
    double tick[FW_MOST_TICKS]; /* from 0 at the low end to 1 */
    const char *label[FW_MOST_TICKS];
} fw_axis;

/* Axes with round ticks that hold every point. False if there is no point to show. */
bool fw_choose_axes(fw_context *ctx, const fw_plot *p, fw_axis *x, fw_axis *y);
/* Point k of a series, from (0, 0) at the bottom left to (1, 1). False if it is left out. */
bool fw_plot_point(const fw_axis *x, const fw_axis *y, const fw_series *s, size_t k, fw_point *at);

#endif
