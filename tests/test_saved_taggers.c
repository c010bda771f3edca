/* Names, order and numbers survive training, saving and loading. */
#include "base/input.h"
#include "support/support.h"

#include <unistd.h>

static const fw_source *bytes_of(fw_context *ctx, const char *path)
{
    const fw_source *s = fw_read_raw(ctx, path, FW_MAX_FILE_BYTES);
    assert_ok(ctx, s);
    return s;
}

static void assert_same_files(fw_context *ctx, const char *one, const char *other)
{
    const fw_source *a = bytes_of(ctx, one), *b = bytes_of(ctx, other);
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->text, b->text, a->size);
}

static void copy_hmm(fw_context *ctx, const char *from, const char *data, const char *to)
{
    results_of(ctx, "train", "hmm", data, "--unsupervised", "--init", from, "--iterations", "0",
               "-o", to);
}

static void states_keep_their_order_when_saved(void **state)
{
    fw_context *ctx = *state;
    fw_text text = {.ctx = ctx};
    for (int k = 0; k <= 12; k++)
        fw_append_format(&text, "a s%d\n", k % 12 + 1);
    const char *data = temp_file(ctx, "ring.txt", fw_string(&text)),
               *binary = temp_path(ctx, "ring.model"), *written = temp_path(ctx, "ring.json");
    results_of(ctx, "train", "hmm", data, "--smoothing", "0", "-o", binary);
    copy_hmm(ctx, binary, temp_file(ctx, "a.txt", "a\n"), written);
    json_t *hmm = json_load_file(written, 0, NULL);
    for (int k = 0; k < 12; k++) {
        assert_string_equal(json_string_value(json_at(hmm, fw_format(ctx, "states/%d", k))),
                            fw_format(ctx, "s%d", k + 1));
        assert_near(number_at(hmm, fw_format(ctx, "transition/%d/%d", k, (k + 1) % 12)), 1, 0);
    }
    json_decref(hmm);
}

static double score(fw_context *ctx, const char *model, const char *data)
{
    return number_at(results_of(ctx, "score", model, data), "log_likelihood");
}

static void a_saved_hmm_is_the_same_to_the_last_bit(void **state)
{
    static const char text[] =
        "{\"model\": \"hmm\", \"states\": [\"low, mid\", \"高\"], \"symbols\": [\"x\", \"y\"],\n"
        "\"start\": [0.3333333333333333, 0.6666666666666666], \"transition\": [[1, 0], [0, 1]],\n"
        "\"emission\": [[0.14285714285714285, 0.8571428571428572], [0, 1]]}";
    fw_context *ctx = *state;
    const char *model = temp_file(ctx, "hand.json", text), *x = temp_file(ctx, "x.txt", "x\n");
    assert_near(score(ctx, model, x), -3.044522438, 1e-9);
    for (int json = 0; json < 2; json++) {
        const char *once = temp_path(ctx, json ? "1.json" : "1.model"),
                   *twice = temp_path(ctx, json ? "2.json" : "2.model");
        copy_hmm(ctx, model, x, once);
        copy_hmm(ctx, once, x, twice);
        assert_same_files(ctx, once, twice);
        assert_near(score(ctx, twice, x), score(ctx, model, x), 0);
        json_t *r = results_of(ctx, "tag", twice, x, "--marginals");
        assert_near(number_at(r, "sequences/0/marginals/0/low, mid"), 1, 1e-15);
        assert_near(number_at(r, "sequences/0/marginals/0/高"), 0, 0);
    }
    for (size_t n = 0; n < sizeof text - 1; n += 41) {
        const char *cut = temp_file(ctx, "cut.json", fw_substring(ctx, text, n));
        assert_int_equal(fieldwork(ctx, "score", cut, x).status, 2);
    }
}

