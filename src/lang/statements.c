/* Cutting a problem file into statements. */
#include "base/message.h"
#include "base/text.h"
#include "base/unicode.h"
#include "lang/problem.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const char common_keywords[] = "model title param|let* note* ask*";

/* Every spelling of some keywords, each with its first spelling and whether it may repeat. */
typedef struct {
    size_t count;
    const char *spelling[128], *keyword[128];
    bool repeats[128];
} vocabulary;

static void learn(fw_context *ctx, vocabulary *v, const char *list)
{
    const char *first = NULL;
    for (const char *p = list; *p && v->count < FW_COUNT(v->spelling); p += strspn(p, " |*")) {
        const size_t n = strcspn(p, " |*");
        v->spelling[v->count] = fw_substring(ctx, p, n);
        first = first && p[-1] == '|' ? first : v->spelling[v->count];
        v->keyword[v->count] = first;
        v->repeats[v->count++] = p[strcspn(p, " *")] == '*';
        p += n;
    }
}

/* Passes a keyword that stands alone at the cursor, and returns its number; or FW_NONE. */
static size_t keyword_at(fw_cursor *c, const vocabulary *v)
{
    for (size_t k = 0; k < v->count; k++) {
        fw_cursor after = *c;
        if (!*v->spelling[k] || !fw_accept(&after, v->spelling[k]))
            continue;
        const int32_t next = fw_here(&after);
        if (!next || fw_is_blank(next) || (next < 0x80 && strchr("=:(\"", next))) {
            if (fw_peek(&after) == '=' || fw_here(&after) == ':')
                fw_take(&after);
            *c = after;
            return k;
        }
    }
    return FW_NONE;
}

static bool knows(const vocabulary *v, const char *spelling)
{
    for (size_t k = 0; k < v->count; k++)
        if (strcmp(v->spelling[k], spelling) == 0)
            return true;
    return false;
}

/* The keyword that a line such as "V = {red, white}" or "M1 = …" has left out, or NULL. */
static const char *missing_keyword(const char *word, fw_cursor rest, const vocabulary *v)
{
    const char *wanted = strcmp(word, "Q") == 0                 ? "states"
                         : strcmp(word, "V") == 0               ? "symbols"
                         : *word == 'M' && fw_is_digit(word[1]) ? "matrix"
                                                                : "";
    while (fw_peek(&rest) && !*wanted)
        if (fw_accept(&rest, "y["))
            wanted = "feature";
        else
            fw_take(&rest);
    return knows(v, wanted) ? wanted : NULL;
}

/* For what the textbooks state, but a problem file puts in another way. */
static void hint_at_book_notation(fw_context *ctx, const char *word, const vocabulary *v)
{
    if (fw_listed("T N M", word) && knows(v, "emission"))
        fw_error_hint(ctx, "leave this line out: T, N and M are counted from O and the tables");
    else if (strcmp(word, "q") == 0 && knows(v, "trials"))
        fw_error_hint(ctx, "the book's (π, p, q) = (0.4, 0.6, 0.7) is the two lines 'pi = 0.4 0.6' "
                           "and 'p = 0.6 0.7'");
    else if (strcmp(word, "edges") == 0 && knows(v, "table"))
        fw_error_hint(
            ctx, "here the tables give the arrows; for a graph without tables, write: model graph");
}

/* `above` is the keyword of the statement before, or NULL if a kind of model is wanted. */
static bool unknown(fw_cursor c, const vocabulary *v, const char *above)
{
    const bool of_model = !above;
    fw_cursor place = c;
    const char *word = fw_read_name(&c);
    if (word && of_model)
        fw_wrong(&place, "there is no kind of model called '%s'", word);
    else if (word)
        fw_wrong(&place, "a statement cannot begin with '%s' in this kind of model", word);
    if (word)
        hint_at_book_notation(c.ctx, word, v);
    const char *wanted = word && fw_peek(&c) == '=' ? missing_keyword(word, c, v) : NULL;
    if (wanted)
        fw_hint(c.ctx, "begin the line with '%s'", wanted);
    if (word && above &&
        (fw_peek(&c) == ':' || (strcmp(above, "data") == 0 && fw_here(&c) != '=')) &&
        fw_nearest(word, v->spelling, v->count) == FW_NONE)
        fw_hint(c.ctx, "if this is a row of the table above, indent it");
    if (word && fw_peek(&c) == '=' && fw_nearest(word, v->spelling, v->count) == FW_NONE)
        fw_hint(c.ctx, "to name a value, write: param %s = …", word);
    fw_suggest(c.ctx, word ? word : "", v->spelling, v->count);
    return false;
}

