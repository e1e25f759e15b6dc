#include "engine/table.h"

const hs_runtime hs_dartino_runtime = {"dartino"};
const hs_reader hs_ticks_reader, hs_dartino_text_reader;
