#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_export_command = {"export", "not built yet", .example = "", .commands = none};
