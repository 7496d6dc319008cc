import GalleryColor

/// An ordinary HEIF picture: one coded item or a grid of them, with a crop, an orientation and a color space.
struct HEIFPicture {
    /// ITU-T H.273's code points, from an `nclx` property or from the stream.
    struct Codes: Equatable {
        var primaries: Int = 2
        var transfer: Int = 2
        var matrix: Int = 2
        var isFullRange: Bool = false
    }

    /// How many pixels the grid of tiles may reach past the picture, in each direction.
    private static let largestSpareTile: Int = 2048
    private static let understood: Set<String> = [
        "hvcC", "av1C", "ispe", "colr", "pixi", "irot", "imir", "clap", "auxC", "pasp", "clli", "mdcv",
    ]

    let id: Int
    /// The coded items, row by row.
    let tiles: [Int]
    let columns: Int
    let tileSize: (width: Int, height: Int)
    /// The part of the grid that is shown.
    private(set) var crop: PixelArea
    private(set) var orientation: Orientation = .upright
    private(set) var profile: [UInt8]?
    private(set) var codes: Codes?

    /// Nil for anything but a picture of items of `codec`, with properties that are all understood.
    init?(item id: Int, in container: HEIFContainer, codec: String, title: String) throws(ImageError) {
        self.id = id
        guard let item = container.items[id], item.extents != nil, var size = container.size(of: id) else {
            return nil
        }
        var columns = 1
        if item.type == "grid" {
            guard try container.dataSize(of: id) <= 64 else { return nil }
            var grid = Box(type: "grid", body: try container.data(of: id), at: 0)
            let fieldSize = grid.number(2) & 1 == 1 ? 4 : 2
            let rows = grid.number(1) + 1
            columns = grid.number(1) + 1
            size = (grid.number(fieldSize), grid.number(fieldSize))
            tiles = container.targets(of: id, by: "dimg")
            guard tiles.count == rows * columns else { throw .damaged(title, "its grid lacks some tiles") }
        } else {
            tiles = [id]
        }
        self.columns = columns
        guard tiles.allSatisfy({ container.items[$0]?.type == codec && container.items[$0]?.extents != nil }),
            let tileSize = container.size(of: tiles[0])
        else { return nil }
        self.tileSize = tileSize
        crop = PixelArea(x: 0..<size.width, y: 0..<size.height)
        try checkLayout(in: container, title: title)

        let transforms: Set<String> = ["irot", "imir", "clap"]
        for tile in Set(tiles) where tile != id {
            if container.properties(of: tile).contains(where: { transforms.contains($0.box.type) }) {
                return nil
            }
        }
        for (box, isEssential) in container.properties(of: id) {
            guard Self.understood.contains(box.type) || !isEssential else { return nil }
            apply(box)
        }
        // Color may be stated on the tiles instead of the grid.
        for (box, _) in container.properties(of: tiles[0]) where box.type == "colr" { apply(box) }
    }

    /// All the pixels that its tiles hold.
    var gridSize: (width: Int, height: Int) {
        (columns * tileSize.width, tiles.count / columns * tileSize.height)
    }

    /// Where a tile lies in the cropped picture, which it may overhang.
    func area(ofTile index: Int) -> PixelArea {
        let left = index % columns * tileSize.width - crop.x.lowerBound
        let top = index / columns * tileSize.height - crop.y.lowerBound
        return PixelArea(x: left..<left + tileSize.width, y: top..<top + tileSize.height)
    }

    /// The limit on pixels must bound the tiles as well as the picture.
    private func checkLayout(in container: HEIFContainer, title: String) throws(ImageError) {
        for tile in tiles {
            _ = try container.dataSize(of: tile)
            guard let size = container.size(of: tile), size == tileSize else {
                throw .damaged(title, "its tiles differ in size")
            }
        }
        guard crop.x.count > 0, crop.y.count > 0, gridSize.width >= crop.x.count,
            gridSize.height >= crop.y.count
        else {
            throw .damaged(title, "its tiles do not cover its picture")
        }
        let spare = Self.largestSpareTile
        guard gridSize.width <= crop.x.count + spare, gridSize.height <= crop.y.count + spare else {
            throw ImageError(.tooLarge, "its tiles are far larger than the picture")
        }
    }

    private mutating func apply(_ property: Box) {
        var box = property
        switch box.type {
        case "irot":
            for _ in 0..<box.number(1) & 3 { orientation = orientation.followed(by: .quarterTurnLeft) }
        case "imir":
            orientation = orientation.followed(by: box.number(1) & 1 == 1 ? .mirrored : .flipped)
        case "clap":
            applyAperture(box)
        case "colr":
            let kind = box.name()
            if kind == "prof" || kind == "rICC" { profile = profile ?? Array(box.rest) }
            guard kind == "nclx", codes == nil else { return }
            codes = Codes(
                primaries: box.number(2), transfer: box.number(2), matrix: box.number(2),
                isFullRange: box.number(1) >= 128)
        default:
            break
        }
    }

    /// Applies a clean aperture (crop): a size and a center offset, as fractions. Ignored if it does not fit.
    private mutating func applyAperture(_ property: Box) {
        var box = property
        let values = (0..<4).map { _ in
            Double(Int32(truncatingIfNeeded: box.number(4))) / Double(box.number(4))
        }
        guard values.allSatisfy(\.isFinite) else { return }
        func span(length: Double, offset: Double, in whole: Int) -> Range<Int>? {
            let count = Int(length.rounded())
            let start = Int((Double(whole - count) / 2 + offset).rounded(.down))
            return count > 0 && start >= 0 && start + count <= whole ? start..<start + count : nil
        }
        // The aperture refers to the picture with the rotations and flips so far applied.
        let size = orientation.size(width: crop.x.count, height: crop.y.count)
        guard let x = span(length: values[0], offset: values[2], in: size.width),
            let y = span(length: values[1], offset: values[3], in: size.height)
        else { return }
        let stored = orientation.stored(PixelArea(x: x, y: y), width: crop.x.count, height: crop.y.count)
        crop = stored.moved(x: crop.x.lowerBound, y: crop.y.lowerBound)
    }
}
