/* Markov properties: pairwise, local and global. */
#include "lesson/lesson.h"

static void teach(fw_lesson *lesson)
{
    fw_doc *doc = lesson->doc;
    fw_say(doc,
           "What does an undirected graph say about a distribution? A missing edge can be read in "
           "three ways: as a claim about two nodes, about a node and its neighbours, or about any "
           "two sets that a third separates. We write $A ⊥ B | C$ for this equation:");
    fw_formula(doc, "P(A, B | C) = P(A | C) P(B | C)");
    fw_say(doc, "Global implies local, and local implies pairwise. If every assignment has a "
                "probability above 0, the three are equivalent. With zeros they can come apart, as "
                "we shall see by testing each claim on the numbers.");

    fw_say(doc, "We also test whether $P$ factorises: whether it is a product of tables, called "
                "potentials, each on a clique of nodes that are all joined to one another. The "
                "next three chapters are about that.");

    fw_problem *positive = fw_lesson_read(lesson, "positive-table");
    fw_section(doc, "Without zeros the three agree [`positive-table`]");
    fw_lesson_ask(lesson, positive, "properties");
    fw_lesson_ask(lesson, positive, "independent A and C");
    fw_section_end(doc);

    fw_lesson_example(lesson, "pairwise-not-local");
    fw_lesson_example(lesson, "local-not-global");

    fw_section(doc, "What to remember");
    fw_note(doc,
            "No edge does not mean independent. It means independent given all the other nodes.");
    fw_note(doc, "The copies of a coin pass the weaker tests for a cheap reason: given one copy, "
                 "the others are constants, and a constant is independent of everything.");
    fw_say(doc, "Try `--set epsilon=0.01`, which leaves the coins no zeros, or `--set shift=0.1` "
                "to spoil the first table.");
    fw_section_end(doc);
}

const fw_chapter fw_this_chapter = {
    .id = "markov-properties",
    .part = 1,
    .number = 2,
    .title = FW_MESSAGE("Markov properties: pairwise, local and global"),
    .examples = "positive-table pairwise-not-local local-not-global local-not-global-chain",
    .teach = teach,
};
