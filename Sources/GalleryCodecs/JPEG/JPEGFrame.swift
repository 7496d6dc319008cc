import GalleryColor

/// A JPEG's frame header: its size and components.
struct JPEGFrame {
    struct Component {
        let id: Int
        /// Blocks across and down in one minimum coded unit (MCU).
        let across: Int
        let down: Int
        let quantizationTable: Int
    }

    let marker: UInt8
    let width: Int
    let height: Int
    let components: [Component]

    var isProgressive: Bool { marker & 3 == 2 }

    /// Reads the segment, and refuses by name the kinds that libjpeg cannot decode.
    init(marker: UInt8, body: [UInt8]) throws(ImageError) {
        let precision = body.integer(at: 0)
        let count = body.integer(at: 5)
        guard body.count == 6 + 3 * count, count > 0 else {
            throw .damaged("JPEG", "its frame header is malformed")
        }
        self.marker = marker
        height = body.integer(at: 1, size: 2)
        width = body.integer(at: 3, size: 2)
        components = stride(from: 6, to: body.count, by: 3).map { (offset: Int) in
            let sampling = body.integer(at: offset + 1)
            return Component(
                id: body.integer(at: offset), across: sampling >> 4, down: sampling & 15,
                quantizationTable: body.integer(at: offset + 2))
        }
        let unread: String? =
            switch marker {
            case JPEGSegments.Marker.losslessFrame: "JPEG-LS"
            case _ where marker & 3 == 3: "lossless JPEG"
            case _ where marker & 4 != 0: "hierarchical JPEG"
            case _ where precision != 8: "\(precision)-bit JPEG"
            case _ where height == 0: "JPEG that gives its height in a DNL marker"
            default: nil
            }
        if let unread {
            throw ImageError(.unsupported, "\(unread) is not read; convert it to an ordinary JPEG")
        }
    }
}
