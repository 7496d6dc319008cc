import GalleryColor

/// How the bytes of an image are laid out, where its caller has decoded it already.
package struct BarePixels: Sendable {
    private let size: SIMD2<Int>
    private let stride: Int
    private let layout: SampleLayout
    private let orientation: Orientation
    private let profile: [UInt8]

    package var byteCount: Int { stride * (size.y - 1) + size.x * layout.pixelBytes }

    /// The layout as text, for a fingerprint.
    package var key: String {
        "\(size.x) \(size.y) \(stride) \(layout.channels) \(layout.bits) \(layout.isCMYK) \(orientation.rawValue) \(profile)"
    }

    /// Nil if the numbers are invalid. Gray has 1 channel and RGB 3, and one more channel is alpha.
    package init?(
        size: SIMD2<Int>, stride: Int, channels: Int, bits: Int, isCMYK: Bool, orientation: Orientation,
        profile: [UInt8]
    ) {
        let model: SampleLayout.Model = isCMYK ? .cmyk : (channels < 3 ? .gray : .rgb)
        layout = SampleLayout(model: model, hasAlpha: !isCMYK && channels.isMultiple(of: 2), bits: bits)
        guard layout.channels == channels, bits == 8 || bits == 16, size.min() > 0,
            max(size.max(), stride) <= Int32.max,
            stride >= size.x * layout.pixelBytes
        else { return nil }
        self.size = size
        self.stride = stride
        self.orientation = orientation
        self.profile = profile
    }

    package func decoder(for source: ByteSource, limits: ImageLimits) throws(ImageError) -> any ImageDecoder {
        try limits.check(width: size.x, height: size.y)
        guard profile.count <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
        let header = ImageHeader(
            width: size.x, height: size.y, orientation: orientation,
            color: profile.isEmpty ? .srgb : .profile(profile))
        return Rows(header: header, source: source, stride: stride, layout: layout)
    }

    private struct Rows: ImageDecoder {
        let header: ImageHeader
        let source: ByteSource
        let stride: Int
        let layout: SampleLayout

        func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
            try sink.reserveMemory(bytes: 0)
            // A copy of each row is aligned, whatever the caller's memory is.
            let row = Scratch<UInt16>(capacity: header.width * layout.channels)
            defer { withExtendedLifetime(row) {} }
            for y in 0..<header.height {
                _ = source.read(at: y * stride, count: header.width * layout.pixelBytes, into: row.start)
                try sink.add(
                    SampleRun(start: row.start, count: header.width, layout: layout), at: RunPlacement(y: y))
            }
            return .whole
        }
    }
}
