#include "io/corpus_reader.h"
#include "base/number.h"
#include "base/unicode.h"

#include <math.h>
#include <string.h>

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static char *skip_blanks(char *p)
{
    while (is_blank(*p))
        p++;
    return p;
}

static bool read_columns(fw_corpus_reader *r, const fw_line *line)
{
    fw_corpus *c = &r->corpus;
    size_t n = 0;
    for (char *p = skip_blanks(line->text), *end; *p; p = skip_blanks(end), n++) {
        for (end = p; *end && !is_blank(*end);)
            end++;
        if (!fw_corpus_add_cell(c, p, (size_t)(end - p), line->number))
            return false;
    }
    if (!r->first_line)
        c->width = n;
    if (n != c->width) {
        fw_fail_line(c->ctx, c->file, line->number,
                     "columns: %zu expected, as on line %zu, but %zu found", c->width,
                     r->first_line, n);
        return fw_hint(c->ctx,
                       "a column file has one token on each line, and no title or comments; "
                       "name any other format with --input-format");
    }
    fw_corpus_end_token(c, line->number);
    return true;
}

static bool add_characters(fw_corpus *c, const char *word, const char *end, size_t line)
{
    for (const char *p = word, *next = p; p < end; p = next) {
        fw_next_char(&next);
        const char *label = p == word ? (next == end ? "S" : "B") : (next == end ? "E" : "M");
        if (!fw_corpus_add_cell(c, p, (size_t)(next - p), line) ||
            !fw_corpus_add_cell(c, label, 1, line))
            return false;
        fw_corpus_end_token(c, line);
    }
    return true;
}

/* The size of the space at p, which may be a full-width one, or 0. */
static size_t space_at(const char *p)
{
    return is_blank(*p) ? 1 : *p == '\xe3' && strncmp(p, "\u3000", 3) == 0 ? 3 : 0;
}

static bool add_words(fw_corpus_reader *r, const char *p, size_t line)
{
    fw_corpus *c = &r->corpus;
    for (const char *end; *p; p = end + space_at(end)) {
        for (end = p; *end && !space_at(end);)
            end++;
        if (r->target == FW_SEGMENTATION) {
            if (!add_characters(c, p, end, line))
                return false;
        } else if (end > p) {
            if (!fw_corpus_add_cell(c, p, (size_t)(end - p), line))
                return false;
            fw_corpus_end_token(c, line);
        }
    }
    return true;
}

static bool read_text(fw_corpus_reader *r, const fw_line *line)
{
    r->corpus.width = r->target == FW_SEGMENTATION ? 2 : 1;
    return add_words(r, line->text, line->number);
}

static const char *after_digits(const char *p)
{
    while (*p >= '0' && *p <= '9')
        p++;
    return p;
}

bool fw_conllu_is_word(const char *line)
{
    const char *end = after_digits(line);
    return end > line && *end == '\t';
}

static bool read_conllu(fw_corpus_reader *r, const fw_line *line)
{
    enum { ID, FORM, UPOS = 3, XPOS, N_FIELDS = 10 };
    fw_corpus *c = &r->corpus;
    if (*line->text == '#')
        return true;
    char *field[N_FIELDS];
    size_t n = 0;
    const bool is_word = fw_conllu_is_word(line->text);
    for (char *rest = line->text, *cell; (cell = strsep(&rest, "\t"));) {
        if (n < N_FIELDS)
            field[n] = cell;
        n += n < N_FIELDS || *skip_blanks(cell);
    }
    if (n != N_FIELDS)
        return fw_fail_line(c->ctx, c->file, line->number,
                            "CoNLL-U has 10 columns parted by tabs, but this line has %zu", n);
    const char *mark = after_digits(field[ID]);
    if (!is_word) /* a range of words, or an empty node */
        return (mark > field[ID] && (*mark == '-' || *mark == '.') && mark[1] &&
                !*after_digits(mark + 1)) ||
               fw_fail_line(c->ctx, c->file, line->number, "'%s' is not the number of a word",
                            field[ID]);
    const char *label = field[r->target == FW_XPOS ? XPOS : UPOS];
    if (!*field[FORM] || !*label)
        return fw_fail_line(c->ctx, c->file, line->number,
                            "a column is empty; CoNLL-U writes _ for what is not known");
    c->width = 2;
    if (r->target == FW_SEGMENTATION)
        return add_words(r, field[FORM], line->number);
    if (!fw_corpus_add_cell(c, field[FORM], strlen(field[FORM]), line->number) ||
        !fw_corpus_add_cell(c, label, strlen(label), line->number))
        return false;
    fw_corpus_end_token(c, line->number);
    return true;
}

