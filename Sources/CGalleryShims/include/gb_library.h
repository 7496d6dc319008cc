// Optional libraries, which load on first use because linking them all would slow every start.
#pragma once

typedef enum {
    GB_LOADED,
    GB_NOT_INSTALLED,
    GB_NOT_BUILT,  // The library's header was absent when this shim was compiled.
} gb_availability;

// Call each at most once, and use its shim only after GB_LOADED.
gb_availability gb_avif_load(void);
gb_availability gb_gif_load(void);
gb_availability gb_heif_load(void);
gb_availability gb_icc_load(void);
gb_availability gb_isal_load(void);
gb_availability gb_sqlite_load(void);
gb_availability gb_tiff_load(void);
gb_availability gb_webp_load(void);
