/* Names, quoted text, and lists of them. */
#include "base/message.h"
#include "base/text.h"
#include "base/unicode.h"
#include "lang/cursor.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 100000 };

static const char *finished(const fw_text *t)
{
    return fw_failed(t->ctx) ? NULL : fw_string(t);
}

const char *fw_read_identifier(fw_cursor *c)
{
    fw_text name = {.ctx = c->ctx};
    if (!fw_is_letter(fw_peek(c))) {
        fw_error_expected(c, fw_message(c->ctx, "a name"));
        return NULL;
    }
    while (fw_is_letter(fw_here(c)) || fw_is_digit(fw_here(c)) || fw_here(c) == '\'')
        fw_append_char(&name, fw_take(c));
    return finished(&name);
}

bool fw_at_quote(fw_cursor *c)
{
    return fw_peek(c) == '"' || fw_here(c) == '\'';
}

const char *fw_read_quoted(fw_cursor *c)
{
    fw_text text = {.ctx = c->ctx};
    if (!fw_at_quote(c)) {
        fw_error_expected(c, fw_message(c->ctx, "text in quotes"));
        return NULL;
    }
    fw_cursor in = *c;
    const bool plain = *in.at == '"'; /* then Chinese quotes inside it are text */
    for (const int32_t quote = fw_take(&in); in.at < in.end;) {
        if (plain ? *in.at == '"' : fw_here(&in) == quote) {
            fw_take(&in);
            *c = in;
            return finished(&text);
        }
        if (*in.at == '\n' || *in.at == '\r') { /* long text may go on in indented lines */
            while (fw_is_blank(fw_here(&in)))
                fw_take(&in);
            while (text.size && fw_is_blank(text.data[text.size - 1]))
                text.data[--text.size] = '\0';
            if (text.size && !(text.data[text.size - 1] & 0x80 && *in.at & 0x80))
                fw_append(&text, " ");
            continue;
        }
        in.at += *in.at == '\\' && (in.at[1] == '"' || in.at[1] == '\\');
        fw_append_char(&text, fw_next_char(&in.at));
    }
    fw_wrong(c, "this quote is never closed");
    fw_hint(c->ctx, "put '%s' at the end of the text", "\"");
    return NULL;
}

static bool ends_name(int32_t ch)
{
    return ch == 0 || fw_is_blank(ch) || (ch < 0x80 && strchr(",;:=|()[]{}", ch));
}

const char *fw_read_name(fw_cursor *c)
{
    fw_text name = {.ctx = c->ctx};
    if (fw_at_quote(c))
        return fw_read_quoted(c);
    if (ends_name(fw_here(c))) {
        fw_error_expected(c, fw_message(c->ctx, "a name"));
        fw_hint(c->ctx, "a name that holds punctuation goes in quotes");
        return NULL;
    }
    while (!ends_name(fw_here(c)))
        fw_append_char(&name, fw_take(c));
    return finished(&name);
}

size_t fw_read_member(fw_cursor *c, const fw_names *names)
{
    fw_peek(c);
    fw_cursor place = *c;
    const char *name = fw_read_name(c);
    const size_t k = name ? fw_names_find(names, name) : FW_NONE;
    if (name && k == FW_NONE) {
        fw_wrong(&place, "'%s' has not been declared", name);
        fw_suggest(c->ctx, name, names->name, names->count);
    }
    return k;
}

/* Passes an opening bracket, if there is one, and returns its partner. */
static const char *open_bracket(fw_cursor *c)
{
    return fw_accept(c, "(") ? ")" : fw_accept(c, "[") ? "]" : fw_accept(c, "{") ? "}" : NULL;
}

static bool list_goes_on(fw_cursor *c)
{
    while (fw_accept(c, ",") || fw_accept(c, ";"))
        ;
    const int32_t ch = fw_peek(c);
    return ch && ch != ')' && ch != ']' && ch != '}';
}

static bool add_new_name(fw_cursor *place, fw_names *names, const char *name)
{
    if (fw_names_find(names, name) != FW_NONE) {
        fw_wrong(place, "'%s' is listed twice", name);
        return fw_hint(place->ctx, "remove one of the two");
    }
    if (names->count == MOST_NAMES)
        return fw_wrong(place, "there are more than %d names", MOST_NAMES);
    return fw_names_add(names, name) != FW_NONE;
}

/* Adds the name or, for "2..5" or "x2..x5", each name of the range. */
static bool add_names(fw_cursor *place, fw_names *names, const char *name)
{
    char *dots, *end;
    const size_t stem = strcspn(name, "0123456789+-");
    const long first = strtol(name + stem, &dots, 10);
    const bool range =
        dots > name + stem && strncmp(dots, "..", 2) == 0 && strncmp(dots + 2, name, stem) == 0;
    const long last = range ? strtol(dots + 2 + stem, &end, 10) : -1;
    if (last < first || first < 0 || last > INT32_MAX - 1 || *end)
        return add_new_name(place, names, name);
    for (long k = first; k <= last; k++)
        if (!add_new_name(place, names, fw_format(place->ctx, "%.*s%ld", (int)stem, name, k)))
            return false;
    return true;
}