/* Undoes \: and \\ in place. Returns what follows the first plain colon, or NULL. */
static char *split_value(char *name)
{
    char *from = name, *to = name;
    for (; *from && *from != ':'; from++) {
        from += *from == '\\' && (from[1] == ':' || from[1] == '\\');
        *to++ = *from;
    }
    char *value = *from ? from + 1 : NULL;
    *to = '\0';
    return value;
}

static bool add_attribute(fw_corpus *c, const char *name, char *written, size_t line)
{
    double value = 1;
    const char *end = written ? fw_parse_decimal(skip_blanks(written), &value) : "";
    if (!*name || !end || end[strspn(end, " ")]) {
        fw_fail_line(c->ctx, c->file, line, "'%s:%s' is not an attribute and its value", name,
                     written ? written : "");
        return fw_hint(c->ctx,
                       "a value is a finite number; write a colon that is part of a name as \\:");
    }
    if (!(fabs(value) <= FW_MAX_VALUE))
        return fw_fail_line(
            c->ctx, c->file, line,
            "the value of '%s' must be a finite number of size at most %g, not '%s'", name,
            FW_MAX_VALUE, written);
    if (value != 1 || c->value) {
        const size_t known = c->value ? c->n_cells : 0;
        if (!FW_RESERVE(c->ctx, c->value, c->n_cells + 1))
            return false;
        for (size_t k = known; k < c->n_cells; k++)
            c->value[k] = 1;
        c->value[c->n_cells] = value;
    }
    return fw_corpus_add_cell(c, name, strlen(name), line);
}

static bool read_crfsuite(fw_corpus_reader *r, const fw_line *line)
{
    fw_corpus *c = &r->corpus;
    for (char *end = line->text + line->size; end[-1] == ' ';) /* the line is not blank */
        *--end = '\0';
    char *rest = line->text, *label = strsep(&rest, "\t");
    if (*label == '@')
        return fw_fail_line(c->ctx, c->file, line->number,
                            "declarations such as '%s' are not supported", label);
    if (!rest && strchr(label, ' '))
        return fw_fail_line(c->ctx, c->file, line->number,
                            "the label and the attributes must be parted by tabs, not spaces");
    for (char *name; (name = strsep(&rest, "\t"));)
        if (*name && !add_attribute(c, name, split_value(name), line->number))
            return false;
    if (split_value(label))
        return fw_fail_line(c->ctx, c->file, line->number,
                            "the line must begin with a label, in which a colon is written \\:");
    if (!add_attribute(c, *label ? label : "_", NULL, line->number))
        return false;
    fw_corpus_end_token(c, line->number);
    return true;
}

fw_corpus_format fw_corpus_format_of(const char *path)
{
    return fw_has_extension(path, ".conllu") ? FW_CONLLU : FW_COLUMNS;
}

fw_corpus_reader *fw_corpus_open(fw_context *ctx, const char *path, fw_corpus_format format,
                                 fw_tagging_target target)
{
    const fw_corpus_reader r = {.format = format,
                                .target = format == FW_SEGMENTED ? FW_SEGMENTATION : target,
                                .corpus = {.ctx = ctx, .file = path},
                                .lines = {.ctx = ctx},
                                .input = fw_input_open(ctx, path)};
    return r.input ? fw_clone(ctx, &r, 1, sizeof r) : NULL;
}

bool fw_corpus_next(fw_corpus_reader *r, size_t tokens)
{
    static bool (*const read_line[])(fw_corpus_reader *,
                                     const fw_line *) = {[FW_COLUMNS] = read_columns,
                                                         [FW_CONLLU] = read_conllu,
                                                         [FW_SEGMENTED] = read_text,
                                                         [FW_PLAIN_TEXT] = read_text,
                                                         [FW_CRFSUITE] = read_crfsuite};
    fw_corpus *c = &r->corpus;
    fw_corpus_clear(c);
    r->lines.size = 0;
    for (fw_line line; fw_input_line(r->input, &line);) {
        if (r->keep_lines) {
            fw_append_bytes(&r->lines, line.text, line.size);
            fw_append(&r->lines, "\n");
        }
        const bool blank = !*skip_blanks(line.text);
        if (!blank && !read_line[r->format](r, &line))
            return false;
        if (!r->first_line && c->n_tokens > 0)
            r->first_line = line.number;
        if ((blank || read_line[r->format] == read_text) &&
            (!fw_corpus_end_sentence(c) || c->n_tokens >= tokens))
            break;
    }
    if (!r->first_line)
        fw_fail_line(c->ctx, c->file, 0, "there are no tokens in this file");
    return !fw_failed(c->ctx) && fw_corpus_end_sentence(c) && c->n_sentences > 0;
}

const fw_corpus *fw_corpus_read(fw_context *ctx, const char *path, fw_corpus_format format,
                                fw_tagging_target target)
{
    fw_corpus_reader *r = fw_corpus_open(ctx, path, format, target);
    return r && fw_corpus_next(r, FW_NONE) ? &r->corpus : NULL;
}
