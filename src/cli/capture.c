#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_capture_command = {"capture", "not built yet", .example = "", .commands = none};
