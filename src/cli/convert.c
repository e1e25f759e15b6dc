#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_convert_command = {"convert", "not built yet", .example = "", .commands = none};
