import GalleryColor

/// MD5, by RFC 1321. An editor stores this hash of the IPTC that its XMP agrees with. It is written here
/// because no C library that is always installed has it.
enum MD5 {
    private static let blockSize: Int = 64
    private static let start = SIMD4<UInt32>(0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476)
    private static let addends: [UInt32] = (1...64).map { UInt32(abs(Math.sine(Double($0))) * 0x1p32) }
    /// The rotations for each of the four rounds.
    private static let rotations: [[UInt32]] = [
        [7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21],
    ]

    static func digest(of message: [UInt8]) -> [UInt8] {
        var bytes = message + [0x80]
        while !(bytes.count + 8).isMultiple(of: blockSize) { bytes.append(0) }
        bytes += [UInt8](bigEndian: 8 * message.count, size: 8).reversed()
        var state = start
        for block in stride(from: 0, to: bytes.count, by: blockSize) {
            var words = state
            for step in addends.indices {
                let (mix, place) = mixed(words, step: step)
                let input = UInt32(bytes.integer(at: block + 4 * (place % 16), size: 4, littleEndian: true))
                let sum = words.x &+ mix &+ addends[step] &+ input
                let rotation = rotations[step / 16][step % 4]
                let rotated = sum << rotation | sum >> (32 - rotation)
                words = SIMD4(words.w, words.y &+ rotated, words.y, words.z)
            }
            state &+= words
        }
        return (0..<4).flatMap { [UInt8](bigEndian: Int(state[$0])).reversed() }
    }

    /// A round's function of the last three words, and the index of the input word that goes with it.
    private static func mixed(_ words: SIMD4<UInt32>, step: Int) -> (UInt32, Int) {
        switch step / 16 {
        case 0: ((words.y & words.z) | (~words.y & words.w), step)
        case 1: ((words.w & words.y) | (~words.w & words.z), 5 * step + 1)
        case 2: (words.y ^ words.z ^ words.w, 3 * step + 5)
        default: (words.z ^ (words.y | ~words.w), 7 * step)
        }
    }
}
