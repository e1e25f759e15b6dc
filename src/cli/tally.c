#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_tally_command = {"tally", "not built yet", .example = "", .commands = none};
