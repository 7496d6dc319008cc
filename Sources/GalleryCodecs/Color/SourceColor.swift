import GalleryColor

/// What a file says about the color space of its samples.
package enum SourceColor: Hashable, Sendable {
    case srgb
    /// An ICC profile. Where a library turns gray pictures into RGB, even a gray profile `fitsRGB`.
    case profile([UInt8], fitsRGB: Bool = false)
    /// Code points of ITU-T H.273, as in cICP and nclx.
    case codes(primaries: Int, transfer: Int, isFullRange: Bool)
    case described(Primaries, TransferCurve)
    /// Any of those, with the brightest light that the file says it has. That matters only in HDR.
    indirect case peaking(SourceColor, nits: Double)

    static let adobeRGB: SourceColor = .described(.adobeRGB, .power(563 / 256))

    /// Without its peak.
    package var space: SourceColor {
        if case .peaking(let space, _) = self { space } else { self }
    }

    package var peakNits: Double? {
        if case .peaking(_, let nits) = self { nits } else { nil }
    }

    /// As in Chromium, the peak of the content goes before that of the display that it was mastered on. Zero is unknown.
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
