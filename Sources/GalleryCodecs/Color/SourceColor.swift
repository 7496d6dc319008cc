import GalleryColor

/// What a file says about the color space of its samples.
package enum SourceColor: Hashable, Sendable {
    case srgb
    /// An ICC profile. Where a library turns gray pictures into RGB, even a gray profile `fitsRGB`.
    case profile([UInt8], fitsRGB: Bool = false)
    /// Code points of ITU-T H.273, as in cICP and nclx.
    case codes(primaries: Int, transfer: Int, isFullRange: Bool)
    case described(Primaries, TransferCurve)
}

extension ImageWarning {
    package static let highRange = ImageWarning(
        .highDynamicRange, "it is HDR, so its color depends on how a viewer maps it to the screen")

    package static func ignoredProfile(because cause: String) -> ImageWarning {
        ImageWarning(.profileIgnored, "its color profile was not applied, so the color may be off: \(cause)")
    }
}
