#include "engine/table.h"

const hs_runtime hs_art_runtime = {"art"};
const hs_reader hs_art_profile_reader, hs_art_archive_reader, hs_art_text_reader;
