/* Logistic regression is a CRF without edges. */
#include "lesson/lesson.h"

static void teach(fw_lesson *lesson)
{
    fw_doc *doc = lesson->doc;
    fw_say(doc, "Logistic regression labels one item, and a CRF labels a sequence. How do they "
                "differ? Only by the edges. We fit a logistic regression, find the same fit with a "
                "CRF that has no edges, and then take the edges of another CRF away by degrees.");

    fw_problem *melons = fw_lesson_example(lesson, "zhou-watermelon-3.0a");

    fw_section(doc, "The same melons as a CRF without edges");
    fw_lesson_ask(lesson, melons, "crf form");
    fw_section_end(doc);

    fw_lesson_example(lesson, "rainy-week");
    fw_lesson_example(lesson, "separable");

    fw_section(doc, "What to remember");
    fw_note(doc, "A CRF is not a row of separate classifiers. Its edges let the evidence at one "
                 "position change the label at another.");
    fw_note(doc, "Before comparing your weights with a library's, check its penalty, and whether "
                 "it keeps one weight vector or one for each class.");
    fw_say(doc, "Try `--set lambda1=-1.5`, which makes neighbouring days disagree, or `--set "
                "lambda1=0`, which cuts the edges at once.");
    fw_section_end(doc);
}

const fw_chapter fw_this_chapter = {
    .id = "logistic-as-crf",
    .part = 3,
    .number = 2,
    .title = FW_MESSAGE("Logistic regression is a CRF without edges"),
    .examples = "zhou-watermelon-3.0a rainy-week separable",
    .teach = teach,
};
