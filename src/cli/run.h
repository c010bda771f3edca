/* What `run` shares with a chapter that is built as a program of its own. */
#ifndef FW_CLI_RUN_H
#define FW_CLI_RUN_H

#include "cli/command.h"
#include "lesson/lesson.h"

extern const fw_option fw_run_options[];

/* Every --set of the call, or NULL. */
fw_overrides *fw_call_overrides(const fw_call *call);

#endif
