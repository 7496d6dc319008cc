/// A tally for each cell of a 32×32×32 grid of colors. A picture fills few cells, so only those get one.
struct CellTable<Tally: BitwiseCopyable> {
    /// Finds tallies during one `update`.
    struct Finder {
        fileprivate let places: UnsafeMutablePointer<UInt16>
        fileprivate let tallies: UnsafeMutablePointer<Tally>
        fileprivate var count: Int

        @inline(__always)
        mutating func tally(red: UInt8, green: UInt8, blue: UInt8) -> UnsafeMutablePointer<Tally> {
            let cell = (Int(red >> 3) << 10) | (Int(green >> 3) << 5) | Int(blue >> 3)
            if places[cell] == 0 {
                count &+= 1
                places[cell] = UInt16(truncatingIfNeeded: count)
            }
            return tallies + Int(places[cell])
        }
    }

    private static var cellCount: Int { 1 << 15 }

    private let empty: Tally
    /// For each cell, its place in `tallies`, or 0.
    private var places = [UInt16](repeating: 0, count: cellCount)
    /// Those from 1 to `count` are in use, and the rest are empty.
    private var tallies: [Tally] = []
    private var count: Int = 0

    init(empty: Tally) { self.empty = empty }

    /// `body` may look for no more than `lookups` tallies.
    @inline(__always)
    mutating func update(lookups: Int, _ body: (inout Finder) -> Void) {
        let missing = min(count + lookups, Self.cellCount) + 1 - tallies.count
        if missing > 0 { tallies += repeatElement(empty, count: missing) }
        places.withUnsafeMutableBufferPointer { places in
            tallies.withUnsafeMutableBufferPointer { tallies in
                var finder = Finder(places: places.baseAddress!, tallies: tallies.baseAddress!, count: count)
                body(&finder)
                count = finder.count
            }
        }
    }

    /// In the order in which they were first met.
    var all: ArraySlice<Tally> { tallies.dropFirst().prefix(count) }

    /// Gives each in an order that the order of the pixels cannot change.
    @inline(__always)
    func visit(_ body: (Tally) -> Void) {
        places.withUnsafeBytes { bytes in
            // Most cells are empty, so four places are passed over at once.
            for group in 0..<Self.cellCount / 4
            where bytes.load(fromByteOffset: 8 &* group, as: UInt64.self) != 0 {
                for cell in 4 * group..<4 * group + 4 where places[cell] != 0 {
                    body(tallies[Int(places[cell])])
                }
            }
        }
    }
}
