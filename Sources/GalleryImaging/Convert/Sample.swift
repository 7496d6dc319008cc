/// A sample of a normalized layout.
protocol Sample: FixedWidthInteger, UnsignedInteger {
    /// The nearest 8-bit level.
    var level: UInt8 { get }
}

extension UInt8: Sample {
    var level: UInt8 { self }
}

extension UInt16: Sample {
    var level: UInt8 { UInt8(truncatingIfNeeded: (UInt32(self) + 128) / 257) }
}
