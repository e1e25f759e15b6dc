#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_sync_command = {"sync", "not built yet", .example = "", .commands = none};
