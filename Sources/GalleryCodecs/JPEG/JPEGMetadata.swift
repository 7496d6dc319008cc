import GalleryColor

/// Collects a JPEG's orientation and color space. An ICC profile comes in numbered pieces.
struct JPEGMetadata {
    private static let profileSignature: String = "ICC_PROFILE\0"

    private let source: ByteSource
    private var orientation: Orientation?
    private var isAdobeRGB: Bool = false
    private var pieces: [Int: Range<Int>] = [:]
    private var pieceCount: Int = 0

    init(source: ByteSource) { self.source = source }

    mutating func add(_ segment: JPEGSegments.Segment) throws(ImageError) {
        let head = source.bytes(in: segment.body.prefix(14))
        if head.has("Exif\0"), orientation == nil {
            let exif = TIFFDirectory(source: source, range: segment.body)
            orientation = exif.orientation
            isAdobeRGB = isAdobeRGB || exif.directory(at: .exifDirectory)?.saysAdobeRGB == true
        } else if head.has(Self.profileSignature), head.count == 14 {
            pieces[Int(head[12])] = pieces[Int(head[12])] ?? segment.body.dropFirst(14)
            pieceCount = max(pieceCount, Int(head[13]))
            guard pieces.values.reduce(0, { $0 + $1.count }) <= ImageLimits.profileBytes else {
                throw ImageLimits.profileError
            }
        }
    }

    func describe(_ header: inout ImageHeader, channels: Int) {
        header.orientation = orientation ?? .upright
        if isAdobeRGB, channels == 3 { header.color = .adobeRGB }
        guard !pieces.isEmpty else { return }
        if pieces.count < pieceCount {
            header.warnings.append(.ignoredProfile(because: "part of it is missing"))
        } else {
            header.color = .profile(pieces.sorted { $0.key < $1.key }.flatMap { source.bytes(in: $0.value) })
        }
    }
}
