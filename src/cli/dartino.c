#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_dartino_command = {"dartino", "not built yet", .example = "", .commands = none};
