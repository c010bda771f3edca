/* What every test program uses. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "base/random.h"
#include "base/text.h"
#include "chain/chain.h"

#include <jansson.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* A test whose *state is a new context. */
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_context, close_context)
int open_context(void **state);
int close_context(void **state);

/* Fails the test, in a way that static analysis can follow. */
#define stop(...) stop_at(__FILE__, __LINE__, __VA_ARGS__)
_Noreturn void stop_at(const char *file, int line, const char *format, ...) FW_PRINTF(3);

/* Fails, showing the context's error, if a call returned false or NULL. */
#define assert_ok(ctx, result) ((result) ? (void)0 : stop("%s: %s", #result, error_text(ctx)))
/* |got - want| <= tolerance * max(1, |want|), or equal infinities. NaN fails. */
#define assert_near(got, want, tolerance) near_at(__FILE__, __LINE__, got, want, tolerance)
#define assert_contains(text, part) contains_at(__FILE__, __LINE__, text, part, true)
#define assert_lacks(text, part) contains_at(__FILE__, __LINE__, text, part, false)
void near_at(const char *file, int line, double got, double want, double tolerance);
void contains_at(const char *file, int line, const char *text, const char *part, bool wanted);

/* The error as a user would see it. It is then cleared. */
const char *error_text(fw_context *ctx);

/* A path in a folder that is removed with ctx; temp_file() also writes the text there. */
const char *temp_path(fw_context *ctx, const char *name);
const char *temp_file(fw_context *ctx, const char *name, const char *text);

/* The path of a file of other people's data. Skips the test if that folder is absent. */
const char *data_path(fw_context *ctx, const char *relative);

typedef struct {
    int status;
    const char *out, *err;
} outcome;

/* Runs the program, in English unless asked: fieldwork(ctx, "run", "lihang-11.1"). */
#define fieldwork(ctx, ...) run_program(ctx, (const char *const[]){__VA_ARGS__, NULL})
outcome run_program(fw_context *ctx, const char *const *arguments);

/* The same with --format json; it must succeed. Returns `results`, which ctx owns. */
#define results_of(ctx, ...) parse_results(ctx, fieldwork(ctx, __VA_ARGS__, "--format", "json"))
json_t *parse_results(fw_context *ctx, outcome o);

/* The value at a path such as "alpha/0/1", which must exist. null reads as -INFINITY. */
json_t *json_at(json_t *root, const char *path);
double number_at(json_t *root, const char *path);

/* tests/answer-key.json. */
json_t *answer_key(fw_context *ctx);

/* A chain of up to 5 positions and 4 labels. Some have forbidden moves, ties or no path. */
fw_chain *random_chain(fw_context *ctx, gsl_rng *rng);

#endif
