#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_diff_command = {"diff", "not built yet", .example = "", .commands = none};
