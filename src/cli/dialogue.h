/* A quiz, asked and answered line by line. */
#ifndef FW_CLI_DIALOGUE_H
#define FW_CLI_DIALOGUE_H

#include "cli/command.h"
#include "practice/quiz.h"

typedef struct {
    size_t asked, right, wrong; /* questions; one that was ever answered wrongly is wrong */
} fw_marks;

/* Prints call->doc, then asks on standard output and reads from standard input until the
 * questions or the input end. Fails on a piped reply that cannot be read. */
bool fw_hold_dialogue(const fw_call *call, const fw_quiz *quiz, fw_marks *marks);

#endif
