internal import CGalleryShims
import GalleryColor

/// One image's pass through a codec shim.
///
/// Invariant: `decoder` and its state are valid, and the source is alive, until the codec is closed.
final class CodecSession {
    private let codec: gb_codec
    private let title: String
    private let source: ByteSource
    private let decoder = UnsafeMutablePointer<gb_decoder>.allocate(capacity: 1)

    private let pieces: Scratch<gb_piece>
    private let newBytes: Scratch<UInt8>
    private var isOpen: Bool = true

    /// Opens a splice of the source, or all of it. `title` names the format in messages.
    init(
        _ codec: gb_codec, title: String, source: ByteSource, splice: Splice? = nil,
        settings: gb_settings = gb_settings()
    ) throws(ImageError) {
        let splice = splice ?? Splice(0..<source.size)
        self.codec = codec
        self.title = title
        self.source = source
        pieces = Scratch(copying: splice.pieces)
        newBytes = Scratch(copying: splice.newBytes)
        decoder.initialize(to: gb_decoder())
        decoder.pointee.source = source.raw
        decoder.pointee.splice = gb_splice(
            pieces: pieces.start, count: pieces.capacity, new_bytes: newBytes.start)
        decoder.pointee.end = Int64(splice.size)
        decoder.pointee.settings = settings
        decoder.pointee.state = .allocate(byteCount: codec.state_size, alignment: 64)
        decoder.pointee.state.initializeMemory(as: UInt8.self, repeating: 0, count: codec.state_size)
        guard codec.open(decoder) else { throw failure }
    }

    deinit {
        close()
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

    /// Delivers every row, and closes the session. Any canvas outside `frame` is transparent.
    func deliverRows(to sink: any PixelSink, covering frame: PixelArea? = nil) throws(ImageError) -> Extent {
        precondition(isOpen)
        try sink.reserveMemory(bytes: Int(clamping: picture.working_bytes))
        defer { close() }
        if let frame { try sink.addClear(around: frame) }
        let origin = (x: frame?.x.lowerBound ?? 0, y: frame?.y.lowerBound ?? 0)
        var row = gb_row()
        var hasRows = false
        while codec.next_row(decoder, &row) {
            // Some formats name their color space only inside the compressed data.
            if !hasRows, let color { sink.color = color.withPeak(content: sink.color.peakNits) }
            guard row.size >= Int(row.count) * layout.pixelBytes else {
                throw .damaged(title, "a row is shorter than its header says")
            }
            let placement = RunPlacement(
                x: origin.x + Int(row.x), y: origin.y + Int(row.y), step: Int(row.step))
            try sink.add(SampleRun(start: row.pixels, count: Int(row.count), layout: layout), at: placement)
            hasRows = true
        }
        if decoder.pointee.has_stray_bytes {
            sink.warn(
                ImageWarning(.strayBytes, "it has stray bytes after its picture data, which may mean damage"))
        }
        if decoder.pointee.has_bad_checksum {
            sink.warn(
                ImageWarning(
                    .badChecksum,
                    "the checksum of its picture data is wrong or missing, which browsers pass over"))
        }
        if decoder.pointee.outcome == GB_CUT, hasRows { return .cut }
        guard decoder.pointee.outcome == GB_FINE else { throw failure }
        return .whole
    }

    /// Calls a codec function other than `open`, `next_row` and `close`, and throws if it returns false.
    func call(_ function: (UnsafeMutablePointer<gb_decoder>) -> Bool) throws(ImageError) {
        guard function(decoder) else { throw failure }
    }

    /// Frees the library's memory. That must happen before its reservation returns to the memory budget.
    private func close() {
        if isOpen { codec.close(decoder) }
        isOpen = false
        decoder.pointee.picture.profile_size = 0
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
        case GB_UNSUPPORTED: .unsupported(title, message)
        case GB_TOO_LARGE: ImageError(.tooLarge, message)
        case GB_NO_MEMORY: ImageError(.outOfResources, message)
        case GB_NO_PLUGIN: ImageError(.missingLibrary, message)
        default: .damaged(title, message)
        }
    }
}

extension ImageError {
    package static func cutShort(_ title: String) -> ImageError {
        ImageError(.truncated, "the \(title) file is cut short")
    }

    static func unsupported(_ title: String, _ cause: String) -> ImageError {
        ImageError(.unsupported, "this kind of \(title) is not read: \(cause)")
    }

    static func damaged(_ title: String, _ cause: String) -> ImageError {
        ImageError(.corrupt, "the \(title) data is damaged: \(cause)")
    }
}
