/* Markov chains, and why a chain of potentials is one. */
#include "lesson/lesson.h"

static void teach(fw_lesson *lesson)
{
    fw_doc *doc = lesson->doc;
    fw_say(doc, "A sequence can be modelled with arrows, each state drawn given the one before. Or "
                "it can be modelled without them, by potentials that say how well neighbours fit. "
                "That is a chain CRF without its input $x$. Can one do anything that the other "
                "cannot? No: this chapter turns each into the other.");

    fw_lesson_example(lesson, "weather-chain");
    fw_problem *field = fw_lesson_example(lesson, "chain-of-potentials");

    fw_section(doc, "And back again");
    fw_lesson_ask(lesson, field, "potentials");
    fw_section_end(doc);

    fw_lesson_example(lesson, "normalising-each-factor");
    fw_lesson_example(lesson, "chain-sees-the-future");

    fw_section(doc, "What to remember");
    fw_note(doc, "Directed and undirected chains describe the same distributions, if the "
                 "transition table may differ from one position to the next.");
    fw_note(doc, "A transition probability is not a normalised potential. It also needs $β$, which "
                 "brings in every later potential.");
    fw_say(doc, "Try `--set pull=20`: it changes only the last potential, yet $P(y_{1})$ moves. "
                "With `--set favour=1` the short cut becomes right. In the file of any CRF or HMM, "
                "`ask markov chain` does the same construction.");
    fw_section_end(doc);
}

const fw_chapter fw_this_chapter = {
    .id = "markov-chains",
    .part = 2,
    .number = 1,
    .title = FW_MESSAGE("Markov chains, with arrows and without"),
    .examples = "weather-chain chain-of-potentials normalising-each-factor chain-sees-the-future",
    .teach = teach,
};
