#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_explain_command = {"explain", "not built yet", .example = "", .commands = none};
