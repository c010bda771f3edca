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