static void tokens_that_look_like_syntax_come_back(void **state)
{
    static const char text[] = "#\tSYM\n:\t:\n#tag\tN\n9:30\tNUM\n\u3000\tSP\na\\b\tN\n";
    fw_context *ctx = *state;
    const char *model = temp_path(ctx, "m"),
               *words = temp_file(ctx, "words.txt", "#\n:\n#tag\n9:30\n\u3000\na\\b\n");
    results_of(ctx, "train", "crf", temp_file(ctx, "d.txt", text), "--l2", "0.01", "-o", model);
    assert_contains(fieldwork(ctx, "tag", model, words).out, text);
}

static void line_ends_and_a_byte_order_mark_change_no_model(void **state)
{
    static const char *const files[][2] = {{"sky N\nfalls V\n\nsky N\n\n", "U0:%x[0,0]\nB\n"},
                                           {"\xef\xbb\xbfsky N\r\nfalls V\r\n\r\n \t\r\n\r\nsky N",
                                            "\xef\xbb\xbfU0:%x[0,0]\r\n \t\r\nB"}};
    fw_context *ctx = *state;
    const char *model[] = {temp_path(ctx, "clean"), temp_path(ctx, "untidy")};
    double loss[2];
    for (size_t k = 0; k < 2; k++) {
        const char *data = temp_file(ctx, "d.txt", files[k][0]);
        loss[k] = number_at(results_of(ctx, "train", "crf", data, "--template",
                                       temp_file(ctx, "t", files[k][1]), "-o", model[k]),
                            "loss");
        results_of(ctx, "train", "crf", data, "-o", model[k]);
    }
    assert_near(loss[0], loss[1], 0);
    assert_same_files(ctx, model[0], model[1]);
}

static void bad_values_and_empty_data_leave_no_model(void **state)
{
    static const char *const bad[] = {"P\tv:nan\n", "P\tv:inf\n", "P\tv:1e999\n", "\n\n"};
    fw_context *ctx = *state;
    const char *model = temp_path(ctx, "m"), *none = temp_path(ctx, "none"),
               *format = "--input-format=crfsuite";
    results_of(ctx, "train", "crf", temp_file(ctx, "d", "P\tv:1\n\nN\tv:-1\n"), format, "-o",
               model);
    for (size_t k = 0; k < FW_COUNT(bad); k++) {
        const char *data = temp_file(ctx, "d", bad[k]);
        assert_int_equal(fieldwork(ctx, "train", "crf", data, format, "-o", none).status, 2);
        assert_int_equal(fieldwork(ctx, "tag", model, data, format).status, 2);
        assert_int_not_equal(access(none, F_OK), 0);
    }
}

static void every_run_and_thread_count_gives_one_model(void **state)
{
    static const char *const threads[] = {"1", "2", "7"};
    fw_context *ctx = *state;
    fw_text text = {.ctx = ctx};
    for (int i = 0; i < 200; i++)
        for (int j = 0; j <= i % 7; j++)
            fw_append_format(&text, "w%d L%d\n%s", (3 * i + 5 * j) % 23, (i + j * j) % 3,
                             j == i % 7 ? "\n" : "");
    const char *data = temp_file(ctx, "d.txt", fw_string(&text)), *first = temp_path(ctx, "first"),
               *again = temp_path(ctx, "again");
    /* So heavy a penalty keeps every weight at 0. */
    json_t *r = results_of(ctx, "train", "crf", data, "--l1", "1000000", "-o", first);
    assert_near(number_at(r, "loss"), 794 * log(3), 1e-12);
    results_of(ctx, "train", "crf", data, "--threads", "1", "-o", first);
    for (size_t k = 0; k < FW_COUNT(threads); k++) {
        results_of(ctx, "train", "crf", data, "--threads", threads[k], "-o", again);
        assert_same_files(ctx, first, again);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(states_keep_their_order_when_saved),
        TEST(a_saved_hmm_is_the_same_to_the_last_bit),
        TEST(tokens_that_look_like_syntax_come_back),
        TEST(line_ends_and_a_byte_order_mark_change_no_model),
        TEST(bad_values_and_empty_data_leave_no_model),
        TEST(every_run_and_thread_count_gives_one_model),
    };
    return cmocka_run_group_tests_name("saved taggers", tests, NULL, NULL);
}
