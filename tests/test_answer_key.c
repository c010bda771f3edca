/* Every example against tests/answer-key.json, which was computed independently. */
#include "support/support.h"

/* The key's variants, which --set reaches. */
static const char *const variants[][3] = {
    {"lihang-11.1-lambda2-0.5", "lihang-11.1", "lambda2=0.5"},
    {"lihang-11.3-lambda2-0.5", "lihang-11.3", "lambda2=0.5"},
    {"lafferty-rib-rob-3-to-1", "lafferty-rib-rob", "prior_rib=0.75"},
};

static bool same(json_t *got, json_t *want, bool any_order)
{
    if (json_is_number(want))
        return json_is_number(got) && fabs(json_number_value(got) - json_number_value(want)) <=
                                          1e-9 * fabs(json_number_value(want)) +
                                              (json_number_value(want) == 0 ? 1e-12 : 0);
    if (!json_is_array(want))
        return json_equal(got, want);
    const size_t n = json_array_size(want);
    bool all = json_is_array(got) && json_array_size(got) == n;
    for (size_t k = 0; all && k < n; k++) {
        all = same(json_array_get(got, k), json_array_get(want, k), false);
        for (size_t j = 0; any_order && !all && j < n; j++)
            all = same(json_array_get(got, j), json_array_get(want, k), false);
    }
    return all;
}

static size_t count_misses(const char *id, json_t *results, json_t *entry)
{
    const char *name;
    json_t *want;
    size_t misses = 0;
    json_object_foreach(entry, name, want)
    {
        const bool a_set = strstr(name, "best_paths") || strcmp(name, "most_probable") == 0 ||
                           strcmp(name, "global_failures") == 0;
        if (same(json_object_get(results, name), want, a_set))
            continue;
        fprintf(stderr, "%s: %s is %s\n", id, name,
                json_object_get(results, name) ? "wrong" : "missing");
        misses++;
    }
    return misses;
}

static void examples_match_the_key(void **state)
{
    fw_context *ctx = *state;
    const char *id;
    json_t *key = answer_key(ctx), *entry;
    size_t misses = 0;
    json_object_foreach(key, id, entry)
    {
        size_t k = 0;
        while (k < FW_COUNT(variants) && strcmp(id, variants[k][0]) != 0)
            k++;
        if (k < FW_COUNT(variants))
            misses += count_misses(
                id, results_of(ctx, "run", variants[k][1], "--set", variants[k][2]), entry);
        else if (strcmp(id, "errata") != 0)
            misses += count_misses(id, results_of(ctx, "run", id), entry);
    }
    assert_int_equal(misses, 0);
}

/* Problem files as the first release had them. */
static void stored_problem_files_still_open(void **state)
{
    static const char *const ids[] = {"lihang-11.1", "lihang-10.2",   "lihang-6.1",
                                      "dorian",      "aima-burglary", "koller-misconception"};
    fw_context *ctx = *state;
    json_t *key = answer_key(ctx);
    for (size_t k = 0; k < FW_COUNT(ids); k++) {
        json_t *results = results_of(ctx, "run", fw_format(ctx, "tests/fixtures/%s.fw", ids[k]));
        assert_int_equal(count_misses(ids[k], results, json_at(key, ids[k])), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(examples_match_the_key),
        TEST(stored_problem_files_still_open),
    };
    return cmocka_run_group_tests_name("answer key", tests, NULL, NULL);
}
