/* The main() of one chapter alone: `make build/chapters/hmm` links it with chapters/hmm.c. */
#include "cli/run.h"

static bool run(fw_call *call)
{
    fw_overrides *overrides = fw_call_overrides(call);
    return overrides && fw_run_chapter(call->doc, &fw_this_chapter, overrides);
}

int main(int argc, char **argv)
{
    const fw_command command = {.name = "run",
                                .operands = fw_this_chapter.id,
                                .summary = fw_this_chapter.title,
                                .example = argv[0],
                                .options = fw_run_options,
                                .run = run};
    return fw_command_main(&command, argc, argv);
}
