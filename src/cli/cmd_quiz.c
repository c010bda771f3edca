#include "base/output.h"
#include "cli/dialogue.h"
#include "doc/results.h"

#include <string.h>
#include <unistd.h>

static const fw_option options[] = {
    {"answer", "TEXT", FW_MESSAGE("answer the next question; may be repeated")},
    {"solution", NULL, FW_MESSAGE("print the problem and its worked solution")},
    {"problem-file", NULL, FW_MESSAGE("print the problem as a file, to edit and run")},
    {0},
};

/* Whether someone is there to answer: a terminal, or a pipe that holds something. */
static bool has_input(void)
{
    return isatty(STDIN_FILENO) || ungetc(getchar(), stdin) != EOF;
}

static bool add_solution(fw_doc *doc, const fw_quiz *quiz)
{
    fw_section(doc, "The worked solution");
    const bool solved = fw_quiz_solve(doc, quiz);
    fw_section_end(doc);
    return solved;
}

static void add_marks(fw_doc *doc, const fw_quiz *quiz, fw_marks marks)
{
    fw_section(doc, "How you did");
    fw_answer(doc, "Right at the first try: %zu of %zu.", marks.right, quiz->n_questions);
    fw_say(doc, "For another problem: `fieldwork quiz %s --seed %zu`", fw_quiz_id(quiz->kind),
           (size_t)(uint32_t)(quiz->seed + 1));
    fw_section_end(doc);
    fw_result(doc, "right", json_integer((json_int_t)marks.right));
    fw_result(doc, "wrong", json_integer((json_int_t)marks.wrong));
    doc->refuted |= marks.wrong > 0;
}

static bool converse(fw_call *call, const fw_quiz *quiz, fw_detail detail)
{
    fw_marks marks;
    fw_say(call->doc, "Type an answer such as `0.15`, `3/20`, `exp(3.2)`, `1 2 2` or `yes`; or "
                      "`hint`, `skip` or `quit`.");
    if (!fw_hold_dialogue(call, quiz, &marks))
        return false;
    call->doc = fw_doc_create(call->ctx, detail);
    if (!call->doc || (marks.asked == quiz->n_questions && !add_solution(call->doc, quiz)))
        return false;
    add_marks(call->doc, quiz, marks);
    return true;
}

static bool mark_answer(fw_doc *doc, const fw_quiz *quiz, const char *text, fw_marks *marks)
{
    const size_t k = marks->asked++;
    fw_doc *reasons = fw_doc_create(doc->ctx, FW_NORMAL);
    fw_cursor c;
    bool right = false;
    if (k == quiz->n_questions)
        return fw_fail(doc->ctx, FW_EINPUT, "this problem has only %zu questions", k);
    if (!reasons || !fw_cursor_on_text(doc->ctx, "--answer", text, &c) ||
        !fw_quiz_judge(reasons, quiz, k, c, &right))
        return false;
    fw_step(doc, "%s", quiz->question[k].prompt);
    if (right)
        fw_check_that(doc, true, "%s is right.", text);
    else
        fw_note(doc, "%s is not right.", text);
    for (const fw_node *node = reasons->root->first; node; node = node->next)
        fw_say(doc, "%s", node->text);
    if (!right)
        fw_say(doc, "Hint: %s", quiz->question[k].hint);
    marks->right += right;
    marks->wrong += !right;
    return true;
}

/* The whole problem as one document, with any answers from the command line marked. */
static bool set_out(const fw_call *call, const fw_quiz *quiz)
{
    fw_doc *doc = call->doc;
    fw_marks marks = {0};
    for (size_t k = 0; k < call->n_given; k++)
        if (strcmp(call->given[k].name, "answer") == 0 &&
            !mark_answer(doc, quiz, call->given[k].value, &marks))
            return false;
    fw_quiz_ask_from(doc, quiz, marks.asked);
    if (fw_call_option(call, "solution") && !add_solution(doc, quiz))
        return false;
    if (marks.asked)
        add_marks(doc, quiz, marks);
    else if (!fw_call_option(call, "solution") && call->render.format == FW_TEXT)
        fw_say(doc, "Run this at a terminal to be asked step by step, or add `--solution` to see "
                    "it worked out.");
    json_t *results = fw_quiz_json(quiz);
    return (results && json_object_update_new(doc->results, results) == 0) ||
           fw_out_of_memory(call->ctx);
}

static bool run_quiz(fw_call *call)
{
    fw_context *ctx = call->ctx;
    fw_doc *doc = call->doc;
    if (!call->n_operands)
        return fw_list_quizzes(doc);
    const fw_quiz_kind *kind = fw_find_quiz_kind(ctx, call->operand[0]);
    const fw_quiz *quiz = kind ? fw_quiz_create(ctx, kind, fw_settings_of(ctx)->seed) : NULL;
    if (!quiz)
        return false;
    if (fw_call_option(call, "problem-file")) {
        const fw_source *file = quiz->problem->source;
        call->doc = NULL;
        return fw_write_file(ctx, call->output, file->text, file->size);
    }
    const fw_detail detail = doc->detail;
    doc->detail = detail == FW_FULL && fw_call_option(call, "solution") ? FW_FULL : FW_NORMAL;
    fw_title(doc, "%s", fw_quiz_title(ctx, kind));
    if (!fw_quiz_state(doc, quiz))
        return false;
    const bool document = call->render.format != FW_TEXT || call->output ||
                          fw_call_option(call, "answer") || fw_call_option(call, "solution");
    return document || !has_input() ? set_out(call, quiz) : converse(call, quiz, detail);
}

const fw_command fw_command_quiz = {
    .name = "quiz",
    .order = 10,
    .operands = "[ID]",
    .at_most = 1,
    .summary = FW_MESSAGE("Practise on a fresh problem, step by step, with hints"),
    .example = "fieldwork quiz viterbi --seed 7",
    .options = options,
    .run = run_quiz,
};
