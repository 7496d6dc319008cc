import GalleryColor

/// What a file says about the color space of its samples.
package enum SourceColor: Hashable, Sendable {
    case srgb
    /// An ICC profile. With `fitsRGB`, a gray one applies too, since the library turned gray into RGB.
    case profile([UInt8], fitsRGB: Bool = false)
    /// Code points of ITU-T H.273, as in cICP and nclx.
    case codes(primaries: Int, transfer: Int, isFullRange: Bool)
    case described(Primaries, TransferCurve)
    /// Another case, with the peak brightness that the file states. That matters only in HDR.
    indirect case peaking(SourceColor, nits: Double)

    static let adobeRGB: SourceColor = .described(.adobeRGB, .power(563 / 256))

    /// The color space without its peak brightness.
    package var space: SourceColor {
        if case .peaking(let space, _) = self { space } else { self }
    }

    package var peakNits: Double? {
        if case .peaking(_, let nits) = self { nits } else { nil }
    }

    /// Adds a peak in nits. As in Chromium, the content's wins over the mastering display's. Zero is unknown.
    func withPeak(content: Double?, display: Double? = nil) -> SourceColor {
        [content, display].compactMap { $0 }.first { $0 > 0 }.map { .peaking(self, nits: $0) } ?? self
    }
}

extension ImageWarning {
    package static let highRange = ImageWarning(
        .highDynamicRange, "it is HDR, so its color depends on how a viewer maps it to the screen")

    package static func ignoredProfile(because cause: String) -> ImageWarning {
        ImageWarning(.profileIgnored, "its color profile was not applied, so the color may be off: \(cause)")
    }
}
