#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_init_command = {"init", "not built yet", .example = "", .commands = none};
