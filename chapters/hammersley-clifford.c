/* The Hammersley-Clifford theorem. */
#include "lesson/lesson.h"

static void teach(fw_lesson *lesson)
{
    fw_doc *doc = lesson->doc;
    fw_say(doc, "A graph has been given two meanings: a list of independences, and a product over "
                "its cliques. Are they the same? A product always has the independences. The "
                "converse is the Hammersley-Clifford theorem, and it needs every probability to be "
                "above 0. We work through both directions.");

    fw_problem *product = fw_lesson_read(lesson, "zhou-14.2-potentials");
    fw_section(doc, "From a product to independence [`zhou-14.2-potentials`]");
    fw_lesson_ask(lesson, product, "independent A and B given C");
    fw_section_end(doc);

    fw_problem *table = fw_lesson_read(lesson, "positive-table");
    fw_section(doc, "From independence to a product [`positive-table`]");
    fw_lesson_ask(lesson, table, "independent A and C given B");
    fw_lesson_ask(lesson, table, "moebius");
    fw_section_end(doc);

    fw_lesson_example(lesson, "moussouris");

    fw_problem *zeros = fw_lesson_read(lesson, "factorises-with-zeros");
    fw_section(doc, "Zeros do not always break it [`factorises-with-zeros`]");
    fw_say(doc, "Take three copies of one coin, on a chain. A potential on each edge that is 1 for "
                "equal values and 0 for different ones gives just that distribution.");
    fw_lesson_ask(lesson, zeros, "properties briefly");
    fw_section_end(doc);

    fw_section(doc, "What to remember");
    fw_note(doc, "Potentials need not be strictly positive. Positivity is needed only to go from "
                 "the independences to a product, and to write each $ψ$ as exp of a finite score.");
    fw_say(doc, "Try `--set shift=0.1`, and watch a term appear where there is no edge.");
    fw_section_end(doc);
}

const fw_chapter fw_this_chapter = {
    .id = "hammersley-clifford",
    .part = 1,
    .number = 5,
    .title = FW_MESSAGE("The Hammersley-Clifford theorem"),
    .examples = "zhou-14.2-potentials positive-table moussouris factorises-with-zeros",
    .teach = teach,
};
