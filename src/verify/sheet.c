/* Files of claims. `about` starts afresh; the other statements hold until the next `about`. */
#include "verify/sheet.h"
#include "verify/meaning_private.h"

#include <string.h>

enum { MOST_CLAIMS = 1000 };

bool fw_sheet_add(fw_sheet *sheet, fw_setting setting, fw_cursor claim, bool expected)
{
    if (sheet->count == MOST_CLAIMS)
        return fw_wrong(&claim, "a file may hold at most %d claims", MOST_CLAIMS);
    claim.ctx = sheet->ctx;
    fw_claim *read = fw_read_claim(setting, claim);
    if (!read || !FW_RESERVE(sheet->ctx, sheet->entry, sheet->count + 1))
        return false;
    sheet->entry[sheet->count++] = (fw_entry){.claim = read, .expected = expected};
    return true;
}

/* An array with one more cursor, which leaves the old one to the claims that have it. */
static fw_cursor *extended(const fw_cursor *list, size_t *count, fw_cursor more)
{
    fw_cursor *longer = FW_NEW(more.ctx, fw_cursor, *count + 1);
    for (size_t k = 0; longer && k <= *count; k++)
        longer[k] = k < *count ? list[k] : more;
    ++*count;
    return longer;
}

/* `zeros`, `size` or `table` */
static fw_subject *narrowed(const fw_subject *old, const fw_problem *p, const char *keyword,
                            fw_cursor c)
{
    fw_subject *s = fw_clone(c.ctx, old, 1, sizeof *old);
    if (!s)
        return NULL;
    s->file = p;
    if (strcmp(keyword, "size") == 0)
        return fw_read_sizes(s, c) ? s : NULL;
    if (strcmp(keyword, "table") == 0)
        return (s->table = extended(s->table, &s->n_tables, c)) ? s : NULL;
    s->zeros = true;
    fw_accept(&c, "allowed");
    return fw_expect_end(&c) ? s : NULL;
}

bool fw_sheet_read(fw_sheet *sheet, const fw_problem *p)
{
    fw_cursor c;
    fw_setting setting = {.parameters = &p->scope};
    if (!fw_statement_given(p, "wrong", &c) &&
        !fw_statement_needed(p, "claim", "claim P(A, B) = P(A | B) P(B)", &c))
        return false;
    setting.subject = fw_cursor_on_text(sheet->ctx, "about", "any", &c) ? fw_read_subject(c) : NULL;
    for (const fw_statement *s = p->statement;
         setting.subject && s < p->statement + p->n_statements; s++) {
        c = s->rest;
        c.ctx = sheet->ctx;
        if (strcmp(s->keyword, "about") == 0)
            setting = (fw_setting){.subject = fw_read_subject(c), .parameters = &p->scope};
        else if (setting.n_definitions + setting.subject->n_tables > MOST_CLAIMS)
            fw_wrong(&c, "there are more than %d definitions and tables", MOST_CLAIMS);
        else if (fw_listed("zeros size table", s->keyword))
            setting.subject = narrowed(setting.subject, p, s->keyword, c);
        else if (strcmp(s->keyword, "define") == 0)
            setting.definition = extended(setting.definition, &setting.n_definitions, c);
        else if (fw_listed("claim wrong", s->keyword))
            fw_sheet_add(sheet, setting, c, *s->keyword == 'c');
        if (fw_failed(sheet->ctx))
            return false;
    }
    return setting.subject != NULL;
}

bool fw_sheet_add_question(fw_sheet *sheet, const fw_problem *p, fw_cursor c)
{
    fw_setting setting = {.subject = fw_subject_of_problem(sheet->ctx, p), .parameters = &p->scope};
    fw_cursor claim = c;
    for (fw_cursor line; setting.subject && fw_next_line(&c, &line);) {
        const char *start = line.at;
        if (!fw_accept(&line, "define"))
            continue;
        (setting.n_definitions ? &setting.definition[setting.n_definitions - 1] : &claim)->end =
            start;
        if (!FW_RESERVE(sheet->ctx, setting.definition, setting.n_definitions + 1))
            return false;
        line.end = c.end;
        setting.definition[setting.n_definitions++] = line;
    }
    return setting.subject && fw_sheet_add(sheet, setting, claim, true);
}

bool fw_introduce_sheet(fw_doc *doc, const fw_problem *p)
{
    fw_title(doc, "%s", p->title ? p->title : p->source->name);
    for (const fw_statement *s = NULL;
         fw_listed(p->kind->name, "claims") && (s = fw_next_statement(p, "note", s));) {
        fw_cursor c = s->rest;
        const char *text = fw_read_prose(&c);
        if (!text)
            return false;
        fw_say(doc, "%s", text);
    }
    return true;
}

bool fw_sheet_check(fw_sheet *sheet)
{
    const size_t most = 8 * FW_MOST_OUTCOMES; /* each verdict keeps a model */
    size_t outcomes = 0;
    for (fw_entry *e = sheet->entry; e < sheet->entry + sheet->count; e++) {
        if (!fw_check_claim(sheet->ctx, e->claim, sheet->trials, (sheet->count + 3) / 4,
                            &e->verdict))
            return false;
        outcomes += e->verdict.example->world->n_outcomes;
        if (outcomes > most)
            return fw_fail(sheet->ctx, FW_ELIMIT,
                           "the models of these claims have more than %zu outcomes in all; check "
                           "fewer at a time",
                           most);
    }
    return true;
}
