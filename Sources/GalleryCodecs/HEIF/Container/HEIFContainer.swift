import GalleryColor

/// The items of a HEIC or AVIF file, by ISO 23008-12: coded pictures, grids, embedded previews and metadata.
struct HEIFContainer {
    struct Item {
        var type: String = ""
        /// Where its data is in the file. Nil if it is kept in some way that only a library follows.
        var extents: [Range<Int>]?
        /// Indices into `properties`, in the order in which they apply.
        fileprivate var associations: [(index: Int, isEssential: Bool)] = []
    }

    struct Reference {
        let type: String
        let typeOffset: Int
        let from: Int
        let to: [Int]
    }

    /// A 200-megapixel photo has under a thousand tiles. These bound the work that a small file can cause.
    private static let mostItems: Int = 1 << 14
    private static let mostExtents: Int = 1 << 16
    private static let mostTilesWithOwnAlpha: Int = 1024

    let source: ByteSource
    private let title: String
    private(set) var primary: Int = 0
    private(set) var items: [Int: Item] = [:]
    private(set) var references: [Reference] = []
    private var properties: [Box] = []

    /// Nil if the file has no items, as a bare image sequence does.
    init?(source: ByteSource, title: String) throws(ImageError) {
        self.source = source
        self.title = title
        guard var meta = try Self.findMeta(in: source, title: title) else { return nil }
        _ = meta.versionAndFlags()
        let boxes = meta.children
        func box(_ type: String) -> Box? { boxes.first { $0.type == type } }
        guard var primaryBox = box("pitm"), let info = box("iinf"), let locations = box("iloc") else {
            return nil
        }
        primary = primaryBox.number(primaryBox.versionAndFlags().version == 0 ? 2 : 4)
        try readTypes(info)
        try readLocations(locations, inlineData: box("idat")?.range)
        // Exif and XMP often come last, so a file may have all of its pixels and still be cut.
        let ends = items.values.flatMap { $0.extents ?? [] }.map(\.upperBound)
        guard ends.allSatisfy({ $0 <= source.size }) else { throw .cutShort(title) }
        if let list = box("iref") { readReferences(list) }
        for child in box("iprp")?.children ?? [] {
            if child.type == "ipco" { properties = child.children }
            if child.type == "ipma" { readAssociations(child) }
        }
    }

    func properties(of id: Int) -> [(box: Box, isEssential: Bool)] {
        (items[id]?.associations ?? []).filter { properties.indices.contains($0.index) }.map {
            (properties[$0.index], $0.isEssential)
        }
    }

    func property(_ type: String, of id: Int) -> Box? {
        properties(of: id).first { $0.box.type == type }?.box
    }

    func targets(of id: Int, by type: String) -> [Int] {
        references.filter { $0.from == id && $0.type == type }.flatMap(\.to)
    }

    func sources(pointingAt id: Int, by type: String) -> [Int] {
        references.filter { $0.type == type && $0.to.contains(id) }.map(\.from)
    }

    /// The size that an item claims, before any crop or turn.
    func size(of id: Int) -> (width: Int, height: Int)? {
        guard var box = property("ispe", of: id) else { return nil }
        _ = box.versionAndFlags()
        return (box.number(4), box.number(4))
    }

    /// Adds the peak brightness that an item or else its first tile states. Chromium ignores `mdcv` here.
    func addingPeak(of id: Int, to color: SourceColor) -> SourceColor {
        let places = [id] + targets(of: id, by: "dimg").prefix(1)
        guard var box = places.compactMap({ property("clli", of: $0) }).first else { return color }
        return color.withPeak(content: Double(box.number(2)))
    }

    /// The item that holds another's alpha, as opposed to its depth, its gain map or a matte.
    func alpha(of id: Int) -> Int? {
        let names = ["urn:mpeg:hevc:2015:auxid:1\0", "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha\0"]
        return sources(pointingAt: id, by: "auxl").prefix(64).first { auxiliary in
            property("auxC", of: auxiliary).map { box in
                names.contains { box.rest.dropFirst(4).starts(with: $0.utf8) }
            } ?? false
        }
    }

    /// The tiles' own alpha items. Each takes a search, so only the first tiles are checked.
    func alphas(ofTiles tiles: [Int]) -> [Int] { tiles.prefix(Self.mostTilesWithOwnAlpha).compactMap(alpha) }

