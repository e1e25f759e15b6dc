#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_aprofutil_command = {"aprofutil", "not built yet", .example = "",
                                         .commands = none};
