#include "io/csv.h"
#include "support/support.h"

static fw_csv *parse(fw_context *ctx, const char *text)
{
    return fw_csv_read(ctx, temp_file(ctx, "t.csv", text));
}

static void one_table_in_many_spellings(void **state)
{
    static const char *const spellings[] = {
        "a,b,c\n0.5,-2,x y\n1.25,3,z\n",
        "a,b,c\r\n\r\n0.5, -2 ,\"x y\"\r\n,,\r\n1.25,3,z",
        "a,b,c\n０．５,−2,x y\n１.２５,3,z\n",
        "a;b;c\r0,5;-2;x y\r1,25;3;z\r",
        "My table\n\na\tb\tc\n0.5\t-2\tx y\n1.25\t3\tz\n",
        "My table,,,\na,b,c,\n\"0,5\",-2,x y,\n\"1,25\",3,z,\n",
        "sep=;\n;a;b;c\n;0.5;-2;x y\n;1.25;3;z\n",
        "a    b  c\n0.5  -2 \"x y\"\n1.25 3  z\n",
    };
    for (size_t k = 0; k < FW_COUNT(spellings); k++) {
        fw_csv *t = parse(*state, spellings[k]);
        double x = 0;
        assert_ok(*state, t && fw_csv_looks_headed(t) && fw_csv_take_header(*state, t));
        assert_int_equal(t->n_rows, 2);
        assert_int_equal(t->n_columns, 3);
        assert_string_equal(t->header[0], "a");
        assert_string_equal(fw_csv_cell(t, 0, 2), "x y");
        assert_ok(*state, fw_csv_number(*state, t, 1, 0, &x));
        assert_near(x, 1.25, 0);
    }
}

static void faults_name_their_line(void **state)
{
    static const char *const faults[][2] = {
        {"1,2\n3,4\n\n5\n", "t.csv:4"},
        {"1,2\n3,4\n5,6,7\n", "is 3 in this row"},
        {"1,2\n3,\"4\n5,6\n", "t.csv:2"},
        {"1,2\n\"3\"x,4\n5,6\n7\",8\n", "t.csv:2: error: a cell in this row begins"},
        {"1;2\n1\u202f200;4\n", "between thousands"},
        {"\n,,\n", "no rows"},
        {"1,2\nnan,4\n", "'nan'"},
        {"1,2\n1e999,4\n", "not a finite number"},
        {"1;2\n1,234;4\n", "between thousands"},
        {"1,2\n,4\n", "is empty"},
    };
    for (size_t k = 0; k < FW_COUNT(faults); k++) {
        const fw_csv *t = parse(*state, faults[k][0]);
        double x;
        assert_false(t && fw_csv_number(*state, t, 1, 0, &x));
        assert_contains(error_text(*state), faults[k][1]);
    }
}

static void quotes_and_line_breaks_stay_inside_their_cells(void **state)
{
    const fw_csv *t = parse(*state, "5\" disk,\"a \"\"b\"\"\nc\"\nx\"y\",\nz,\"\"");
    const char *const cells[] = {"5\" disk", "a \"b\"\nc", "x\"y\"", "", "z", ""};
    assert_ok(*state, t && t->n_rows == 3 && t->n_columns == 2 && t->line[1] == 3);
    for (size_t k = 0; k < FW_COUNT(cells); k++)
        assert_string_equal(t->cell[k], cells[k]);
}

static void dressed_numbers_are_told_from_words(void **state)
{
    (void)state;
    const char *const numbers[] = {"1,234", "1\u00a0200,5", "1'200", "5%",
                                   "-$3",   "(3)",          "3-",    "¥8"};
    const char *const words[] = {"10-19", "2024-01-31", "A1", "3rd", "%", "", "1号", "<5"};
    for (size_t k = 0; k < FW_COUNT(numbers); k++)
        assert_true(fw_csv_resembles_number(numbers[k]) && !fw_csv_resembles_number(words[k]));
}

