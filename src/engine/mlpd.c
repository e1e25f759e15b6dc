#include "engine/table.h"

const hs_reader hs_mlpd_reader;