static bool find_kind(fw_problem *p)
{
    vocabulary model = {1, {"model"}, {"model"}, {false}}, kinds = {0};
    for (const fw_kind *const *k = fw_kinds; *k; k++)
        learn(p->ctx, &kinds, (*k)->name);
    fw_cursor file = fw_cursor_on(p->ctx, p->source), line, top = file;
    while (fw_next_line(&file, &line)) {
        if (keyword_at(&line, &model) == FW_NONE)
            continue;
        fw_peek(&line);
        const size_t k = keyword_at(&line, &kinds);
        if (k == FW_NONE)
            return unknown(line, &kinds, NULL);
        for (const fw_kind *const *kind = fw_kinds; *kind; kind++)
            if (fw_listed((*kind)->name, kinds.keyword[k]))
                p->kind = *kind;
        return fw_expect_end(&line);
    }
    fw_peek(&top);
    fw_wrong(&top, "the file does not say which kind of model it holds");
    return fw_hint(p->ctx, "begin it with a line such as: model crf");
}

/* The bytes of blank space before the cursor on its line. */
static size_t indent(const fw_cursor *line)
{
    const char *p = line->at;
    while (p > line->source->text && p[-1] != '\n' && p[-1] != '\r')
        p--;
    return (size_t)(line->at - p);
}

static bool ends_with_colon(fw_cursor line)
{
    int32_t last = 0;
    while (fw_peek(&line))
        last = fw_take(&line);
    return last == ':' || last == 0;
}

static bool add(fw_problem *p, fw_statement s)
{
    if (!FW_RESERVE(p->ctx, p->statement, p->n_statements + 1))
        return false;
    p->statement[p->n_statements++] = s;
    return true;
}

static bool given_twice(fw_cursor line, const fw_statement *first, bool block)
{
    fw_cursor earlier = first->rest;
    earlier.at = first->at;
    const char *at = line.at, *one = fw_read_identifier(&earlier),
               *other = fw_read_identifier(&line);
    fw_fail_at(line.ctx, line.source, at, "'%s' is given twice", first->keyword);
    if (block && fw_peek(&line) == ':')
        fw_hint(line.ctx, "if this is a row of the table above, indent it");
    if (one && other && strcasecmp(one, other) != 0)
        fw_hint(line.ctx, "'%s' and '%s' are two names for one statement", one, other);
    return fw_hint(line.ctx, "remove one of the two");
}

/* A ruler, a code fence or another language's comment, which would join the statement above. */
static bool is_decoration(fw_cursor line)
{
    static const char *const signs[] = {"---", "===", "***", "```", "//", "/*", "%"};
    for (size_t k = 0; k < FW_COUNT(signs); k++)
        if (fw_looking_at(&line, signs[k]))
            return true;
    return false;
}

static bool is_prose(const char *keyword)
{
    return fw_listed("title note", keyword);
}

static bool has_odd_quotes(const fw_cursor *line)
{
    bool odd = false;
    for (const char *c = line->at; c < line->end; c++)
        odd ^= *c == '"' && (c == line->at || c[-1] != '\\');
    return odd;
}

/* Whether keyword k, at the start of an indented line, is only a word of the statement above. */
static bool is_only_a_word(const fw_problem *p, const vocabulary *v, size_t k, fw_cursor rest)
{
    if (is_prose(v->keyword[k])) /* in a long x: "… took a (line end) note of it" */
        return p->n_statements && !fw_at_quote(&rest) &&
               strcmp(p->statement[p->n_statements - 1].keyword, "x") == 0;
    /* A lone letter that has had its statement, as in a long O = a b … */
    return !v->repeats[k] && !v->spelling[k][1] && strcmp(v->keyword[k], "x") != 0 &&
           fw_next_statement(p, v->keyword[k], NULL);
}

/* "2. Features" or, unless it may be a row of data, "(2) Features". */
static bool is_numbered(fw_cursor line, bool in_data)
{
    fw_accept(&line, "(");
    if (!fw_is_digit(fw_here(&line)))
        return false;
    while (fw_is_digit(fw_here(&line)))
        fw_take(&line);
    const int32_t mark = fw_take(&line);
    const bool exponent = (fw_here(&line) | 0x20) == 'e'; /* 1.e-3 */
    return (mark == '.' || (mark == ')' && !in_data)) && !exponent && fw_is_letter(fw_peek(&line));
}

/* A heading, which the statement above would take for more of its words. */
static bool is_heading(const fw_statement *above, fw_cursor line)
{
    if (is_prose(above->keyword) || fw_is_letter(fw_here(&line)) || fw_at_quote(&line))
        return false;
    if (is_numbered(line, strcmp(above->keyword, "data") == 0))
        return true;
    if (!fw_listed("x column labels symbols outcomes components inputs variables edges",
                   above->keyword) ||
        ends_with_colon(above->rest))
        return false;
    while (fw_peek(&line))
        if (fw_is_letter(fw_take(&line)))
            return true;
    return false;
}

/* A line that begins with no keyword goes on with the statement above, if it is indented further
 * or starts with a number or a sign. */
