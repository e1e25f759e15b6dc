/* CoreCLR as a runtime: assemblies are the app, and traces, .mibc files and lists are its profiles.
 */
#ifndef HS_RUNTIMES_CORECLR_CORECLR_H
#define HS_RUNTIMES_CORECLR_CORECLR_H

#include "runtimes/dotnet.h"

extern const hs_runtime hs_coreclr_runtime;
extern const hs_reader hs_nettrace_reader, hs_mibc_reader, hs_coreclr_list_reader;

#endif
