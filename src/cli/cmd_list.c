#include "cli/run.h"

static bool list(fw_call *call)
{
    return fw_list_lessons(call->doc);
}

const fw_command fw_command_list = {
    .name = "list",
    .order = 1,
    .operands = "",
    .summary = FW_MESSAGE("List the chapters and the worked examples"),
    .example = "fieldwork list --lang zh",
    .run = list,
};