fw_names *fw_read_names(fw_cursor *c)
{
    fw_names *names = fw_names_create(c->ctx);
    const char *closing = open_bracket(c);
    while (names && (list_goes_on(c) || names->count == 0)) {
        fw_cursor place = *c;
        const bool quoted = fw_at_quote(c);
        const char *name = fw_read_name(c);
        if (!name || !(quoted ? add_new_name : add_names)(&place, names, name))
            return NULL;
    }
    return names && (!closing || fw_expect(c, closing)) ? names : NULL;
}

static bool all_one_character(const fw_names *names)
{
    for (size_t k = 0; k < names->count; k++) {
        const char *rest = names->name[k];
        fw_next_char(&rest);
        if (*rest)
            return false;
    }
    return true;
}

size_t *fw_read_sequence(fw_cursor *c, const fw_names *names, const char *missing, size_t *count)
{
    const bool run_together = all_one_character(names);
    const char *closing = open_bracket(c);
    size_t *members = NULL;
    for (*count = 0; list_goes_on(c) || *count == 0;) {
        fw_cursor place = *c;
        const char *name = fw_read_name(c);
        if (!name)
            return NULL;
        const bool whole = !run_together || !*name || (missing && strcmp(name, missing) == 0);
        do {
            const char *next = whole ? name + strlen(name) : name;
            fw_next_char(&next);
            const size_t n = (size_t)(next - name), k = fw_names_find_bytes(names, name, n);
            if (k == FW_NONE && !(missing && strlen(missing) == n && !memcmp(name, missing, n))) {
                fw_wrong(&place, "'%s', at position %zu, has not been declared",
                         fw_substring(c->ctx, name, n), *count + 1);
                fw_suggest(c->ctx, name, names->name, names->count);
                return NULL;
            }
            if (!FW_RESERVE(c->ctx, members, *count + 1))
                return NULL;
            members[(*count)++] = k;
            fw_take(&place);
            name = next;
        } while (*name);
    }
    return !closing || fw_expect(c, closing) ? members : NULL;
}

/* As fw_peek(), but #tag is a word. */
static bool sentence_goes_on(fw_cursor *c)
{
    while (fw_is_blank(fw_here(c)))
        fw_take(c);
    fw_cursor ahead = *c;
    const bool hash_word = fw_take(&ahead) == '#' && fw_here(&ahead) &&
                           !fw_is_blank(fw_here(&ahead)) && !fw_on_new_line(c);
    return hash_word || fw_peek(c);
}

static const char *unquoted(fw_context *ctx, const char *from, const char *to)
{
    const size_t n = (size_t)(to - from), quoted = n > 2 && *from == '"' && to[-1] == '"';
    return fw_substring(ctx, from + quoted, n - 2 * quoted);
}

static const char *read_word(fw_cursor *c)
{
    const char *from = c->at;
    while (fw_here(c) && !fw_is_blank(fw_here(c)))
        fw_take(c);
    return unquoted(c->ctx, from, c->at);
}

/* The words of "(the, dog, runs)", as the books write x; or NULL, which is no error. */
static const char **listed_words(fw_cursor *c, size_t *count)
{
    const char **words = NULL;
    fw_cursor in = *c;
    const char *closing = sentence_goes_on(&in) && fw_here(&in) != '#' ? open_bracket(&in) : NULL;
    if (!closing || fw_is_blank(fw_here(&in))) /* "( a , b )" is five words */
        return NULL;
    *count = 0;
    do {
        fw_peek(&in);
        const char *from = in.at;
        while (fw_here(&in) && !fw_is_blank(fw_here(&in)) && fw_here(&in) != ',' &&
               fw_here(&in) != *closing)
            fw_take(&in);
        if (in.at == from || !FW_RESERVE(c->ctx, words, *count + 1))
            return NULL;
        words[(*count)++] = unquoted(c->ctx, from, in.at);
    } while (fw_accept(&in, ","));
    if (*count < 2 || !fw_accept(&in, closing) || fw_peek(&in))
        return NULL;
    *c = in;
    return words;
}

const char **fw_read_words(fw_cursor *c, size_t *count)
{
    const char **words = listed_words(c, count);
    if (words || fw_failed(c->ctx))
        return fw_failed(c->ctx) ? NULL : words;
    fw_cursor inner = *c;
    if (sentence_goes_on(&inner) && fw_here(&inner) == '"') { /* perhaps "a whole sentence" */
        const char *text = fw_read_quoted(&inner);
        if (text && !fw_peek(&inner) && strchr(text, ' ')) {
            *c = inner;
            return fw_cursor_on_text(c->ctx, c->source->name, text, &inner)
                       ? fw_read_words(&inner, count)
                       : NULL;
        }
        if (fw_error_of(c->ctx)->status == FW_EINPUT) /* a lone quote is a word */
            fw_error_clear(c->ctx);
    }
    for (*count = 0; sentence_goes_on(c);) {
        if (!FW_RESERVE(c->ctx, words, *count + 1))
            return NULL;
        words[(*count)++] = read_word(c);
    }
    if (!words)
        fw_error_expected(c, fw_message(c->ctx, "at least one word"));
    return fw_failed(c->ctx) ? NULL : words;
}
