/// A place in a text that comes in pieces. It holds only what has come and has not been forgotten.
package struct TextWindow {
    package typealias Failure = ManifestReader.Failure

    private static let lineFeed = UInt8(ascii: "\n")
    private static let carriageReturn = UInt8(ascii: "\r")
    /// Forgetting moves the rest, so it waits until this much is read.
    private static let leastForgotten: Int = 1 << 16

    private(set) var bytes: [UInt8]
    /// In `bytes`.
    var position: Int = 0

    private let more: () -> [UInt8]?
    /// Of both kinds, since old Mac programs end a line with a carriage return alone.
    private var forgottenLineEnds: (lineFeeds: Int, carriageReturns: Int) = (0, 0)

    /// `more` gives the next piece, or nil at the end.
    package init(_ bytes: [UInt8] = [], more: @escaping () -> [UInt8]? = { nil }) {
        self.bytes = bytes
        self.more = more
    }

    /// The byte at the position, or nil at the end.
    @inline(__always)
    mutating func current() -> UInt8? { position < bytes.count || load(1) ? bytes[position] : nil }

    /// Whether so many bytes follow the position.
    @discardableResult
    mutating func load(_ count: Int) -> Bool {
        while position + count > bytes.count {
            guard let piece = more() else { return false }
            bytes += piece
        }
        return true
    }

    /// Moves past the bytes that pass a test, and returns where they lie.
    @inline(__always) @discardableResult
    mutating func skip(while passes: (UInt8) -> Bool) -> Range<Int> {
        let start = position
        repeat {
            position = bytes.withUnsafeBufferPointer { [position] bytes in
                var index = position
                while index < bytes.count, passes(bytes[index]) { index &+= 1 }
                return index
            }
        } while position == bytes.count && load(1)
        return start..<position
    }

    @inline(__always)
    mutating func skip(_ byte: UInt8) -> Bool {
        guard current() == byte else { return false }
        position += 1
        return true
    }

    func text(in range: Range<Int>) -> String {
        bytes.withUnsafeBufferPointer {
            String(decoding: UnsafeBufferPointer(rebasing: $0[range]), as: UTF8.self)
        }
    }

    /// A short number of digits and perhaps a point, as most are. Both parts of its quotient are exact, so it rounds as
    /// `Double.init` would, which is several times slower.
    func decimal(in range: Range<Int>) -> Double? {
        guard (1...15).contains(range.count) else { return nil }
        var digits = 0
        var scale = 0
        for index in range {
            let digit = Int(bytes[index]) - Int(UInt8(ascii: "0"))
            if (0...9).contains(digit) {
                digits = 10 * digits + digit
                scale *= 10
            } else {
                guard bytes[index] == UInt8(ascii: "."), scale == 0, range.count > 1 else { return nil }
                scale = 1
            }
        }
        return Double(digits) / Double(max(scale, 1))
    }

    /// Drops what lies before the position, which must not be inside a character. Earlier places are then invalid.
    mutating func forget() throws(Failure) {
        guard position >= Self.leastForgotten else { return }
        try checkIsUTF8(upTo: position)
        forgottenLineEnds = lineEnds(before: position)
        bytes.removeFirst(position)
        position = 0
    }

    /// Checks all that is held, once its last character is whole.
    mutating func checkAllIsUTF8() throws(Failure) {
        position = bytes.count
        try checkIsUTF8(upTo: skip { $0 >= 0x80 }.upperBound)
    }

    /// Excel's plain "CSV" is in the system's code page, which nothing in the file names.
    package func checkIsUTF8(upTo end: Int? = nil) throws(Failure) {
        let range = 0..<(end ?? bytes.count)
        let isASCII = bytes.withUnsafeBufferPointer { $0[range].reduce(0, |) < 0x80 }
        guard !isASCII, case let repaired = text(in: range), Array(repaired.utf8) != Array(bytes[range])
        else { return }
        let position = zip(bytes, repaired.utf8).prefix(while: ==).count
        throw failure(
            at: position, "the file is not UTF-8; save it as UTF-8, which Excel calls \"CSV UTF-8\"")
    }

    func line(at position: Int) -> Int {
        let (lineFeeds, carriageReturns) = lineEnds(before: position)
        return 1 + (lineFeeds > 0 || bytes.contains(Self.lineFeed) ? lineFeeds : carriageReturns)
    }

    func failure(at position: Int, _ reason: String) -> Failure {
        Failure(line: line(at: position), reason: reason)
    }

    private func lineEnds(before end: Int) -> (lineFeeds: Int, carriageReturns: Int) {
        func count(_ mark: UInt8) -> Int {
            // Counts in single bytes let the compiler use whole vectors.
            stride(from: 0, to: end, by: 128).reduce(0) { total, start in
                total
                    + Int(
                        bytes.withUnsafeBufferPointer {
                            $0[start..<min(start + 128, end)].reduce(UInt8(0)) { $0 &+ ($1 == mark ? 1 : 0) }
                        })
            }
        }
        let lineFeeds = forgottenLineEnds.lineFeeds + count(Self.lineFeed)
        return (lineFeeds, lineFeeds > 0 ? 0 : forgottenLineEnds.carriageReturns + count(Self.carriageReturn))
    }
}
