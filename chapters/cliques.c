/* Cliques and the factorisation that they give. */
#include "lesson/lesson.h"

static void teach(fw_lesson *lesson)
{
    fw_doc *doc = lesson->doc;
    fw_say(doc, "Which variables may share a table? In an undirected graph, only those that are "
                "all joined to one another: a clique. A table over two nodes without an edge would "
                "tie them together, which the graph denies. So the graph fixes the form of the "
                "distribution, with a potential $ψ_{C}$ for each maximal clique $C$.");
    fw_formula(doc, "P(Y) = \\frac{1}{Z} Π_{C} ψ_{C}(Y_{C}),   Z = Σ_{Y} Π_{C} ψ_{C}(Y_{C})");

    fw_lesson_example(lesson, "lihang-fig-11.3");
    fw_lesson_example(lesson, "zhou-fig-14.2");
    fw_lesson_example(lesson, "chain-cliques");

    fw_section(doc, "What to remember");
    fw_note(doc, "Every two nodes of a clique share an edge: a path between them is not enough. "
                 "Maximal means that no node can be added, not that no clique is larger.");
    fw_note(doc, "A chain's maximal cliques are its edges. That is why the features of a "
                 "linear-chain CRF read at most two neighbouring labels.");
    fw_say(doc, "Try a graph of your own: `--set edges=A-B,B-C,C-D,D-A,A-C`.");
    fw_section_end(doc);
}

const fw_chapter fw_this_chapter = {
    .id = "cliques",
    .part = 1,
    .number = 3,
    .title = FW_MESSAGE("Cliques and the factorisation that they give"),
    .examples = "lihang-fig-11.3 zhou-fig-14.2 chain-cliques",
    .teach = teach,
};
