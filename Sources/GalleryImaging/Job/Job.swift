import GalleryCodecs
import GalleryColor
import GallerySystem

/// Serves one request from one open image. Every entry point of every language ends here.
struct Job {
    private let request: Request
    private let source: ByteSource
    private let path: ImagePath
    private let cache: ResultCache?
    /// Kept apart from the result, so that it tells of a failure too.
    private(set) var route = Route()

    init(request: Request, source: ByteSource, path: ImagePath, cache: ResultCache?) {
        self.request = request
        self.source = source
        self.path = path
        self.cache = cache
    }

    mutating func run() throws(ImageError) -> Analysis {
        let slot = request.isMeasured ? cache?.slot(for: request, source: source, path: path) : nil
        let known = slot?.record
        if known != nil { route.add(.cache) }
        var analysis = Analysis(record: known ?? ImageRecord(path: path, color: nil))
        let options = request.thumbnails.flatMap { $0.sizes.isEmpty ? nil : $0 }
        if request.pixels == nil,
            request.readsNotes || request.includesMetadata || options?.keepsCredits == true
        {
            analysis.notes = PictureNotes(source: source, path: path)
        }
        let measures = request.isMeasured && known == nil
        guard measures || options != nil || request.includesMetadata else { return analysis }

        let (format, decoder) = try open()
        let reader = PictureReader(decoder: decoder, cancellation: source.cancellation)
        defer { route.append(reader.route) }
        // A drawing is drawn again for its thumbnails, so that its colors do not depend on their sizes.
        let drawing: (any ImageDecoder)? =
            if let options { try decoder.drawn(longerSide: options.longestSide) } else { nil }
        let copier = drawing.map { PictureReader(decoder: $0, cancellation: source.cancellation) } ?? reader
        if let options {
            copier.thumbnails = try ThumbnailGauge(
                header: (drawing ?? decoder).header, options: options, credits: analysis.notes.credits,
                cancellation: source.cancellation)
        }
        let gauge = copier.thumbnails
        if measures {
            analysis.record = try measure(decoder, format: format, with: reader)
            // A record that a failed read has changed must not outlive that.
            if source.isSound { slot?.store(analysis.record) }
        }
        if copier.thumbnails != nil { try copier.read([]) }
        analysis.record.thumbnails = gauge?.thumbnails ?? []
        analysis.placeholder = gauge?.placeholder
        if request.includesMetadata {
            analysis.notes.describe(&analysis.record)
            analysis.record.metadata.isAnimated = decoder.animation != nil
        }
        return analysis
    }

    /// Pixels have no format.
    private func open() throws(ImageError) -> (format: ImageFormat?, decoder: any ImageDecoder) {
        let limits = ImageLimits(pixels: request.maxPixels)
        if let pixels = request.pixels { return (nil, try pixels.decoder(for: source, limits: limits)) }
        let (format, decoder) = try ImageFormat.open(source, limits: limits, accepting: request.formats)
        return (format, decoder)
    }

    private mutating func measure(
        _ decoder: any ImageDecoder, format: ImageFormat?, with whole: PictureReader
    )
        throws(ImageError) -> ImageRecord
    {
        var request = request
        var reader = whole
        let preview = Plan.allowsEmbeddedPreview(request) ? decoder.embeddedPreview() : nil
        if let preview {
            route.add(.embeddedPreview)
            request.isExact = true
            reader = PictureReader(decoder: preview, cancellation: source.cancellation)
        }
        let plan = Plan(request, header: (preview ?? decoder).header)
        try reader.read(plan.gauges)

        var record = ImageRecord(path: path, measurement: plan.measurement)
        var warnings = reader.warnings
        if reader.extent == .cut || decoder.animation == .cut {
            // The missing part of a file that showed nothing may well be visible.
            guard record.color != nil else { throw .cutShort(format?.title ?? "image") }
            record.status = .partial
            let measured =
                reader.extent == .cut ? "the part that is there" : "its first frame, which is whole"
            warnings.insert(
                ImageWarning(.cutShort, "the file is cut short, so this is the color of \(measured)"), at: 0)
        }
        record.format = format?.id
        (record.width, record.height) = decoder.header.statedSize ?? decoder.header.uprightSize
        record.isFromThumbnail = preview != nil || decoder.header.isPreview
        record.warnings = warnings
        return record
    }
}
