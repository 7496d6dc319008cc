import GalleryColor

/// Reads a PNG's color space without libpng, which in 1.6.39 knows no cICP and drops chunks that conflict.
struct PNGColorChunks {
    let chunks: [String: PNGStructure.Chunk]
    let source: ByteSource
    var warnings: [ImageWarning] = []

    mutating func color() throws(ImageError) -> SourceColor {
        // Both count in ten-thousandths of a nit. A display's primaries and white come before its peak.
        let content = contents("cLLI", size: 8).map { Double($0.integer(at: 0, size: 4)) / 10_000 }
        let display = contents("mDCV", size: 24).map { Double($0.integer(at: 16, size: 4)) / 10_000 }
        return try space().withPeak(content: content, display: display)
    }

    /// The first usable of cICP, iCCP, sRGB, and gAMA with cHRM. Browsers ignore cHRM on its own.
    private mutating func space() throws(ImageError) -> SourceColor {
        let codes = contents("cICP", size: 4)
        let coded = codes.map {
            SourceColor.codes(primaries: Int($0[0]), transfer: Int($0[1]), isFullRange: $0[3] != 0)
        }
        if let codes, let coded, Self.areUsable(codes) { return coded }
        if let profile = try profile() { return .profile(profile) }
        guard contents("sRGB", size: 1) == nil else { return .srgb }
        guard let gamma = contents("gAMA", size: 4).map({ Self.number(in: $0, index: 0) }), gamma > 0 else {
            // As a last resort, cICP's primaries or transfer applies if known, and an unknown one warns.
            return coded ?? .srgb
        }
        let primaries = contents("cHRM", size: 32).map { bytes in
            let points = (0..<4).map {
                SIMD2(Self.number(in: bytes, index: 2 * $0), Self.number(in: bytes, index: 2 * $0 + 1))
            }
            return Primaries(red: points[1], green: points[2], blue: points[3], white: points[0])
        }
        // Programs write a gamma of 1/2.2 alone when they mean sRGB. With cHRM, browsers take it literally.
        let meansSRGB = primaries == nil && abs(gamma * 2.2 - 1) <= 0.05
        return meansSRGB ? .srgb : .described(primaries ?? .srgb, .power(1 / gamma))
    }

    /// Whether cICP's primaries, transfer, matrix and range are all stated, known, and allowed in a PNG.
    private static func areUsable(_ codes: [UInt8]) -> Bool {
        let unspecified: [UInt8] = [0, 2]
        guard !unspecified.contains(codes[0]), !unspecified.contains(codes[1]) else { return false }
        guard codes[2] == 0, codes[3] <= 1 else { return false }
        return Primaries.named(byCode: Int(codes[0])) != nil
            && TransferCurve.named(byCode: Int(codes[1])) != nil
    }

    private static func number(in bytes: [UInt8], index: Int) -> Double {
        Double(bytes.integer(at: 4 * index, size: 4)) / 100_000
    }

    private mutating func contents(_ type: String, size: Int) -> [UInt8]? {
        guard let chunk = chunks[type] else { return nil }
        if chunk.body.count == size, let contents = chunk.contents(in: source) { return contents }
        warnings.append(ImageWarning(.profileIgnored, "its \(type) color chunk is damaged, and was ignored"))
        return nil
    }

    private mutating func profile() throws(ImageError) -> [UInt8]? {
        guard let chunk = chunks["iCCP"] else { return nil }
        guard chunk.body.count <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
        // The body is a name, a zero, the compression method, and the stream.
        guard let body = chunk.contents(in: source),
            let profile = Inflater.contents(
                of: body.drop { $0 != 0 }.dropFirst(2), limit: ImageLimits.profileBytes)
        else {
            warnings.append(.ignoredProfile(because: "it is damaged"))
            return nil
        }
        guard profile.count <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
        return profile
    }
}
