#include "support/support.h"
#include "base/input.h"
#include "base/output.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int open_context(void **state)
{
    *state = fw_context_create();
    return *state ? 0 : -1;
}

int close_context(void **state)
{
    fw_context_free(*state);
    return 0;
}

_Noreturn void stop_at(const char *file, int line, const char *format, ...)
{
    FW_WITH_ARGUMENTS(format, vfprintf(stderr, format, args));
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void near_at(const char *file, int line, double got, double want, double tolerance)
{
    if (got != want && !(isfinite(want) && fabs(got - want) <= tolerance * fmax(1, fabs(want))))
        stop_at(file, line, "got %.17g, not %.17g", got, want);
}

void contains_at(const char *file, int line, const char *text, const char *part, bool wanted)
{
    if (!text || (strstr(text, part) != NULL) != wanted)
        stop_at(file, line, "%s '%s' in:\n%.4000s", wanted ? "no" : "unwanted", part,
                text ? text : "NULL");
}

const char *error_text(fw_context *ctx)
{
    char text[FW_ERROR_TEXT_SIZE];
    fw_error_text(ctx, text);
    fw_error_clear(ctx);
    return fw_format(ctx, "%s", text);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *temp_path(fw_context *ctx, const char *name)
{
    fw_text folder = {.ctx = ctx};
    fw_append(&folder, "/tmp/fieldwork-XXXXXX");
    assert_ok(ctx, folder.data && mkdtemp(folder.data));
    assert_ok(ctx, fw_defer(ctx, remove_folder, folder.data));
    return fw_format(ctx, "%s/%s", folder.data, name);
}

const char *temp_file(fw_context *ctx, const char *name, const char *text)
{
    const char *path = temp_path(ctx, name);
    assert_ok(ctx, fw_write_file(ctx, path, text, strlen(text)));
    return path;
}

const char *data_path(fw_context *ctx, const char *relative)
{
    const char *folder = getenv("FIELDWORK_DATA");
    if (!folder || access(folder, R_OK) != 0)
        skip();
    return fw_format(ctx, "%s/%s", folder ? folder : "", relative);
}

static const char *contents(fw_context *ctx, const char *path)
{
    const fw_source *file = fw_read_raw(ctx, path, FW_MAX_FILE_BYTES);
    assert_ok(ctx, file);
    return file->text;
}

outcome run_program(fw_context *ctx, const char *const *arguments)
{
    const char *program = getenv("FIELDWORK"), *out = temp_path(ctx, "out");
    const char *err = fw_format(ctx, "%s.err", out);
    const pid_t child = fork();
    if (child == 0) {
        char *argv[64] = {strdup(program ? program : "build/fieldwork")};
        for (size_t k = 0; arguments[k] && k + 2 < FW_COUNT(argv); k++)
            argv[k + 1] = strdup(arguments[k]);
        setenv("LC_ALL", "C", 1);
        unsetenv("COLUMNS");
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(open(out, O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
        dup2(open(err, O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
        execv(argv[0], argv);
        _exit(127);
    }
    int status;
    assert_ok(ctx, child > 0 && waitpid(child, &status, 0) == child);
    const outcome o = {WEXITSTATUS(status), contents(ctx, out), contents(ctx, err)};
    if (!WIFEXITED(status) || o.status > 2 || strstr(o.err, "Sanitizer"))
        stop("the program crashed: %s", o.err);
    return o;
}

static void release_json(void *json)
{
    json_decref(json);
}

static json_t *parse_json(fw_context *ctx, const char *text)
{
    json_error_t error;
    json_t *root = json_loads(text, 0, &error);
    if (!root)
        stop("bad JSON at line %d: %s", error.line, error.text);
    assert_ok(ctx, fw_defer(ctx, release_json, root));
    return root;
}

json_t *parse_results(fw_context *ctx, outcome o)
{
    if (o.status != 0)
        stop("exit status %d: %s", o.status, o.err);
    return json_at(parse_json(ctx, o.out), "results");
}

json_t *json_at(json_t *root, const char *path)
{
    for (const char *p = path; root && *p; p += *p == '/') {
        const size_t n = strcspn(p, "/");
        root = json_is_array(root) ? json_array_get(root, strtoul(p, NULL, 10))
                                   : json_object_getn(root, p, n);
        p += n;
    }
    if (!root)
        stop("nothing at %s", path);
    return root;
}

double number_at(json_t *root, const char *path)
{
    const json_t *value = json_at(root, path);
    if (!json_is_number(value) && !json_is_null(value))
        stop("no number at %s", path);
    return json_is_null(value) ? -INFINITY : json_number_value(value);
}

json_t *answer_key(fw_context *ctx)
{
    return parse_json(ctx, contents(ctx, "tests/answer-key.json"));
}

fw_chain *random_chain(fw_context *ctx, gsl_rng *rng)
{
    const size_t T = 1 + gsl_rng_uniform_int(rng, 5), K = 1 + gsl_rng_uniform_int(rng, 4);
    const bool shared = gsl_rng_uniform_int(rng, 2), ties = gsl_rng_uniform_int(rng, 2);
    const double forbidden = gsl_rng_uniform_int(rng, 2) ? 0.3 : 0;
    fw_chain *c = fw_chain_create(ctx, T, K, shared ? FW_SHARED_EDGES : FW_EDGES_BY_POSITION);
    assert_ok(ctx, c);
    for (size_t k = 0; k < T * K + (shared ? 1 : T - 1) * K * K; k++) {
        double score =
            ties ? 0.1 * (double)gsl_rng_uniform_int(rng, 4) : 8 * gsl_rng_uniform(rng) - 4;
        if (gsl_rng_uniform(rng) < forbidden)
            score = -INFINITY;
        *(k < T * K ? &c->node[k] : &c->edge[k - T * K]) = score;
    }
    return c;
}
