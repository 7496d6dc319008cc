/// A mistake in SVG path data.
public struct PathDataError: Error, Hashable, CustomStringConvertible {
    /// Where the mistake is, counted in characters from 0.
    public let position: Int
    /// What was expected, and what was found.
    public let reason: String

    /// The position and the reason.
    public var description: String { "bad path data at position \(position): \(reason)" }
}

/// Reads the words of SVG path data: letters, numbers and flags, however tightly they are packed.
struct PathScanner {
    private static let powersOfTen: [Double] = (0..<15).reduce(into: [1]) { powers, index in
        powers.append(powers[index] * 10)
    }

    private let bytes: [UInt8]
    private(set) var position: Int = 0

    init(_ text: String) { bytes = Array(text.utf8) }

    var isAtEnd: Bool { position == bytes.count }
    var isAtNumber: Bool { digit != nil || current == "." || current == "-" || current == "+" }
    var current: Unicode.Scalar { position < bytes.count ? Unicode.Scalar(bytes[position]) : "\0" }

    private var digit: Int? { current >= "0" && current <= "9" ? Int(current.value) - 0x30 : nil }

    func error(expecting expectation: String) -> PathDataError {
        let found = String(decoding: bytes[position...].prefix(4), as: UTF8.self).unicodeScalars.first.map {
            "'\($0)'"
        }
        return PathDataError(
            position: position, reason: "expected \(expectation), found \(found ?? "the end")")
    }

    mutating func skipSpace() {
        while current == " " || current == "\n" || current == "\t" || current == "\r" || current == "\u{c}" {
            position += 1
        }
    }

    mutating func skip(_ scalar: Unicode.Scalar) -> Bool {
        guard current == scalar, !isAtEnd else { return false }
        position += 1
        return true
    }

    /// Skips white space and one comma, and returns whether there was a comma.
    @discardableResult
    mutating func skipSeparator() -> Bool {
        skipSpace()
        defer { skipSpace() }
        return skip(",")
    }

    mutating func flag() throws(PathDataError) -> Bool {
        if skip("1") { return true }
        guard skip("0") else { throw error(expecting: "an arc flag, 0 or 1") }
        return false
    }

    mutating func number() throws(PathDataError) -> Double {
        let start = position
        let isNegative = skip("-")
        if !isNegative { _ = skip("+") }
        var mantissa = 0
        let whole = digits(into: &mantissa)
        let decimals = skip(".") ? digits(into: &mantissa) : 0
        guard whole + decimals > 0 else {
            position = start
            throw error(expecting: "a number")
        }
        if skip("e") || skip("E") {
            _ = skip("-") || skip("+")
            guard digits(into: &mantissa) > 0 else { throw error(expecting: "the digits of an exponent") }
        } else if whole + decimals <= 15 {
            // Both operands are exact, so the quotient is the nearest Double.
            return (isNegative ? -1 : 1) * Double(mantissa) / Self.powersOfTen[decimals]
        }
        guard let value = Double(String(decoding: bytes[start..<position], as: UTF8.self)), value.isFinite
        else {
            throw PathDataError(position: start, reason: "the number is too large")
        }
        return value
    }

    private mutating func digits(into value: inout Int) -> Int {
        let start = position
        while let digit {
            value = value &* 10 &+ digit
            position += 1
        }
        return position - start
    }
}
