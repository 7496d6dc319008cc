// The module's umbrella. Listing the headers makes the build notice a new one.
#pragma once

#include "gb_adler.h"
#include "gb_band.h"
#include "gb_block.h"
#include "gb_codec.h"
#include "gb_encode.h"
#include "gb_huffman.h"
#include "gb_icc.h"
#include "gb_inflate.h"
#include "gb_library.h"
#include "gb_planes.h"
#include "gb_source.h"
#include "gb_sqlite.h"
#include "gb_system.h"
#include "gb_unfilter.h"
#include "gb_walker.h"
#include "gb_ycbcr.h"
