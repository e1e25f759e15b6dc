#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_profman_command = {"profman", "not built yet", .example = "", .commands = none};
