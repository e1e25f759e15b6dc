#include "engine/table.h"

const hs_runtime hs_mono_runtime = {"mono"};
const hs_reader hs_aprof_reader, hs_mono_text_reader, hs_coreclr_reader;
