import GalleryColor

/// Where things are in a JPEG file, and what its metadata says.
struct JPEGStructure {
    private typealias Marker = JPEGSegments.Marker

    /// More segments than this are legal, but such a file is left to libjpeg, and no list is kept.
    private static let mostCodingSegments: Int = 4096
    /// An interrupted download leaves its unwritten part as zeros, which decode without complaint.
    private static let zeroFillLength: Int = 64

    /// Markers that may lead to one more scan. After the last, others start a trailer, such as a panorama's.
    private static let scanMarkers: [UInt8] = [Marker.scan, Marker.huffmanTables, Marker.restartInterval]

    let frame: JPEGFrame
    private(set) var header: ImageHeader
    /// The tables, scan headers and color hints, in order. In a file with one scan, they stop at that scan.
    private(set) var coding: [JPEGSegments.Segment] = []
    /// The offset of the end marker, or of a trailer in its place. Only looked for with several scans.
    private(set) var endMarker: Int?
    /// Where the data ends, short of any zero fill and of anything that a cut has made useless.
    private(set) var end: Int

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        var segments = JPEGSegments(source: source)
        var metadata = JPEGMetadata(source: source)
        var frame: JPEGFrame?
        var scans = 0
        var coverage = JPEGScanCoverage()
        var trailer: Int?
        while let segment = segments.next() {
            if coverage.isComplete, !Self.scanMarkers.contains(segment.marker) {
                trailer = segment.start
                break
            }
            if Marker.isFrame(segment.marker), frame == nil {
                let found = try JPEGFrame(marker: segment.marker, body: source.bytes(in: segment.body))
                try limits.check(width: found.width, height: found.height)
                frame = found
            } else if segment.marker == Marker.exif || segment.marker == Marker.profile {
                if scans == 0 { try metadata.add(segment) }
            } else if coding.count < Self.mostCodingSegments {
                coding.append(segment)
            }
            guard segment.marker == Marker.scan else { continue }
            guard let frame else { throw .damaged("JPEG", "a scan comes before the frame header") }
            scans += 1
            guard scans <= ImageLimits.jpegScans else {
                throw ImageError(.tooLarge, "it has more scans than the limit of \(ImageLimits.jpegScans)")
            }
            coverage.add(scan: source.bytes(in: segment.body), of: frame)
            if !frame.isProgressive, coverage.isComplete, scans == 1 { break }
        }
        guard let frame, scans > 0 else {
            throw segments.endMarker == nil ? .cutShort("JPEG") : .damaged("JPEG", "it holds no picture")
        }
        if coding.count == Self.mostCodingSegments { coding = [] }
        self.frame = frame
        header = ImageHeader(width: frame.width, height: frame.height)
        let sampling = frame.components.reduce(SIMD2.one) { pointwiseMax($0, SIMD2($1.across, $1.down)) }
        header.mcuSize = Patch.blockSize &* sampling
        header.planeFormat = PlaneFormat(hasChroma: frame.components.count > 1)
        metadata.describe(&header, channels: frame.components.count)
        endMarker = trailer ?? segments.endMarker
        end = trailer ?? segments.cutSegment ?? Self.endBeforeZeroFill(of: source)
        // Arithmetic decoding invents detail past the data's end, so a cut AC or refinement scan is dropped.
        if frame.marker == Marker.arithmeticProgressiveFrame, endMarker == nil, let last = coding.last,
            last.marker == Marker.scan
        {
            let fields = source.bytes(in: last.body.suffix(3))
            if fields.integer(at: 0) > 0 || fields.integer(at: 2) >> 4 > 0 { end = min(end, last.start) }
        }
    }

    private static func endBeforeZeroFill(of source: ByteSource) -> Int {
        var end = source.size
        var step = zeroFillLength
        while end > 0 {
            let start = max(end - step, 0)
            if let last = source.bytes(in: start..<end).lastIndex(where: { $0 != 0 }) {
                return end == source.size ? end : start + last + 1
            }
            end = start
            step = 1 << 16
        }
        return source.size
    }
}
