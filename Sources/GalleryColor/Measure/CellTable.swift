/// A sparse table of tallies for a 32×32×32 grid of colors. Only the cells in use get a tally.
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
    /// For each cell, its index in `tallies`, or 0 if it has no tally.
    private var places = [UInt16](repeating: 0, count: cellCount)
    /// The entries from 1 to `count` are in use, and the rest are empty.
    private var tallies: [Tally] = []
    private var count: Int = 0

    init(empty: Tally) { self.empty = empty }

    /// Gives `body` a finder, which it may use for at most `lookups` tallies.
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

    /// The tallies in use, in the order in which their cells were first seen.
    var all: ArraySlice<Tally> { tallies.dropFirst().prefix(count) }

    /// Calls `body` with each tally in cell order, which does not depend on the order of the pixels.
    @inline(__always)
    func visit(_ body: (Tally) -> Void) {
        places.withUnsafeBytes { bytes in
            // Most cells are empty, so test four entries at once.
            for group in 0..<Self.cellCount / 4
            where bytes.load(fromByteOffset: 8 &* group, as: UInt64.self) != 0 {
                for cell in 4 * group..<4 * group + 4 where places[cell] != 0 {
                    body(tallies[Int(places[cell])])
                }
            }
        }
    }
}
