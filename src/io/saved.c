#include "io/saved.h"
#include "base/input.h"
#include "base/unicode.h"

#include <math.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are saved as they lie in memory");

enum { WORD = 8 };
static const char signature[] = "FWMODEL\n";

struct fw_packer {
    fw_output *out;
    XXH3_state_t *checksum;
};

static size_t padding(size_t bytes)
{
    return (WORD - bytes % WORD) % WORD;
}

static void put(fw_packer *p, const void *bytes, size_t n)
{
    if (p && n > 0) {
        fwrite(bytes, 1, n, p->out->file);
        XXH3_64bits_update(p->checksum, bytes, n);
    }
}

static void free_checksum(void *state)
{
    XXH3_freeState(state);
}

fw_packer *fw_pack_begin(fw_context *ctx, const char *path, const char *kind)
{
    fw_packer *p = FW_NEW(ctx, fw_packer, 1);
    if (!p)
        return NULL;
    *p = (fw_packer){fw_output_open(ctx, path), XXH3_createState()};
    if (!p->checksum)
        fw_out_of_memory(ctx);
    if (!p->checksum || !fw_defer(ctx, free_checksum, p->checksum) || !p->out)
        return NULL;
    XXH3_64bits_reset(p->checksum);
    put(p, signature, WORD);
    fw_pack_count(p, FW_MODEL_FORMAT_VERSION);
    fw_pack_text(p, kind);
    return p;
}

void fw_pack_count(fw_packer *p, size_t n)
{
    put(p, &(uint64_t){n}, WORD);
}

void fw_pack_array(fw_packer *p, const void *items, size_t n, size_t item_size)
{
    fw_pack_count(p, n);
    put(p, items, n * item_size);
    put(p, &(uint64_t){0}, padding(n * item_size));
}

void fw_pack_text(fw_packer *p, const char *text)
{
    fw_pack_array(p, text, strlen(text) + 1, 1);
}

void fw_pack_names(fw_packer *p, const fw_names *names)
{
    fw_pack_count(p, names->count);
    for (size_t k = 0; k < names->count; k++)
        fw_pack_text(p, names->name[k]);
}

bool fw_commit_model(fw_output *out)
{
    if (ftello(out->file) > (off_t)FW_MAX_FILE_BYTES)
        return fw_fail(out->ctx, FW_ELIMIT, "'%s' is larger than the limit of %zu MiB", out->path,
                       FW_MAX_FILE_BYTES >> 20);
    return fw_output_commit(out);
}

bool fw_pack_end(fw_packer *p)
{
    if (!p || fw_failed(p->out->ctx))
        return false;
    put(p, &(uint64_t){XXH3_64bits_digest(p->checksum)}, WORD);
    return fw_commit_model(p->out);
}

static uint64_t word_at(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, WORD);
    return word;
}

bool fw_is_container(const fw_source *source)
{
    return source->size >= WORD && memcmp(source->text, signature, WORD) == 0;
}

static bool check_container(fw_context *ctx, const fw_source *s)
{
    if (!fw_is_container(s)) {
        fw_fail_line(ctx, s->name, 0, "this is not a model saved by Fieldwork");
        return fw_hint(ctx, "the model comes first and the data second; make a model with train");
    }
    if (s->size >= 2 * WORD && word_at(s->text + WORD) != FW_MODEL_FORMAT_VERSION)
        return fw_fail_line(ctx, s->name, 0,
                            "the model has format version %llu, and this program reads version %d",
                            (unsigned long long)word_at(s->text + WORD), FW_MODEL_FORMAT_VERSION);
    if (s->size < 3 * WORD || s->size % WORD != 0 ||
        XXH3_64bits(s->text, s->size - WORD) != word_at(s->text + s->size - WORD))
        return fw_fail_line(ctx, s->name, 0,
                            "the model is damaged or cut short: its checksum is wrong");
    return true;
}

fw_unpacker *fw_unpack_begin(fw_context *ctx, const fw_source *source)
{
    if (!check_container(ctx, source))
        return NULL;
    const bool aligned = (uintptr_t)source->text % WORD == 0;
    const char *bytes = aligned ? source->text : fw_clone(ctx, source->text, source->size, 1);
    fw_unpacker *u = FW_NEW(ctx, fw_unpacker, 1);
    if (!bytes || !u)
        return NULL;
    *u = (fw_unpacker){ctx, source->name, NULL, bytes + 2 * WORD, bytes + source->size - WORD};
    u->kind = fw_unpack_text(u);
    return u->kind ? u : NULL;
}

bool fw_unpack_require(fw_unpacker *u, bool sound)
{
    return sound ||
           fw_fail_line(u->ctx, u->file, 0, "the model is damaged: its parts do not fit together");
}

size_t fw_unpack_count(fw_unpacker *u, size_t at_most)
{
    if (fw_failed(u->ctx) || !fw_unpack_require(u, u->next < u->end && word_at(u->next) <= at_most))
        return 0;
    u->next += WORD;
    return (size_t)word_at(u->next - WORD);
}

const void *fw_unpack_array(fw_unpacker *u, size_t *n, size_t item_size)
{
    const size_t left = (size_t)(u->end - u->next);
    *n = fw_unpack_count(u, left ? (left - WORD) / item_size : 0);
    const char *items = u->next;
    u->next += *n * item_size + padding(*n * item_size);
    return fw_failed(u->ctx) ? NULL : items;
}

const double *fw_unpack_numbers(fw_unpacker *u, size_t n)
{
    size_t found;
    const double *x = fw_unpack_array(u, &found, sizeof *x);
    bool sound = x && found == n;
    for (size_t k = 0; sound && k < n; k++)
        sound = isfinite(x[k]);
    return fw_unpack_require(u, sound) ? x : NULL;
}

const char *fw_unpack_text(fw_unpacker *u)
{
    size_t n;
    const char *text = fw_unpack_array(u, &n, 1);
    const bool sound = text && n > 0 && !text[n - 1] && !fw_find_bad_text(text, n - 1);
    return fw_unpack_require(u, sound) ? text : NULL;
}

fw_names *fw_unpack_names(fw_unpacker *u)
{
    const size_t n = fw_unpack_count(u, SIZE_MAX);
    fw_names *names = fw_names_create(u->ctx);
    for (size_t k = 0; k < n && !fw_failed(u->ctx); k++) {
        const char *name = fw_unpack_text(u);
        fw_unpack_require(u, name && fw_names_add(names, name) == k);
    }
    return fw_failed(u->ctx) ? NULL : names;
}

bool fw_unpack_end(fw_unpacker *u)
{
    return !fw_failed(u->ctx) && fw_unpack_require(u, u->next == u->end);
}
