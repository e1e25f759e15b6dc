#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_summary_command = {"summary", "not built yet", .example = "", .commands = none};
