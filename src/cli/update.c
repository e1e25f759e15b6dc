#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_update_command = {"update", "not built yet", .example = "", .commands = none};
