/* Every chapter and example: in both languages and all formats, and when memory runs out. */
#include "base/unicode.h"
#include "doc/render.h"
#include "lang/examples.h"
#include "lesson/lesson.h"
#include "support/support.h"

#include <gsl/gsl_errno.h>
#include <stdlib.h>

static const fw_names *all_ids(fw_context *ctx, bool chapters)
{
    fw_names *ids = fw_names_create(ctx);
    assert_ok(ctx, ids);
    for (const fw_chapter *const *c = fw_chapters; chapters && *c; c++)
        fw_names_add(ids, (*c)->id);
    for (const fw_example *e = fw_examples; e->id; e++)
        if (!strchr(e->id, '/'))
            fw_names_add(ids, e->id);
    return ids;
}

static void assert_readable(const char *id, const char *page, size_t width)
{
    const char *const faults[] = {" nan", "-nan", "(nan", "(null)", "\\frac", "\\text", "$"};
    for (size_t k = 0; k < FW_COUNT(faults); k++)
        if (strstr(page, faults[k]))
            stop("%s shows %.60s", id, strstr(page, faults[k]));
    for (const char *line = page; *line; line += *line == '\n') {
        const size_t n = strcspn(line, "\n");
        if (fw_width(line, n) > width)
            stop("%s has a line wider than %zu: %.*s", id, width, (int)n, line);
        line += n;
    }
}

static void every_lesson_runs_and_its_checks_pass(void **state)
{
    const fw_names *ids = all_ids(*state, true);
    for (size_t k = 0; k < 2 * ids->count; k++) {
        const char *id = ids->name[k / 2];
        fw_context *ctx = fw_context_child(*state);
        assert_ok(*state, ctx);
        fw_settings_of(ctx)->language = k % 2 ? FW_CHINESE : FW_ENGLISH;
        fw_doc *doc = fw_doc_create(ctx, k % 2 ? FW_NORMAL : FW_FULL);
        assert_ok(ctx, doc);
        doc->all_results = doc->detail == FW_FULL;
        if (!fw_run(doc, id, NULL) || doc->refuted)
            stop("%s: %s", id, fw_failed(ctx) ? error_text(ctx) : "a check failed");
        for (fw_format_kind format = FW_TEXT; format <= FW_JSON; format++) {
            const char *page = fw_render(doc, (fw_render_options){.format = format, .width = 80});
            assert_ok(ctx, page);
            assert_null(fw_find_bad_text(page, strlen(page)));
            if (format == FW_TEXT)
                assert_readable(id, page, 80);
        }
        fw_context_free(ctx);
    }
}

/* Returns the allocations that the job took; FW_NONE if it failed as it should. */
static size_t run_within(const char *id, size_t allowed, fw_format_kind format)
{
    fw_context *ctx = fw_context_create();
    assert_non_null(ctx);
    fw_settings_of(ctx)->allocations_left = allowed;
    fw_doc *doc = fw_doc_create(ctx, FW_NORMAL);
    const bool done =
        doc && fw_run(doc, id, NULL) && fw_render(doc, (fw_render_options){.format = format});
    const size_t used = allowed - fw_settings_of(ctx)->allocations_left;
    if (fw_error_of(ctx)->status != (done ? FW_OK : FW_EMEMORY))
        stop("%s with %zu allocations: %s", id, allowed,
             done ? "an error was ignored" : error_text(ctx));
    fw_context_free(ctx);
    return done ? used : FW_NONE;
}

/* FIELDWORK_FAILURES=100000 tries far more places. */
static void a_failed_allocation_is_an_error(void **state)
{
    const char *wanted = getenv("FIELDWORK_FAILURES");
    const size_t tries = wanted ? strtoul(wanted, NULL, 10) : 25;
    const fw_names *ids = all_ids(*state, wanted != NULL);
    gsl_rng *rng = fw_random(*state, 0);
    for (size_t k = 0; k < ids->count; k++) {
        const fw_format_kind format = (fw_format_kind)(k % (FW_JSON + 1));
        const size_t needed = run_within(ids->name[k], FW_NONE - 1, format);
        const double reach = fmin((double)needed, 50000);
        for (size_t n = 0; n < tries; n++) /* early places are tried more densely */
            assert_int_equal(
                run_within(ids->name[k], (size_t)(reach * pow(gsl_rng_uniform(rng), 2)), format),
                FW_NONE);
    }
}

int main(void)
{
    gsl_set_error_handler_off();
    const struct CMUnitTest tests[] = {
        TEST(every_lesson_runs_and_its_checks_pass),
        TEST(a_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests_name("lessons", tests, NULL, NULL);
}
