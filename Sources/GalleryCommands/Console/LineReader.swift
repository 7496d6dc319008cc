import GallerySystem

/// Reads a line at a time, without waiting for more than that line. Lines end in LF, CRLF or CR, and blank
/// ones are skipped. With `isZeroTerminated`, they end in a zero byte, and none is skipped.
///
/// UTF-16 with a byte-order mark, which Windows PowerShell writes, becomes UTF-8. Other bytes pass unchanged,
/// since paths need not be UTF-8.
struct LineReader {
    private enum Encoding { case bytes, littleEndian, bigEndian }

    private static let byteOrderMarks: [[UInt16]: Encoding] = [
        [0xef, 0xbb, 0xbf]: .bytes, [0xff, 0xfe]: .littleEndian, [0xfe, 0xff]: .bigEndian,
    ]
    /// The limit on a line: far more than any path, but small enough that a binary file cannot fill memory.
    private static let longestLine: Int = 1 << 16

    private let file: OpenFile
    private let isZeroTerminated: Bool
    /// Nil until the first line has shown whether there is a byte-order mark.
    private var encoding: Encoding?
    private var buffer: ArraySlice<UInt8> = []
    private var isAtEnd: Bool = false

    init(file: OpenFile, isZeroTerminated: Bool = false) {
        self.file = file
        self.isZeroTerminated = isZeroTerminated
    }

    /// The next line, or nil at the end. `willWait` runs before any read that could block.
    mutating func next(willWait: () throws -> Void = {}) throws -> [UInt8]? {
        while let units = try nextUnits(willWait) {
            guard isZeroTerminated || !units.contains(0) else {
                throw CommandFailure("a line holds a zero byte")
            }
            guard isZeroTerminated || units.contains(where: { $0 > 0x20 }) else { continue }
            return encoding == .bytes
                ? units.map(UInt8.init) : Array(String(decoding: units, as: UTF16.self).utf8)
        }
        return nil
    }

    /// A line's bytes, or its UTF-16 code units.
    private mutating func nextUnits(_ willWait: () throws -> Void) throws -> [UInt16]? {
        defer { encoding = encoding ?? .bytes }
        var units: [UInt16] = []
        while let unit = try nextUnit(willWait) {
            if isZeroTerminated ? unit == 0 : unit == 0x0a || unit == 0x0d { return units }
            units.append(unit)
            guard units.count <= Self.longestLine else {
                throw CommandFailure("a line is longer than \(Self.longestLine) bytes")
            }
            if encoding == nil, units.count <= 3, let marked = Self.byteOrderMarks[units] {
                encoding = marked
                units = []
            }
        }
        return units.isEmpty ? nil : units
    }

    private mutating func nextUnit(_ willWait: () throws -> Void) throws -> UInt16? {
        guard let first = try nextByte(willWait) else { return nil }
        guard encoding == .littleEndian || encoding == .bigEndian else { return first }
        guard let second = try nextByte(willWait) else { return nil }
        return encoding == .bigEndian ? first << 8 | second : second << 8 | first
    }

    private mutating func nextByte(_ willWait: () throws -> Void) throws -> UInt16? {
        if buffer.isEmpty, !isAtEnd {
            try willWait()
            buffer = try file.readSome()[...]
            isAtEnd = buffer.isEmpty
        }
        return buffer.popFirst().map(UInt16.init)
    }
}
