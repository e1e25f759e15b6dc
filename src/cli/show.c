#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_show_command = {"show", "not built yet", .example = "", .commands = none};
