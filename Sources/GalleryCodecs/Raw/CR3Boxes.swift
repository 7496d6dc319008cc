import GalleryColor

/// Checks a CR3's box sizes, which LibRaw 0.20 takes on trust. It loops for minutes on a box that reaches
/// past the file, and forever on one whose 64-bit size is zero.
enum CR3Boxes {
    /// The boxes that LibRaw looks into, and how many bytes come before their children.
    private static let containers: [String: Int] = [
        "moov": 0, "trak": 0, "mdia": 0, "minf": 0, "dinf": 0, "stbl": 0, "stsd": 8, "CRAW": 82, "CCTP": 12,
    ]
    /// A camera writes about ten for each of four tracks.
    private static let mostContainers: Int = 1000

    static func check(in source: ByteSource) throws(ImageError) {
        var pending = try boxes(in: 0..<source.size, of: source).filter { containers[$0.type] != nil }
        for _ in 0..<mostContainers {
            guard let (type, body) = pending.popLast() else { return }
            guard body.upperBound <= source.size else { throw .cutShort("camera raw") }
            let children = try boxes(
                in: body.dropFirst(containers[type] ?? StoredMetadata.uuidSize), of: source)
            // Of the boxes that a UUID names, only the one with Canon's tags holds others.
            pending += children.filter { child in
                containers[child.type] != nil
                    || (child.type == "uuid" && source.bytes(in: child.body.prefix(2)) == [0x85, 0xc0])
            }
        }
        throw .damaged("camera raw", "it has too many boxes")
    }

    private static func boxes(in range: Range<Int>, of source: ByteSource) throws(ImageError) -> [(
        type: String, body: Range<Int>
    )] {
        let headerSize = 8
        let boxes = Box.all(in: range, of: source)
        let end = boxes.last?.body.upperBound ?? range.lowerBound
        guard end + headerSize > range.upperBound else {
            throw .damaged("camera raw", "one of its boxes has an impossible size")
        }
        return boxes
    }
}
