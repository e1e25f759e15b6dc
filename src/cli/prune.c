#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_prune_command = {"prune", "not built yet", .example = "", .commands = none};
