/* The words of the book's own controls. index.html and the scripts ask for them by name. */
#include "web/book.h"

static const char *const words[][2] = {
    {"tagline", FW_MESSAGE("Graphical models with the working shown")},
    {"welcome",
     FW_MESSAGE("Every number in this book is computed as you read. Drag a slider or edit a "
                "table, and the whole derivation follows. Click a number with a dotted "
                "line under it, or a node of a trellis, to see where it came from.")},
    {"start", FW_MESSAGE("Start with Li Hang's example 11.1")},
    {"contents", FW_MESSAGE("Contents")},
    {"skip", FW_MESSAGE("Skip to the controls")},
    {"more", FW_MESSAGE("More examples")},
    {"own", FW_MESSAGE("Your own problem")},
    {"check", FW_MESSAGE("Check a formula")},
    {"formulas", FW_MESSAGE("Formulas and common slips, checked on random models")},
    {"options", FW_MESSAGE("Options")},
    {"detail", FW_MESSAGE("Detail")},
    {"brief", FW_MESSAGE("Answers only")},
    {"normal", FW_MESSAGE("The working")},
    {"full", FW_MESSAGE("Every term")},
    {"theme", FW_MESSAGE("Colours")},
    {"auto", FW_MESSAGE("As the device")},
    {"light", FW_MESSAGE("Light")},
    {"dark", FW_MESSAGE("Dark")},
    {"size", FW_MESSAGE("Type size")},
    {"usual", FW_MESSAGE("For reading")},
    {"large", FW_MESSAGE("For a projector")},
    {"save", FW_MESSAGE("Save this page as")},
    {"play", FW_MESSAGE("Step by step")},
    {"back", FW_MESSAGE("Step back")},
    {"next", FW_MESSAGE("Next step")},
    {"all", FW_MESSAGE("Open all")},
    {"change", FW_MESSAGE("Change the numbers")},
    {"reset", FW_MESSAGE("Undo all changes")},
    {"settings", FW_MESSAGE("Other settings")},
    {"unchanged", FW_MESSAGE("as it is")},
    {"file", FW_MESSAGE("Problem file")},
    {"editing", FW_MESSAGE("Edit any weight, table entry, evidence or question.")},
    {"template", FW_MESSAGE("Start from an example…")},
    {"try", FW_MESSAGE("Try this")},
    {"working", FW_MESSAGE("Working…")},
    {"stop", FW_MESSAGE("Stop")},
    {"stopped", FW_MESSAGE("The work was stopped. Change something to start it again.")},
    {"crashed", FW_MESSAGE("This could not be worked out in the browser. It may be too big, or an "
                           "example may have changed more than its chapter allows.")},
    {"stale", FW_MESSAGE("What follows is from before this change.")},
};

json_t *fw_book_words(fw_context *ctx)
{
    json_t *all = json_object();
    for (size_t k = 0; k < FW_COUNT(words); k++)
        if (json_object_set_new(all, words[k][0], json_string(fw_message(ctx, words[k][1]))) != 0)
            fw_out_of_memory(ctx);
    return all;
}
