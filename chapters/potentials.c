/* Potentials, energies and the normaliser Z. */
#include "lesson/lesson.h"

static void teach(fw_lesson *lesson)
{
    fw_doc *doc = lesson->doc;
    fw_say(doc, "What do the numbers in a Markov network mean? A potential only says how well some "
                "values go together: larger is better. Multiply the potentials and divide by the "
                "sum $Z$ of all such products, and only then is there a probability.");
    fw_formula(doc, "P(x) = \\frac{1}{Z} Π_{C} ψ_{C}(x_{C}),   Z = Σ_{x} Π_{C} ψ_{C}(x_{C})");
    fw_say(doc, "Writing $ψ = exp(-E)$ turns the product into a sum of energies $E$. A CRF's score "
                "is minus that sum.");
    fw_formula(doc, "P(x) = \\frac{1}{Z} exp(-Σ_{C} E_{C}(x_{C}))");

    fw_problem *three = fw_lesson_example(lesson, "zhou-14.2-potentials");

    fw_section(doc, "Rescaling a potential changes nothing");
    fw_say(doc, "Multiply a whole potential by any positive number. Every product changes by that "
                "factor and so does $Z$, so each probability stays as it was.");
    fw_lesson_ask(lesson, three, "Z with scale = 10");
    fw_lesson_ask(lesson, three, "P(A, B) with scale = 0.1");
    fw_section_end(doc);

    fw_lesson_example(lesson, "koller-misconception");
    fw_lesson_example(lesson, "three-spins");

    fw_section(doc, "What to remember");
    fw_note(doc, "A potential is no probability, neither joint nor conditional. It may pass 1, and "
                 "it may be 0, which forbids those values.");
    fw_say(doc, "Try `--set J=-1` to make the spins alternate, or `--set scale=0.1`.");
    fw_section_end(doc);
}

const fw_chapter fw_this_chapter = {
    .id = "potentials",
    .part = 1,
    .number = 4,
    .title = FW_MESSAGE("Potentials, energies and the normaliser Z"),
    .examples = "zhou-14.2-potentials koller-misconception three-spins",
    .teach = teach,
};
