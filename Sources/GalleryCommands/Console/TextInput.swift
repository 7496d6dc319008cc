import GalleryColor
import GalleryRecords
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

    /// Gives `body` a way to a file's pieces. A failure to read ends them, and takes the place of the result.
    static func reading<Value>(_ path: ImagePath, _ body: (_ next: @escaping () -> [UInt8]?) -> Value)
        throws(CommandFailure) -> Value
    {
        var input: TextInput
        do { input = TextInput(file: try OpenFile(reading: path)) } catch {
            throw CommandFailure("\(path.forTerminal): \(error)")
        }
        var size = 0
        var problem: String?
        var hasEnded = false
        let value = body {
            guard !hasEnded else { return nil }
            var piece: [UInt8]?
            do { piece = try input.next() } catch { problem = "\(error)" }
            size += piece?.count ?? 0
            if size > largestFile { problem = "the file is past the limit of 1 GiB" }
            hasEnded = piece == nil || problem != nil
            return piece
        }
        if let problem { throw CommandFailure("\(path.forTerminal): \(problem)") }
        return value
    }

    /// The whole text of a file.
    static func contents(of path: ImagePath) throws(CommandFailure) -> [UInt8] {
        try reading(path) { next in AnyIterator(next).reduce(into: []) { $0 += $1 } }
    }

    /// The same for text that is published as it stands, and so must be sound.
    static func text(of path: ImagePath) throws(CommandFailure) -> String {
        let bytes = try contents(of: path)
        do { try TextWindow(bytes).checkIsUTF8() } catch {
            throw CommandFailure("\(path.forTerminal): \(error)")
        }
        return String(decoding: bytes, as: UTF8.self)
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
