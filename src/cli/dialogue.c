#include "cli/dialogue.h"
#include "base/output.h"
#include "base/unicode.h"

#include <string.h>
#include <unistd.h>

enum { LONGEST_REPLY = 1000, TRIES_AT_A_TERMINAL = 3 };

typedef struct {
    const fw_call *call;
    const fw_quiz *quiz;
    bool terminal, ended;
    fw_marks *marks;
} dialogue;

static bool put(const dialogue *d, const char *text)
{
    return text && !fw_failed(d->call->ctx) &&
           fw_write_file(d->call->ctx, NULL, text, strlen(text));
}

static bool show(const dialogue *d, const fw_doc *doc)
{
    return doc && put(d, fw_render(doc, d->call->render));
}

static bool say(const dialogue *d, const char *words)
{
    fw_doc *doc = fw_doc_create(d->call->ctx, FW_NORMAL);
    if (doc)
        fw_say(doc, "%s", words);
    return show(d, doc);
}

static bool is_one_of(fw_cursor c, const char *a, const char *b, const char *chinese)
{
    return (fw_accept(&c, a) || fw_accept(&c, b) || fw_accept(&c, chinese)) && !fw_peek(&c);
}

/* The next line, which CR or LF ends; NULL at the end of the input, and on failure. */
static const fw_source *read_line(dialogue *d)
{
    fw_context *ctx = d->call->ctx;
    fw_text line = {.ctx = ctx};
    int ch = d->terminal && !put(d, "> ") ? EOF : getchar();
    while (!d->terminal && (ch == '\n' || ch == '\r'))
        ch = getchar();
    d->ended = ch == EOF;
    for (; ch != EOF && ch != '\n' && ch != '\r'; ch = getchar()) {
        if (line.size == LONGEST_REPLY)
            fw_fail(ctx, FW_EINPUT, "an answer may have at most %d bytes", LONGEST_REPLY);
        if (fw_failed(ctx) && !d->terminal) /* a terminal would give the rest to the shell */
            break;
        fw_append_bytes(&line, &(char){(char)ch}, 1);
    }
    const fw_source source = {fw_message(ctx, FW_MESSAGE("answer")), fw_string(&line), line.size};
    return d->ended || fw_failed(ctx) ? NULL : fw_clone(ctx, &source, 1, sizeof source);
}

/* At a terminal a reply that cannot be read costs nothing. From a pipe it is an error, since each
 * later line would be taken for the wrong question. */
static bool forgive(const dialogue *d)
{
    fw_context *ctx = d->call->ctx;
    if (!d->terminal || fw_error_of(ctx)->status != FW_EINPUT)
        return false;
    fw_error_hint(ctx, "answer again, or type hint, skip or quit");
    char text[FW_ERROR_TEXT_SIZE];
    fw_error_text(ctx, text);
    fw_error_clear(ctx);
    return fputs(text, stderr) >= 0;
}

typedef enum { RIGHT, WRONG, AGAIN, PASSED } outcome;

static outcome hear(dialogue *d, size_t k)
{
    fw_context *ctx = d->call->ctx;
    const fw_source *line = read_line(d);
    fw_doc *reasons = fw_doc_create(ctx, FW_NORMAL);
    bool right = false;
    if (d->ended || !reasons)
        return PASSED;
    if (!line || !fw_check_text(ctx, line))
        return forgive(d) ? AGAIN : PASSED;
    fw_cursor c = fw_cursor_on(ctx, line);
    if (!fw_peek(&c))
        return AGAIN;
    if (!d->terminal)
        say(d, fw_format(ctx, "> %s", c.at));
    if (is_one_of(c, "hint", "?", "提示"))
        return say(d, fw_words(ctx, "Hint: %s", d->quiz->question[k].hint)) ? AGAIN : PASSED;
    d->ended = is_one_of(c, "quit", "exit", "退出");
    if (d->ended || is_one_of(c, "skip", "pass", "跳过"))
        return PASSED;
    if (!fw_quiz_judge(reasons, d->quiz, k, c, &right))
        return forgive(d) ? AGAIN : PASSED;
    say(d, right ? fw_words(ctx, "✓ Right.") : fw_words(ctx, "✗ Not right."));
    if (reasons->root->first)
        show(d, reasons);
    return right ? RIGHT : WRONG;
}

static bool ask(dialogue *d, size_t k)
{
    fw_context *ctx = d->call->ctx;
    const fw_quiz_question *q = &d->quiz->question[k];
    size_t misses = 0;
    outcome last = AGAIN;
    put(d, "\n");
    say(d, fw_format(ctx, "%zu. %s", k + 1, q->prompt));
    while (!fw_failed(ctx) && last == AGAIN) {
        last = hear(d, k);
        misses += last == WRONG;
        if (last == WRONG && misses == 1)
            say(d, fw_words(ctx, "Hint: %s", q->hint));
        if (last == WRONG && d->terminal && misses < TRIES_AT_A_TERMINAL)
            last = AGAIN;
    }
    if (last != RIGHT && !d->ended)
        say(d, fw_words(ctx, "The answer is %s.", q->answer));
    d->marks->asked += !d->ended || misses;
    d->marks->right += last == RIGHT && !misses;
    d->marks->wrong += misses > 0;
    return !fw_failed(ctx);
}

bool fw_hold_dialogue(const fw_call *call, const fw_quiz *quiz, fw_marks *marks)
{
    dialogue d = {call, quiz, isatty(STDIN_FILENO), false, marks};
    *marks = (fw_marks){0};
    show(&d, call->doc);
    for (size_t k = 0; k < quiz->n_questions && !d.ended; k++)
        if (!ask(&d, k))
            return false;
    return put(&d, "\n");
}
