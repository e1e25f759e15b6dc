#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_mlpd_command = {"mlpd", "not built yet", .example = "", .commands = none};
