/* Message passing: belief propagation and the junction tree. */
#include "lesson/lesson.h"

static void teach(fw_lesson *lesson)
{
    fw_doc *doc = lesson->doc;
    fw_say(doc,
           "Elimination answers one question. Must we start again for each variable? No: the new "
           "factors are the same from one question to the next, so keep them, and call them "
           "messages. On a tree, one message each way along each edge gives every marginal.");
    fw_formula(doc, "m_{i→j}(x_{j}) = Σ_{x_{i}} ψ(x_{i}, x_{j}) Π_{k≠j} m_{k→i}(x_{i}),   P(x_{i}) "
                    "∝ Π_{k} m_{k→i}(x_{i})");

    fw_problem *tree = fw_lesson_read(lesson, "zhou-fig-14.7");
    fw_section(doc, "On a tree: belief propagation [`zhou-fig-14.7`]");
    fw_lesson_ask(lesson, tree, "messages given x4 = 1 towards x5");
    fw_section_end(doc);

    fw_section(doc, "With loops: the junction tree");
    fw_say(doc, "On a loop, a message would come back to its sender and be counted twice. The cure "
                "is to group the variables into clusters that form a tree, and pass the same "
                "messages between the clusters.");
    fw_section_end(doc);

    fw_lesson_example(lesson, "asia");

    fw_section(doc, "What to remember");
    fw_note(doc, "A chain is a tree, and forward-backward is this algorithm on it: $α$ is the "
                 "message from the left, $β$ the message from the right, and a marginal is $α β / "
                 "Z$. With max in place of the sum it is Viterbi.");
    fw_note(doc, "A message is not a marginal: it speaks only for one side of the edge. And belief "
                 "propagation is exact only without loops.");
    fw_say(doc, "Try `--set prior=0.1`, and see which messages change; or `--set smokers=0.1`.");
    fw_section_end(doc);
}

const fw_chapter fw_this_chapter = {
    .id = "message-passing",
    .part = 1,
    .number = 7,
    .title = FW_MESSAGE("Message passing: belief propagation and the junction tree"),
    .examples = "zhou-fig-14.7 asia",
    .teach = teach,
};
