#ifndef FW_ASK_PATHS_PRIVATE_H
#define FW_ASK_PATHS_PRIVATE_H

#include "explain/chain_story.h"

/* Reads "[of] (PATH), (PATH), ..." to the end, and scores each path. */
bool fw_read_paths(fw_cursor *c, const fw_chain_story *s, fw_paths *paths);

#endif
