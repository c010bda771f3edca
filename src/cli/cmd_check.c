#include "cli/run.h"

static bool check(fw_call *call)
{
    fw_context *ctx = call->ctx;
    fw_overrides *overrides = fw_call_overrides(call);
    const fw_source *source = overrides ? fw_problem_source(ctx, call->operand[0]) : NULL;
    fw_problem *p = source ? fw_problem_read(ctx, source, overrides) : NULL;
    if (!p || !fw_overrides_all_used(overrides))
        return false;
    fw_title(call->doc, "%s", p->title ? p->title : source->name);
    p->introduced = true;
    const char *work = fw_join(ctx, " ", call->operand + 1, call->n_operands - 1);
    return fw_ask(call->doc, p, fw_format(ctx, "check %s", work));
}

const fw_command fw_command_check = {
    .name = "check",
    .order = 11,
    .operands = "ID|FILE WORK",
    .at_least = 2,
    .at_most = SIZE_MAX,
    .summary = FW_MESSAGE("Find the first mistake in your own table or answer"),
    .example = "fieldwork check lihang-11.3 \"delta = [1 0.5; 2.4 2.5; 4.3 3.9]\"",
    .options = fw_run_options,
    .run = check,
};