static void a_long_table_is_the_same_in_pieces(void **state)
{
    enum { ROWS = 250000 };
    fw_text text = {.ctx = *state};
    for (size_t i = 0; i < ROWS; i++)
        fw_append_format(&text, "%zu,,%zu\r\n\n", i, 2 * i);
    fw_settings_of(*state)->threads = 3;
    const fw_csv *t = parse(*state, fw_string(&text));
    assert_ok(*state, t && t->n_rows == ROWS && t->n_columns == 3);
    for (size_t i = 0; i < ROWS; i++) {
        double x = 0;
        assert_true(fw_csv_number(*state, t, i, 2, &x) && x == 2 * (double)i &&
                    t->line[i] == 2 * i + 1);
    }
}

enum { N_COLUMNS = 3, N_ROWS = 400 };

typedef struct {
    const char *cell[N_ROWS][N_COLUMNS];
    size_t line[N_ROWS], n_lines;
    fw_text text;
} written;

/* The first column may be empty as far as row `first_filled`. */
static void write_rows(written *w, gsl_rng *rng, const char *ending, size_t first_filled)
{
    static const struct {
        const char *typed, *meant;
        size_t breaks;
    } cells[] = {{"a", "a", 0},   {"5\" disk", "5\" disk", 0},     {"\"x;y\"", "x;y", 0},
                 {" 7 ", "7", 0}, {"\"p\r\n\nq\"", "p\r\n\nq", 2}, {"\"\"\"\n\"", "\"\n", 1}};
    for (size_t i = 0; i < N_ROWS; i++) {
        for (size_t j = 0; j < N_COLUMNS; j++) {
            const size_t k = gsl_rng_uniform_int(rng, i < 50 ? 4 : FW_COUNT(cells));
            const bool empty = j == 0 && i < first_filled;
            fw_append_format(&w->text, "%s%s", empty ? "" : cells[k].typed,
                             j + 1 < N_COLUMNS ? ";" : ending);
            w->cell[i][j] = empty ? "" : cells[k].meant;
            w->n_lines += empty ? 0 : cells[k].breaks;
        }
        w->line[i] = ++w->n_lines;
        for (; gsl_rng_uniform_int(rng, 8) == 0; w->n_lines++)
            fw_append(&w->text, ending);
    }
}

static void stretches_give_every_row_and_name_a_late_fault(void **state)
{
    static const char *const endings[] = {"\n", "\r\n", "\r"};
    static const char *const faults[] = {"", "a;b", "a;b;c;d", "a;\"b;c", "\"a\"b;c;d"};
    fw_context *ctx = *state;
    gsl_rng *rng = fw_random(ctx, 0);
    for (size_t trial = 0; trial < 60; trial++) {
        const char *ending = endings[trial % 3], *fault = faults[trial % 5];
        written w = {.n_lines = 1, .text = {.ctx = ctx}};
        fw_append_format(&w.text, "My table%s", ending);
        write_rows(&w, rng, ending, trial % 4 ? 0 : 300);
        fw_append(&w.text, fault);
        fw_csv_stream *s =
            fw_csv_open(ctx, temp_file(ctx, "t.csv", fw_string(&w.text)), 1 + trial * 5);
        size_t n = 0, stretches = 0;
        for (const fw_csv *t; (t = fw_csv_next(s)); stretches++)
            for (size_t i = 0; i < t->n_rows; i++, n++) {
                assert_true(n < N_ROWS && t->n_columns == N_COLUMNS && t->line[i] == w.line[n]);
                for (size_t j = 0; j < N_COLUMNS; j++)
                    assert_string_equal(fw_csv_cell(t, i, j), w.cell[n][j]);
            }
        if (*fault)
            assert_contains(error_text(ctx), fw_format(ctx, "t.csv:%zu:", w.n_lines + 1));
        else
            assert_ok(ctx, !fw_failed(ctx) && n == N_ROWS && (stretches > 5 || trial % 4 == 0));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(one_table_in_many_spellings),
                                       TEST(a_long_table_is_the_same_in_pieces),
                                       TEST(quotes_and_line_breaks_stay_inside_their_cells),
                                       TEST(dressed_numbers_are_told_from_words),
                                       TEST(faults_name_their_line),
                                       TEST(stretches_give_every_row_and_name_a_late_fault)};
    return cmocka_run_group_tests_name("csv", tests, NULL, NULL);
}
