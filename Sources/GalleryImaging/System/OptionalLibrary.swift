internal import CGalleryShims
import GalleryColor

/// A C library that loads on first use. Without it, only the work that needs it fails.
package enum OptionalLibrary: String, CaseIterable, Sendable {
    /// Applies ICC profiles.
    case littleCMS = "Little CMS"
    /// Reads WebP.
    case webP = "libwebp"
    /// Reads HEIC.
    case heif = "libheif"
    /// Reads AVIF.
    case avif = "libavif"
    /// Reads GIF.
    case gif = "giflib"
    /// Reads TIFF.
    case tiff = "libtiff"
    /// Inflates PNG faster than zlib does, with the same result.
    case isal = "ISA-L"
    /// Keeps a ``ResultCache``.
    case sqlite = "SQLite"

    private static let outcomes = Monitor<[OptionalLibrary: gb_availability]>([:])

    /// Whether the library can be used. Asking loads it.
    package var isAvailable: Bool { availability == GB_LOADED }

    /// Why the library cannot be used, with what to install on Debian or Ubuntu. Nil if it is available.
    package var problem: ImageError? {
        switch availability {
        case GB_LOADED:
            nil
        case GB_NO_DESCRIPTORS:
            ImageError(.outOfResources, "\(rawValue) cannot be loaded: too many open files")
        case GB_NO_ROOM:
            ImageError(.outOfResources, "\(rawValue) cannot be loaded: there is not enough memory")
        case GB_NOT_BUILT:
            ImageError(
                .missingLibrary,
                "this build was made without \(rawValue); install \(entry.headers) and rebuild from clean")
        default:
            ImageError(
                .missingLibrary,
                "\(rawValue) is not installed; install \(entry.runtime) (or \(entry.headers))")
        }
    }

    /// Throws unless the library is available. `work` completes the words "cannot …".
    func require(for work: String) throws(ImageError) {
        if let problem { throw ImageError(problem.code, "cannot \(work): \(problem.message)") }
    }

    private var availability: gb_availability {
        Self.outcomes.update { outcomes in
            let outcome = outcomes[self] ?? entry.load()
            // A shortage may pass, so it is not remembered.
            if outcome != GB_NO_DESCRIPTORS, outcome != GB_NO_ROOM { outcomes[self] = outcome }
            return outcome
        }
    }

    private var entry: (load: () -> gb_availability, runtime: String, headers: String) {
        switch self {
        case .littleCMS: (gb_icc_load, "liblcms2-2", "liblcms2-dev")
        case .webP: (gb_webp_load, "libwebp7", "libwebp-dev")
        case .heif: (gb_heif_load, "libheif1", "libheif-dev")
        case .avif: (gb_avif_load, "libavif\(gb_avif_file_version())", "libavif-dev")
        case .gif: (gb_gif_load, "libgif7", "libgif-dev")
        case .tiff: (gb_tiff_load, "libtiff6", "libtiff-dev")
        case .isal: (gb_isal_load, "libisal2", "libisal-dev")
        case .sqlite: (gb_sqlite_load, "libsqlite3-0", "libsqlite3-dev")
        }
    }
}
