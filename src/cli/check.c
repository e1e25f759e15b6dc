#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_check_command = {"check", "not built yet", .example = "", .commands = none};
