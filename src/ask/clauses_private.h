#ifndef FW_ASK_CLAUSES_PRIVATE_H
#define FW_ASK_CLAUSES_PRIVATE_H

#include "ask/question.h"

/* An `ask` statement, cut at its clauses. A clause that is absent has no source. */
typedef struct {
    fw_cursor question, using, with, as;
    bool briefly, quietly;
} fw_clauses;

bool fw_cut_clauses(fw_cursor c, fw_clauses *clauses);

/* The problem that the question is about: p itself, or one read anew for `using` or `with`.
 * Appends what was changed to `changes`, as a formula. */
fw_problem *fw_problem_asked(fw_problem *p, const fw_clauses *clauses, fw_text *changes);

/* Copies from `found` to doc->results what the `as` clause names. */
bool fw_name_results(fw_doc *doc, fw_cursor as, json_t *found);

#endif
