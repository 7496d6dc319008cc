import GalleryColor

/// One coded picture of a HEIC file, with the parameter sets that it needs.
struct HEVCItem {
    private enum Kind {
        /// NAL unit types. `standalone` slices refer to no other picture. Of those, `refresh` (IDR) slices
        /// have the shortest header.
        static let standalone = 16...21
        static let refresh = 19...20
        static let videoParameters = 32
        static let sequenceParameters = 33
        static let pictureParameters = 34
    }

    /// Encoders pad a picture to whole blocks, or to their smallest size, which is at most this many pixels.
    private static let mostPadding: Int = 64

    let sequence: HEVCSequence
    /// The parameter sets and the first picture's slices.
    private(set) var units: [ArraySlice<UInt8>] = []
    /// Whether libheif would decode the same slices. It takes the last of several pictures, and assumes that
    /// the length before each unit has four bytes.
    private(set) var suitsLibheif: Bool

    /// Throws if the stream holds a larger picture than the item claims, which would get around every limit.
    init(_ id: Int, in container: HEIFContainer) throws(ImageError) {
        guard let configuration = container.property("hvcC", of: id), let claimed = container.size(of: id)
        else {
            throw .damaged("HEIC", "a picture has no size or no decoder configuration")
        }
        let (listed, lengthSize) = try Self.units(configuration: configuration, data: container.data(of: id))
        suitsLibheif = lengthSize == 4
        var hasSlice = false
        for unit in listed where unit.count > 2 {
            let kind = Self.kind(of: unit)
            let layer = (unit[unit.startIndex] & 1) << 5 | unit[unit.startIndex + 1] >> 3
            let startsPicture = unit[unit.startIndex + 2] >= 128
            guard layer == 0, kind <= Kind.pictureParameters else { continue }
            if kind < Kind.videoParameters {
                if hasSlice, startsPicture {
                    suitsLibheif = false
                    break
                }
                guard Kind.standalone.contains(kind) else {
                    throw ImageError(.unsupported, "HEIC whose picture is predicted from others is not read")
                }
                hasSlice = true
            }
            // A start code inside a unit would bring in units that nothing here has checked.
            guard !Self.holdsStartCode(unit) else {
                throw .damaged("HEIC", "its coded data holds a start code")
            }
            units.append(unit)
        }
        let sequences = units.filter { Self.kind(of: $0) == Kind.sequenceParameters }.map(HEVCSequence.init)
        guard hasSlice, let first = sequences.first, let sequence = first,
            sequences.allSatisfy({ $0 == sequence })
        else {
            throw .damaged("HEIC", "a picture has no data, or its parameters are malformed")
        }
        let size = SIMD2(claimed.width, claimed.height)
        guard all(sequence.size .>= size), all(sequence.codedSize .<= size &+ Self.mostPadding) else {
            let coded = "\(sequence.codedSize.x)×\(sequence.codedSize.y)"
            throw .damaged("HEIC", "a picture is \(coded) pixels, but its header says \(size.x)×\(size.y)")
        }
        self.sequence = sequence
    }

    /// The NAL units with a start code before each, as decoders take them.
    var stream: [UInt8] { units.reduce(into: []) { $0 += [0, 0, 1] + $1 } }

    /// The first slice's initial quantizer, from 0 to 51. Nil if its header is not of the simplest kind.
    var quantizer: Int? {
        let slices = units.filter { Self.kind(of: $0) < Kind.videoParameters }
        let sets = units.filter { Self.kind(of: $0) == Kind.pictureParameters }
        guard let slice = slices.first, Kind.refresh.contains(Self.kind(of: slice)), sets.count == 1 else {
            return nil
        }
        var set = HEVCBits(sets[0].prefix(32))
        set.skipCounts(2)  // The IDs of this parameter set and of its sequence's.
        set.skip(1)
        let outputBits = set.flag() ? 1 : 0
        let reservedBits = set.number(3)
        set.skip(2)
        set.skipCounts(2)  // The lengths of reference lists.
        let base = 26 + set.signedCount()

        var header = HEVCBits(slice.prefix(32))
        header.skip(2)
        header.skipCounts(1)  // The parameter set.
        header.skip(reservedBits)
        header.skipCounts(1)  // The kind of slice.
        header.skip(outputBits)
        if sequence.usesSampleOffsets { header.skip(sequence.chromaFormat > 0 ? 2 : 1) }
        return base + header.signedCount()
    }

    private static func kind(of unit: ArraySlice<UInt8>) -> Int { Int(unit[unit.startIndex] >> 1) & 63 }

    private static func holdsStartCode(_ unit: ArraySlice<UInt8>) -> Bool {
        unit.withUnsafeBufferPointer { bytes in
            // Two zeros in a row are rare, and one of them is at an odd index.
            for index in stride(from: 1, to: bytes.count - 1, by: 2) where bytes[index] == 0 {
                if bytes[index - 1] == 0, bytes[index + 1] == 1 { return true }
                if index + 2 < bytes.count, bytes[index + 1] == 0, bytes[index + 2] == 1 { return true }
            }
            return false
        }
    }

    /// Finds the NAL units. The configuration lists parameter sets, and the data has a length before each.
    private static func units(configuration: Box, data: [UInt8]) throws(ImageError)
        -> (units: [ArraySlice<UInt8>], lengthSize: Int)
    {
        let mostUnits = 4096
        var list = configuration
        _ = list.bytes(21)  // The profile and the format, which the parameter sets repeat.
        let lengthSize = (list.number(1) & 3) + 1
        var units: [ArraySlice<UInt8>] = []
        for _ in 0..<list.number(1) {
            _ = list.number(1)
            for _ in 0..<list.number(2) where units.count < mostUnits {
                units.append(list.bytes(list.number(2)))
            }
        }
        var body = Box(type: "", body: data, at: 0)
        while body.rest.count > lengthSize, units.count < mostUnits {
            units.append(body.bytes(body.number(lengthSize)))
        }
        guard !list.isOverrun, !body.isOverrun, units.count < mostUnits else {
            throw .damaged("HEIC", "a picture's data is malformed")
        }
        return (units, lengthSize)
    }
}
