/* The commands. Each is defined in the file of its name. */
#ifndef HS_CLI_COMMANDS_H
#define HS_CLI_COMMANDS_H

#include "engine/command_line.h"

extern const hs_command hs_update_command, hs_export_command, hs_log_command, hs_init_command;
extern const hs_command hs_embed_command;
extern const hs_command hs_show_command, hs_convert_command, hs_diff_command, hs_size_command;
extern const hs_command hs_check_command, hs_summary_command, hs_tally_command;
extern const hs_command hs_explain_command, hs_report_command;
extern const hs_command hs_sync_command, hs_prune_command;
extern const hs_command hs_capture_command, hs_mlpd_command, hs_perf_command, hs_dartino_command;
extern const hs_command hs_completion_command, hs_manpage_command;

/* The program itself, with all of them below it. */
extern const hs_command hs_program;

#endif