    /// How many bytes an item has. Throws if they are not in this file.
    func dataSize(of id: Int) throws(ImageError) -> Int {
        guard let extents = items[id]?.extents else { throw .damaged(title, "a picture has no data") }
        let size = extents.reduce(0) { $0 + $1.count }
        guard size <= source.size else { throw .damaged(title, "a picture is longer than the file") }
        return size
    }

    func data(of id: Int) throws(ImageError) -> [UInt8] {
        _ = try dataSize(of: id)
        return (items[id]?.extents ?? []).reduce(into: []) { $0 += source.bytes(in: $1) }
    }

    /// Whether the file holds all of its last box.
    var isWhole: Bool { Box.topLevel(in: source).last?.body.upperBound == source.size }

    private static func findMeta(in source: ByteSource, title: String) throws(ImageError) -> Box? {
        guard let (type, body) = Box.topLevel(in: source).first(where: { $0.type == "meta" }) else {
            return nil
        }
        guard body.upperBound <= source.size else { throw .cutShort(title) }
        guard body.count <= ImageLimits.metadataBytes else { throw ImageLimits.metadataError }
        return Box(type: type, body: source.bytes(in: body), at: body.lowerBound)
    }

    private mutating func readTypes(_ list: Box) throws(ImageError) {
        var list = list
        _ = list.number(list.versionAndFlags().version == 0 ? 2 : 4)
        for var entry in list.children where entry.type == "infe" {
            let version = entry.versionAndFlags().version
            guard version >= 2 else { continue }
            let id = entry.number(version == 2 ? 2 : 4)
            _ = entry.number(2)  // The protection index.
            // Libraries differ in which duplicate they follow, and the unchecked one could be any size.
            guard items[id] == nil else { throw .damaged(title, "it lists an item twice") }
            items[id] = Item(type: entry.name())
        }
        guard items.count <= Self.mostItems else {
            throw ImageError(.tooLarge, "it has more items than the limit of \(Self.mostItems)")
        }
    }

    private mutating func readLocations(_ list: Box, inlineData: Range<Int>?) throws(ImageError) {
        var list = list
        let version = list.versionAndFlags().version
        let sizes = list.number(2)
        let offsetSize = sizes >> 12
        let lengthSize = (sizes >> 8) & 15
        let baseSize = (sizes >> 4) & 15
        let indexSize = version > 0 ? sizes & 15 : 0
        let idSize = version < 2 ? 2 : 4
        var extentsLeft = Self.mostExtents
        var located: Set<Int> = []
        for _ in 0..<min(list.number(idSize), Self.mostItems) {
            let id = list.number(idSize)
            let method = version > 0 ? list.number(2) & 15 : 0
            let isInThisFile = list.number(2) == 0
            let base = list.number(baseSize)
            let count = list.number(2)
            extentsLeft -= count
            guard extentsLeft >= 0, !list.isOverrun else {
                throw .damaged(title, "its list of locations is malformed")
            }
            // Offsets count from the start of the file, or of the box of inline data.
            let space = method == 0 ? 0..<source.size : (method == 1 ? inlineData : nil)
            let extents: [Range<Int>] = (0..<count).map { _ in
                _ = list.number(indexSize)
                let start = (space?.lowerBound ?? 0) + base + list.number(offsetSize)
                let length = list.number(lengthSize)
                return start..<(length > 0 ? start + length : max(space?.upperBound ?? 0, start))
            }
            guard located.insert(id).inserted else { throw .damaged(title, "it lists an item twice") }
            if space != nil, isInThisFile { items[id]?.extents = extents }
        }
    }

    private mutating func readReferences(_ list: Box) {
        var list = list
        let idSize = list.versionAndFlags().version == 0 ? 2 : 4
        for var entry in list.children.prefix(Self.mostItems) {
            let from = entry.number(idSize)
            let count = min(entry.number(2), entry.rest.count / idSize)
            let targets = (0..<count).map { _ in entry.number(idSize) }
            references.append(
                Reference(type: entry.type, typeOffset: entry.typeOffset, from: from, to: targets))
        }
    }

    private mutating func readAssociations(_ list: Box) {
        var list = list
        let (version, flags) = list.versionAndFlags()
        let size = flags & 1 == 1 ? 2 : 1
        let essentialBit = 1 << (8 * size - 1)
        for _ in 0..<min(list.number(4), Self.mostItems) where !list.isOverrun {
            let id = list.number(version == 0 ? 2 : 4)
            let entries = (0..<list.number(1)).map { _ in list.number(size) }
            // Properties count from 1.
            items[id]?.associations += entries.map { ($0 % essentialBit - 1, $0 >= essentialBit) }
        }
    }
}
