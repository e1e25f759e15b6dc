#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_perf_command = {"perf", "not built yet", .example = "", .commands = none};
