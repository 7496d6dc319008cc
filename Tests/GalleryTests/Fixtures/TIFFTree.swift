/// Writes little-endian TIFF structures whose directories point to other directories and to data.
enum TIFFTree {
    typealias Directory = [Int: Value]

    enum Value {
        case short([Int])
        case long([Int])
        case text(String)
        case bytes([UInt8])
        /// The contents of `pieces` and `directories` are written elsewhere, and the tag holds their offsets.
        case pieces([[UInt8]])
        case directories([Directory])
    }

    /// A file with a chain of directories. Each is followed by the data that it points to, then the next.
    static func file(_ chain: [Directory], signature: String = "II*\0") -> [UInt8] {
        var bytes = ascii(signature) + littleEndian(0)
        var link = 4
        for directory in chain {
            bytes.replaceSubrange(link..<link + 4, with: littleEndian(bytes.count))
            link = add(directory, to: &bytes) + 2 + 12 * directory.count
        }
        return bytes
    }

    /// Appends a directory and its data, and returns the directory's offset.
    private static func add(_ directory: Directory, to bytes: inout [UInt8]) -> Int {
        let start = bytes.count
        bytes += littleEndian(directory.count, 2) + repeatElement(0, count: 12 * directory.count + 4)
        for (index, (tag, value)) in directory.sorted(by: { $0.key < $1.key }).enumerated() {
            let (type, size, data) = encode(value, in: &bytes)
            let field =
                data.count <= 4
                ? Array((data + [0, 0, 0, 0]).prefix(4)) : littleEndian(add(data, to: &bytes))
            let entry = join(
                littleEndian(tag, 2), littleEndian(type, 2), littleEndian(data.count / size), field)
            let place = start + 2 + 12 * index
            bytes.replaceSubrange(place..<place + 12, with: entry)
        }
        return start
    }

    private static func add(_ data: [UInt8], to bytes: inout [UInt8]) -> Int {
        defer { bytes += data + repeatElement(0, count: data.count % 2) }
        return bytes.count
    }

    private static func encode(_ value: Value, in bytes: inout [UInt8]) -> (
        type: Int, size: Int, data: [UInt8]
    ) {
        switch value {
        case .short(let numbers): (3, 2, numbers.flatMap { littleEndian($0, 2) })
        case .long(let numbers): (4, 4, numbers.flatMap { littleEndian($0) })
        case .text(let text): (2, 1, Array(text.utf8) + [0])
        case .bytes(let data): (7, 1, data)
        case .pieces(let pieces): (4, 4, pieces.flatMap { littleEndian(add($0, to: &bytes)) })
        case .directories(let list): (4, 4, list.flatMap { littleEndian(add($0, to: &bytes)) })
        }
    }
}
