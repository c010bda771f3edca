/* The linear-chain CRF: one model in three forms. */
#include "lesson/lesson.h"

static void teach(fw_lesson *lesson)
{
    fw_doc *doc = lesson->doc;
    fw_say(doc,
           "How does a score become a probability? A conditional random field takes exp of "
           "each path's score, which makes it positive, and divides by the sum over all paths, "
           "which makes the results add up to 1.");
    fw_formula(doc, "P(y | x) = \\frac{exp(score(y))}{Z(x)},   Z(x) = Σ_{y} exp(score(y))");
    fw_say(doc, "Books write the score in three forms: as sums of weighted features, as a dot "
                "product, and as a product of matrices. They are one model.");

    fw_problem *crf = fw_lesson_example(lesson, "lihang-11.1");

    fw_section(doc, "The same model as a dot product, and as matrices");
    fw_lesson_ask(lesson, crf, "features of 1 2 2");
    fw_lesson_ask(lesson, crf, "matrices");
    fw_lesson_ask(lesson, crf, "without the first node");
    fw_section_end(doc);

    fw_lesson_example(lesson, "lihang-11.2");
    fw_lesson_example(lesson, "lihang-ex-11.4");

    fw_section(doc, "What to remember");
    fw_note(doc, "$exp(score)$ is not a probability until it is divided by $Z$, and $Z$ adds up "
                 "$exp(score)$, not the scores themselves.");
    fw_note(doc, "A CRF models $P(y | x)$. It says nothing about how probable the input $x$ is.");
    fw_say(doc, "Try `--set lambda5=2`, and watch the other paths lose probability although their "
                "scores stay the same.");
    fw_section_end(doc);
}

const fw_chapter fw_this_chapter = {
    .id = "linear-chain-crf",
    .part = 2,
    .number = 5,
    .title = FW_MESSAGE("The linear-chain CRF: one model in three forms"),
    .examples = "lihang-11.1 lihang-11.2 lihang-ex-11.4",
    .teach = teach,
};
