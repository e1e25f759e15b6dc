#include "cli/commands.h"

static const hs_command *const none[] = {NULL};

const hs_command hs_report_command = {"report", "not built yet", .example = "", .commands = none};