static bool continue_statement(fw_problem *p, const vocabulary *v, fw_cursor line, bool deeper)
{
    if (!p->n_statements || (!deeper && is_decoration(line))) {
        fw_wrong(&line, "this line is not a statement");
        return fw_hint(p->ctx, "put 'title' before a title, or # before a comment");
    }
    fw_statement *above = &p->statement[p->n_statements - 1];
    if (!deeper && is_heading(above, line)) {
        fw_wrong(&line, "this line is not a statement");
        return fw_hint(p->ctx,
                       "put # before a heading, or indent a line that continues the one above");
    }
    if (!deeper && fw_is_letter(fw_here(&line)))
        return unknown(line, v, above->keyword);
    above->rest.end = line.end;
    return true;
}

/* An indented keyword still starts a statement, except inside a quotation, and under a line that
 * opens a block by ending after its keyword or with a colon. */
static bool cut(fw_problem *p, const vocabulary *v)
{
    fw_cursor file = fw_cursor_on(p->ctx, p->source), line;
    size_t margin = 0;
    bool block = false, prose = false, quoting = false;
    while (fw_next_line(&file, &line)) {
        fw_cursor rest = line;
        const bool deeper = indent(&line) > margin;
        const size_t k = (block || quoting) && deeper ? FW_NONE : keyword_at(&rest, v);
        if (k == FW_NONE || (deeper && is_only_a_word(p, v, k, rest))) {
            if (!continue_statement(p, v, line, deeper))
                return false;
        } else {
            const fw_statement *first =
                v->repeats[k] ? NULL : fw_next_statement(p, v->keyword[k], NULL);
            if (first)
                return given_twice(line, first, block);
            if (!add(p, (fw_statement){v->keyword[k], line.at, rest}))
                return false;
            margin = indent(&line);
            block = ends_with_colon(rest);
            prose = is_prose(v->keyword[k]);
            quoting = false;
        }
        quoting ^= prose && has_odd_quotes(&line);
    }
    return true;
}

/* Whether the override names keyword k. Among a chapter's examples another spelling may belong to
 * another kind of model, as `words` does, so there it counts only if the file uses it. */
static bool names_keyword(const fw_problem *p, const vocabulary *v, size_t k, const char *name)
{
    const fw_statement *s = fw_next_statement(p, v->keyword[k], NULL);
    for (size_t j = k; j < v->count && v->keyword[j] == v->keyword[k]; j++)
        if (strcmp(name, v->spelling[j]) == 0)
            return j == k || !p->overrides->shared ||
                   (s && strncasecmp(s->at, name, strlen(name)) == 0);
    return false;
}

/* Lets --set replace, or supply, the statement with keyword k, which may be given only once. */
static bool override_statement(fw_problem *p, const vocabulary *v, size_t k)
{
    const fw_statement *s = fw_next_statement(p, v->keyword[k], NULL);
    if (s && !fw_overrides_offer(p->overrides, (fw_knob){v->keyword[k], NAN, NAN, NAN, false}))
        return false;
    const fw_override *last = NULL;
    for (size_t n = 0; n < p->overrides->count; n++) {
        fw_override *o = &p->overrides->item[n];
        if (!names_keyword(p, v, k, o->name))
            continue;
        o->for_learning = fw_listed("data smoothing l2", o->name);
        o->used |= !o->for_learning;
        last = o;
    }
    if (!last)
        return true;
    fw_statement replacement = {v->keyword[k], last->value.at, last->value};
    replacement.rest.ctx = p->ctx;
    p->changed = true;
    p->rewritten |= !fw_listed("l2 smoothing sweep", v->keyword[k]);
    if (s)
        p->statement[s - p->statement] = replacement;
    return s || add(p, replacement);
}

static bool override_statements(fw_problem *p, const vocabulary *v, size_t first)
{
    if (!p->overrides)
        return true;
    for (size_t k = first; k < v->count; k++)
        if (!v->repeats[k] && v->keyword[k] == v->spelling[k] && !override_statement(p, v, k))
            return false;
    for (size_t n = 0; n < p->overrides->count; n++) {
        fw_override *o = &p->overrides->item[n];
        o->used |= o->for_learning && fw_listed(p->kind->keywords, o->name) &&
                   (!p->kind->learns || p->kind->learns(p));
    }
    return true;
}

fw_problem *fw_problem_outline(fw_context *ctx, const fw_source *source, fw_overrides *overrides)
{
    fw_problem *p = FW_NEW(ctx, fw_problem, 1);
    if (!p || !fw_check_text(ctx, source))
        return NULL;
    *p = (fw_problem){.ctx = ctx, .source = source, .overrides = overrides};
    if (!find_kind(p) || !p->kind)
        return NULL;
    vocabulary v = {0};
    learn(ctx, &v, common_keywords);
    const size_t n_common = v.count;
    learn(ctx, &v, p->kind->keywords);
    if (fw_failed(ctx) || !cut(p, &v) || !override_statements(p, &v, n_common))
        return NULL;
    fw_cursor c;
    if (fw_statement_given(p, "title", &c))
        p->title = fw_read_prose(&c);
    if (fw_statement_given(p, "model", &c) && fw_read_name(&c))
        fw_expect_end(&c);
    return fw_failed(ctx) ? NULL : p;
}
