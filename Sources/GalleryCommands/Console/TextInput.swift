import GalleryColor
import GallerySystem

/// A stream of text as editors and shells save it. It drops a byte-order mark, and turns UTF-16, which
/// Windows PowerShell writes, into UTF-8. Other bytes pass unchanged, since paths need not be UTF-8.
struct TextInput {
    private enum Encoding { case undecided, bytes, littleEndian, bigEndian }

    private static let marks: [(mark: [UInt8], encoding: Encoding)] = [
        ([0xef, 0xbb, 0xbf], .bytes), ([0xff, 0xfe], .littleEndian), ([0xfe, 0xff], .bigEndian),
    ]

    private static let largestFile: Int = 1 << 30

    let file: OpenFile
    private var encoding: Encoding = .undecided
    /// Bytes that cannot be decoded until more arrive.
    private var held: [UInt8] = []

    init(file: OpenFile) { self.file = file }

    /// Waits for more text. Nil means the end.
    mutating func next() throws(SystemError) -> [UInt8]? {
        let fresh = try file.readSome()
        held += fresh
        if encoding == .undecided {
            if !fresh.isEmpty,
                Self.marks.contains(where: { $0.mark.count > held.count && $0.mark.starts(with: held) })
            {
                return []
            }
            let found = Self.marks.first { held.starts(with: $0.mark) }
            held.removeFirst(found?.mark.count ?? 0)
            encoding = found?.encoding ?? .bytes
        }
        let text = takeDecoded()
        return fresh.isEmpty && text.isEmpty ? nil : text
    }

    /// The whole text of a file.
    static func contents(of path: ImagePath) throws(CommandFailure) -> [UInt8] {
        do {
            var input = TextInput(file: try OpenFile(reading: path))
            var text = [UInt8]()
            while text.count <= largestFile, let more = try input.next() { text += more }
            if text.count <= largestFile { return text }
        } catch {
            throw CommandFailure("\(path.forTerminal): \(error)")
        }
        throw CommandFailure("\(path.forTerminal): the file is past the limit of 1 GiB")
    }

    private mutating func takeDecoded() -> [UInt8] {
        guard encoding != .bytes else {
            defer { held = [] }
            return held
        }
        let (high, low) = encoding == .bigEndian ? (0, 1) : (1, 0)
        var units = (0..<held.count / 2).map { UInt16(held[2 * $0 + high]) << 8 | UInt16(held[2 * $0 + low]) }
        if let last = units.last, UTF16.isLeadSurrogate(last) { units.removeLast() }
        held.removeFirst(2 * units.count)
        return Array(String(decoding: units, as: UTF16.self).utf8)
    }
}
