#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_log_command = {"log", "not built yet", .example = "", .commands = none};
