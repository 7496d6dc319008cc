// Optional libraries, which load on first use because linking them all would slow every start.
#pragma once

typedef enum {
    GB_LOADED,
    GB_NOT_INSTALLED,
    GB_NOT_BUILT,       // The library's header was absent when this shim was compiled.
    GB_TOO_OLD,         // It is there, but lacks a function or a decoder that the shim needs.
    GB_NO_DESCRIPTORS,  // It may be there, but the process cannot open another file.
    GB_NO_ROOM,         // It is there, but does not fit in the memory that is left.
} gb_availability;

// Why this thread's last attempt to load a library failed, in the loader's words. It may be empty.
const char *gb_library_failure(void);

// Call each from one thread at a time, and not again after GB_LOADED. Use its shim only after that.
gb_availability gb_avcodec_load(void);
gb_availability gb_dav1d_load(void);
gb_availability gb_de265_load(void);
gb_availability gb_jxl_load(void);
gb_availability gb_avif_load(void);
gb_availability gb_avif_encoder_load(void);
gb_availability gb_gif_load(void);
gb_availability gb_heif_load(void);
gb_availability gb_icc_load(void);
gb_availability gb_isal_load(void);
gb_availability gb_jp2_load(void);
gb_availability gb_raw_load(void);
gb_availability gb_sqlite_load(void);
gb_availability gb_tiff_load(void);
gb_availability gb_webp_load(void);
gb_availability gb_webp_encoder_load(void);
gb_availability gb_xml_load(void);
