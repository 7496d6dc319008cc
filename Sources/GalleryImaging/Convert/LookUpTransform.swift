internal import CGalleryShims
import GalleryCodecs
import GallerySystem

/// Converts through an ICC profile's look-up tables with Little CMS, which must already be loaded.
///
/// Invariant: the transform has no cache, so threads may share it.
final class LookUpTransform: PixelTransform, @unchecked Sendable {
    private let handle: UnsafeMutableRawPointer

    /// Nil if the profile is damaged, or does not fit the layout.
    init?(profile: ICCProfile, layout: SampleLayout) {
        let handle = gb_icc_transform_new(
            profile.bytes, UInt32(profile.bytes.count), Int32(layout.colorChannels), Int32(layout.bits),
            layout.hasAlpha, layout.model == .invertedCMYK)
        guard let handle else { return nil }
        self.handle = handle
    }

    deinit { gb_icc_transform_free(handle) }

    func convert(_ pixels: UnsafeRawPointer, count: Int, into output: UnsafeMutablePointer<UInt8>) {
        gb_icc_transform(handle, pixels, output, UInt32(count))
    }
}

extension OptionalLibrary {
    /// Applies the ICC profiles that have look-up tables, as those for CMYK do.
    package static let littleCMS = OptionalLibrary(
        "Little CMS", runtime: "liblcms2-2", headers: "liblcms2-dev"
    ) { gb_icc_load().rawValue }
}
