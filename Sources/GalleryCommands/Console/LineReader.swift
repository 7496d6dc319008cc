import GallerySystem

/// Reads a line at a time, without waiting for more than that line. Lines end in LF, CRLF or CR, or else
/// in a zero byte. Blank lines are passed over, but whatever a zero byte ends is an entry.
struct LineReader {
    /// Far longer than any path, and short enough that a binary file cannot fill memory.
    private static let longestLine: Int = 1 << 16

    private let isZeroTerminated: Bool
    private var input: TextInput
    private var buffer: ArraySlice<UInt8> = []
    private var isAtEnd: Bool = false

    init(file: OpenFile, isZeroTerminated: Bool = false) {
        input = TextInput(file: file)
        self.isZeroTerminated = isZeroTerminated
    }

    /// The next line, or nil at the end. `willWait` runs before any read that could block.
    mutating func next(willWait: () throws -> Void = {}) throws -> [UInt8]? {
        while !isAtEnd || !buffer.isEmpty {
            let end = buffer.firstIndex { isZeroTerminated ? $0 == 0 : $0 == 0x0a || $0 == 0x0d }
            let line = buffer[..<(end ?? buffer.endIndex)]
            guard line.count <= Self.longestLine else {
                throw CommandFailure("a line is longer than \(Self.longestLine) bytes")
            }
            guard isZeroTerminated || !line.contains(0) else {
                throw CommandFailure("a line holds a zero byte")
            }
            if end != nil || isAtEnd {
                buffer = buffer.dropFirst(line.count + 1)
                if isZeroTerminated || line.contains(where: { $0 > 0x20 }) { return Array(line) }
            } else {
                try willWait()
                let more = try input.next()
                buffer = (Array(buffer) + (more ?? []))[...]
                isAtEnd = more == nil
            }
        }
        return nil
    }
}
