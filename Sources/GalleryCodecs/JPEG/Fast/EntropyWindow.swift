#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// A moving window on a scan's entropy-coded data, with byte stuffing and restart markers taken out.
///
/// Invariant: `slack` initialized bytes follow the `count` bytes at `bytes`.
struct EntropyWindow {
    private static let slack: Int = 16

    private let source: ByteSource
    private let storage = Scratch<UInt8>(unclearedCapacity: slack)
    private var filePosition: Int
    private var restartCount: Int = 0

    private(set) var count: Int = 0
    /// The marker that ended the scan, once the window has reached it.
    private(set) var endMarker: UInt8?

    init(source: ByteSource, start: Int) {
        self.source = source
        filePosition = start
        storage.start.initialize(repeating: 0, count: Self.slack)
    }

    var bytes: UnsafePointer<UInt8> { UnsafePointer(storage.start) }

    /// A reader that is valid until the window changes.
    func reader(at position: Int) -> BitReader { BitReader(data: bytes, end: 8 * count, position: position) }

    /// Makes room for `size` bytes in all.
    func reserve(_ size: Int) { storage.reserve(size + Self.slack, keeping: count + Self.slack) }

    /// Appends the next `size` bytes of the file, and returns the offsets at which restart intervals begin.
    mutating func extend(by size: Int) throws(Doubt) -> [Int] {
        let needed = count + size + Self.slack
        let start = storage.reserve(needed > storage.capacity ? needed + needed / 2 : needed, keeping: count)
        var input = start + count
        var output = start + count
        let got = source.read(at: filePosition, count: size, into: input)
        try Doubt.unless(got >= 2, else: "the data ends early")
        // The last byte is left for the next round, so that a 0xff always has its second byte.
        let last = input + got - 1
        var restarts: [Int] = []
        while input < last, endMarker == nil {
            let hit = memchr(input, 0xff, last - input)?.assumingMemoryBound(to: UInt8.self) ?? last
            memmove(output, input, hit - input)
            output = output + (hit - input)
            input = hit
            guard hit < last else { break }
            switch hit[1] {
            case 0:
                output.pointee = 0xff
                output += 1
            case 0xff:
                input -= 1
            case 0xd0...0xd7:
                try Doubt.unless(hit[1] & 7 == restartCount % 8, else: "a restart marker is out of order")
                restarts.append(output - start)
                restartCount += 1
            case let marker:
                endMarker = marker
            }
            input += 2
        }
        filePosition += input - (start + count)
        count = output - start
        output.update(repeating: 0, count: Self.slack)
        return restarts
    }

    /// Drops bytes from the front. Offsets and bit positions shrink accordingly.
    mutating func discard(_ dropped: Int) {
        precondition((0...count).contains(dropped))
        count -= dropped
        memmove(storage.start, storage.start + dropped, count + Self.slack)
    }
}
