/* The files of page/, which cmake/report.cmake embeds. */
#ifndef HS_COMMANDS_REPORT_ASSETS_H
#define HS_COMMANDS_REPORT_ASSETS_H

#include "base/text.h"

extern const hs_text hs_report_markup, hs_report_style, hs_report_script;

#endif
