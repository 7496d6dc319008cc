extension UInt8 {
    /// Whether it is neither a space nor a control code.
    var isVisible: Bool { self > UInt8(ascii: " ") }

    var endsLine: Bool { self == UInt8(ascii: "\n") || self == UInt8(ascii: "\r") }
}

extension UnsafeBufferPointer<UInt8> {
    /// The number of the line that a byte is in. Old Mac programs end a line with a carriage return alone.
    func line(at index: Int) -> Int {
        let lineEnd = UInt8(ascii: contains(UInt8(ascii: "\n")) ? "\n" : "\r")
        return 1 + self[..<index].count { $0 == lineEnd }
    }
}
