/// Writes HEIF containers from the specification, around pictures that an encoder has coded.
struct HEIFFixture {
    /// A compressed picture, extracted from a file that holds no other.
    struct Coded {
        var type = "hvc1"
        var configuration: [UInt8]
        var data: [UInt8]
        var size: (width: Int, height: Int)

        init(_ picture: Picture, options: String = "") throws {
            try self.init(
                file: picture.heic(options), configuration: "hvcC", width: picture.width,
                height: picture.height)
        }

        init(file: [UInt8], configuration name: String, width: Int, height: Int) {
            func box(_ type: String) -> [UInt8] {
                let start = file.indices.first { file[$0...].starts(with: ascii(type)) }! - 4
                return Array(file[start...].prefix(file[start..<start + 4].reduce(0) { $0 << 8 | Int($1) }))
            }
            type = name == "hvcC" ? "hvc1" : "av01"
            configuration = box(name)
            data = Array(box("mdat").dropFirst(8))
            size = (width, height)
        }
    }

    static func box(_ type: String, _ parts: [UInt8]...) -> [UInt8] {
        let body = parts.flatMap { $0 }
        return join(bigEndian(8 + body.count), ascii(type), body)
    }

    static func codes(primaries: Int = 1, transfer: Int = 13) -> [UInt8] {
        box("colr", ascii("nclx"), [primaries, transfer, 6].flatMap { bigEndian($0, 2) }, [0x80])
    }

    private var items: [(type: String, data: [UInt8], properties: [[UInt8]])] = []
    private var references: [UInt8] = []
    var primary = 1

    @discardableResult
    mutating func add(_ type: String, data: [UInt8], size: (width: Int, height: Int), _ properties: [[UInt8]])
        -> Int
    {
        let extent = Self.box("ispe", bigEndian(0), bigEndian(size.width), bigEndian(size.height))
        items.append((type, data, [extent] + properties))
        return items.count
    }

    @discardableResult
    mutating func add(_ coded: Coded, _ properties: [[UInt8]] = [codes()]) -> Int {
        add(coded.type, data: coded.data, size: coded.size, [coded.configuration] + properties)
    }

    /// Adds a grid of items, and makes it the primary picture.
    mutating func addGrid(
        _ tiles: [Int], columns: Int, width: Int, height: Int, _ properties: [[UInt8]] = [codes()]
    ) {
        let shape = [0, 0, tiles.count / columns - 1, columns - 1].map { UInt8($0) }
        primary = add(
            "grid", data: join(shape, bigEndian(width, 2), bigEndian(height, 2)), size: (width, height),
            properties)
        refer("dimg", from: primary, to: tiles)
    }

    mutating func refer(_ type: String, from: Int, to targets: [Int]) {
        references += Self.box(type, ([from, targets.count] + targets).flatMap { bigEndian($0, 2) })
    }

    var bytes: [UInt8] {
        let start = head(dataStart: 0).count + 8
        return head(dataStart: start) + Self.box("mdat", items.flatMap(\.data))
    }

    private func head(dataStart: Int) -> [UInt8] {
        var (infos, locations, associations, properties) = ([UInt8](), [UInt8](), [UInt8](), [[UInt8]]())
        var offset = dataStart
        for (id, item) in zip(1..., items) {
            infos += Self.box("infe", [2, 0, 0, 0], bigEndian(id, 2), [0, 0], ascii(item.type), [0])
            locations += join(bigEndian(id, 2), [0, 0, 0, 1], bigEndian(offset), bigEndian(item.data.count))
            offset += item.data.count
            associations += bigEndian(id, 2) + [UInt8(item.properties.count)]
            for property in item.properties {
                if !properties.contains(property) { properties.append(property) }
                let isEssential = ["av1C", "hvcC", "irot", "imir"].contains {
                    property[4...].starts(with: ascii($0))
                }
                associations.append(UInt8(properties.firstIndex(of: property)! + 1) | (isEssential ? 128 : 0))
            }
        }
        let version = bigEndian(0)
        let brand = ascii(items[0].type == "av01" ? "avif" : "heic")
        let meta = Self.box(
            "meta", version,
            Self.box("hdlr", version, version, ascii("pict"), Array(repeating: 0, count: 13)),
            Self.box("pitm", version, bigEndian(primary, 2)),
            Self.box("iloc", version, [0x44, 0], bigEndian(items.count, 2), locations),
            Self.box("iinf", version, bigEndian(items.count, 2), infos),
            references.isEmpty ? [] : Self.box("iref", version, references),
            Self.box(
                "iprp", Self.box("ipco", properties.flatMap { $0 }),
                Self.box("ipma", version, bigEndian(items.count), associations)))
        return Self.box("ftyp", brand, version, ascii("mif1"), brand) + meta
    }
}
