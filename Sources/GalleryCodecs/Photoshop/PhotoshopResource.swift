/// One of the numbered blocks in which Photoshop keeps all but pixels, in its own files and in JPEG and TIFF.
struct PhotoshopResource {
    enum Kind: Int {
        case iptc = 1028
        case profile = 1039
        case transparentIndex = 1047
        case version = 1057
        case exif = 1058
        case xmp = 1060
        case iptcDigest = 1061
    }

    /// Nil for a kind that is not read.
    let kind: Kind?
    let body: Range<Int>

    /// Lists the resources. Each is a signature, a number, a length-prefixed name, a size and the body. The
    /// name and the body are padded to even lengths.
    static func all(in range: Range<Int>, of source: ByteSource) -> some Sequence<PhotoshopResource> {
        sequence(state: range.lowerBound) { position in
            let head = source.bytes(at: position, count: 7)
            guard position < range.upperBound, head.count == 7, head[0] != 0 else { return nil }
            let sizeField = position + 6 + (Int(head[6]) + 2) / 2 * 2
            let size = source.bytes(at: sizeField, count: 4).integer(at: 0, size: 4)
            let body = sizeField + 4..<sizeField + 4 + size
            position = body.upperBound + size % 2
            return PhotoshopResource(kind: Kind(rawValue: head.integer(at: 4, size: 2)), body: body)
        }
    }
}
