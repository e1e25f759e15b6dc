#include "engine/table.h"

const hs_reader hs_perf_reader;
