/// A box of an ISO media file, with a cursor over its body. Fields past its end read as zero.
struct Box {
    let type: String
    /// Where in the file its four-letter type is.
    let typeOffset: Int
    private(set) var rest: ArraySlice<UInt8>
    /// Whether some field lay past the end.
    private(set) var isOverrun: Bool = false
    /// The file offset of index 0 of the array behind `rest`.
    private let base: Int

    init(type: String, body: [UInt8], at offset: Int) {
        self.init(type: type, typeOffset: 0, rest: body[...], base: offset)
    }

    private init(type: String, typeOffset: Int, rest: ArraySlice<UInt8>, base: Int) {
        self.type = type
        self.typeOffset = typeOffset
        self.rest = rest
        self.base = base
    }

    /// Where in the file the unread part is.
    var range: Range<Int> { base + rest.startIndex..<base + rest.endIndex }

    /// Reads a big-endian number, capped above any file's size so that sums of them cannot overflow.
    mutating func number(_ size: Int) -> Int {
        Int(min(bytes(size).reduce(UInt64(0)) { ($0 << 8) | UInt64($1) }, 1 << 48))
    }

    mutating func bytes(_ count: Int) -> ArraySlice<UInt8> {
        if count > rest.count { isOverrun = true }
        defer { rest = rest.dropFirst(count) }
        return rest.prefix(count)
    }

    mutating func name() -> String { String(decoding: bytes(4), as: UTF8.self) }

    /// Reads the version and flags that a "full" box starts with.
    mutating func versionAndFlags() -> (version: Int, flags: Int) { (number(1), number(3)) }

    /// The type and body range of a file's top-level boxes. The last may reach past the file's end.
    static func topLevel(in source: ByteSource) -> [(type: String, body: Range<Int>)] {
        all(in: 0..<source.size, of: source)
    }

    /// Like `topLevel`, for a part of the file such as another box's body.
    static func all(in range: Range<Int>, of source: ByteSource) -> [(type: String, body: Range<Int>)] {
        let mostBoxes = 1024
        var boxes: [(type: String, body: Range<Int>)] = []
        var position = range.lowerBound
        while position < range.upperBound, boxes.count < mostBoxes {
            var head = Box(type: "", body: source.bytes(at: position, count: 16), at: position)
            var size = head.number(4)
            let type = head.name()
            if size == 1 { size = head.number(8) } else if size == 0 { size = range.upperBound - position }
            let start = head.range.lowerBound
            guard !head.isOverrun, position + size >= start else { break }
            position += size
            boxes.append((type, start..<position))
        }
        return boxes
    }

    /// The boxes that fill the unread part, up to the first that does not fit.
    var children: [Box] {
        let mostChildren = 1 << 17
        var cursor = self
        var found: [Box] = []
        while cursor.rest.count >= 8, found.count < mostChildren {
            let available = cursor.rest.count
            var size = cursor.number(4)
            let typeOffset = cursor.range.lowerBound
            let type = cursor.name()
            if size == 1 { size = cursor.number(8) } else if size == 0 { size = available }
            let bodySize = size - (available - cursor.rest.count)
            guard bodySize >= 0, size <= available else { break }
            found.append(Box(type: type, typeOffset: typeOffset, rest: cursor.bytes(bodySize), base: base))
        }
        return found
    }
}

extension ByteSource {
    /// Whether an ISO media file's last box has this type and is complete.
    package func endsWithBox(_ type: String) -> Bool {
        Box.topLevel(in: self).last.map { $0.type == type && $0.body.upperBound == size } ?? false
    }
}
