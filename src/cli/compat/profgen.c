#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_profgen_command = {"profgen", "not built yet", .example = "", .commands = none};
