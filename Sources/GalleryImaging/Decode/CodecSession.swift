internal import CGalleryShims
import GalleryColor

/// One image's pass through a codec shim.
///
/// Invariant: `decoder` and its state are valid, and the source is alive, until `deinit` closes the codec.
final class CodecSession {
    private let codec: gb_codec
    private let title: String
    private let source: ByteSource
    private let decoder = UnsafeMutablePointer<gb_decoder>.allocate(capacity: 1)

    /// Opens `range` of the source, or all of it. `title` names the format in messages.
    init(
        _ codec: gb_codec, title: String, source: ByteSource, range: Range<Int>? = nil, shrink: Int = 1
    ) throws(ImageError) {
        (self.codec, self.title, self.source) = (codec, title, source)
        decoder.initialize(to: gb_decoder())
        decoder.pointee.source = source.raw
        decoder.pointee.start = Int64(range?.lowerBound ?? 0)
        decoder.pointee.end = Int64(range?.upperBound ?? source.size)
        decoder.pointee.shrink = Int32(shrink)
        decoder.pointee.state = .allocate(byteCount: codec.state_size, alignment: 64)
        decoder.pointee.state.initializeMemory(as: UInt8.self, repeating: 0, count: codec.state_size)
        guard codec.open(decoder) else { throw failure }
    }

    deinit {
        codec.close(decoder)
        decoder.pointee.state.deallocate()
        decoder.deallocate()
    }

    var picture: gb_picture { decoder.pointee.picture }

    /// The color space, if the codec has found one. A profile wins over code points.
    var color: SourceColor? {
        if picture.profile_size > 0 {
            let bytes = Array(UnsafeBufferPointer(start: picture.profile, count: picture.profile_size))
            return .profile(bytes, fitsRGB: picture.widens_gray)
        }
        guard picture.primaries != 0 || picture.transfer != 0 else { return nil }
        return .codes(primaries: Int(picture.primaries), transfer: Int(picture.transfer), isFullRange: true)
    }

    /// Pulls every row, and hands it on shifted by `origin`.
    func deliverRows(to pipeline: RowPipeline, origin: (x: Int, y: Int) = (0, 0)) throws(ImageError) -> Extent
    {
        let lease = MemoryBudget.shared.lease(bytes: Int(clamping: picture.working_bytes))
        defer { withExtendedLifetime(lease) {} }
        var row = gb_row()
        var hasRows = false
        while codec.next_row(decoder, &row) {
            // Some formats name their color space only inside the compressed data.
            if !hasRows, let color { pipeline.color = color }
            let placement = RunPlacement(
                x: origin.x + Int(row.x), y: origin.y + Int(row.y), step: Int(row.step))
            try pipeline.add(row.pixels, count: Int(row.count), layout: layout, at: placement)
            hasRows = true
        }
        if decoder.pointee.outcome == GB_CUT, hasRows { return .cut }
        guard decoder.pointee.outcome == GB_FINE else { throw failure }
        return .whole
    }

    private var layout: SampleLayout {
        let model: SampleLayout.Model =
            switch picture.model {
            case GB_GRAY: .gray
            case GB_RGB: .rgb
            case GB_CMYK: .cmyk
            default: .invertedCMYK
            }
        return SampleLayout(
            model: model, hasAlpha: picture.alpha != GB_OPAQUE,
            isPremultiplied: picture.alpha == GB_PREMULTIPLIED_ALPHA, bits: Int(picture.bits))
    }

    private var message: String {
        withUnsafeBytes(of: &decoder.pointee.message) {
            String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
        }.trimmed
    }

    private var failure: ImageError {
        switch decoder.pointee.outcome {
        case GB_CUT, GB_ENDS_EARLY: .cutShort(title)
        case GB_UNSUPPORTED: ImageError(.unsupported, "this kind of \(title) is not read: \(message)")
        case GB_TOO_LARGE: ImageError(.tooLarge, message)
        case GB_NO_PLUGIN: ImageError(.missingLibrary, message)
        default: .damaged(title, message)
        }
    }
}

extension ImageError {
    static func cutShort(_ title: String) -> ImageError {
        ImageError(.truncated, "the \(title) file is cut short")
    }

    static func damaged(_ title: String, _ cause: String) -> ImageError {
        ImageError(.corrupt, "the \(title) data is damaged: \(cause)")
    }
}
