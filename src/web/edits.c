/* Lets the reader's edits stand in for the built-in examples, wherever those are read. */
#include "lang/examples.h"
#include "web/book.h"

#include <string.h>

static json_t *current_edits, *examples_met;

void fw_book_use_edits(json_t *edits, json_t *met)
{
    current_edits = edits;
    examples_met = met;
}

const fw_source *fw_example_source(fw_context *ctx, const char *id)
{
    const bool own = strcmp(id, FW_OWN_PROBLEM) == 0;
    const fw_source *original = own ? &(fw_source){"own.fw", "", 0} : fw_built_in_source(ctx, id);
    if (!original)
        return NULL;
    json_object_set_new(examples_met, id, json_string(original->text));
    const char *text = json_string_value(json_object_get(current_edits, id));
    const fw_source edited = {original->name, text, text ? strlen(text) : 0};
    return fw_clone(ctx, text ? &edited : original, 1, sizeof edited);
}
