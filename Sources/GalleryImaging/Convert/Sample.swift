/// One channel's value in a normalized layout: 8 or 16 bits.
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
