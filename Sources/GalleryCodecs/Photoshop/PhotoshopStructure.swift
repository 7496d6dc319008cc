import GalleryColor

/// What a PSD or PSB file says before its composite, which is the last of its five sections.
struct PhotoshopStructure {
    enum Mode: Int {
        case gray = 1
        case indexed, rgb, cmyk
    }

    private static let headerSize: Int = 26
    /// The blocks whose length takes eight bytes in a PSB file.
    private static let longBlocks: [String] = [
        "LMsk", "Lr16", "Lr32", "Layr", "Mt16", "Mt32", "Mtrn", "Alph", "FMsk", "lnk2", "FEid", "FXid",
        "PxSD",
    ]

    private(set) var header: ImageHeader
    /// Whether it is PSB, whose lengths are twice as wide.
    let isLarge: Bool
    let mode: Mode
    let channels: Int
    /// The layout of the channels in use.
    private(set) var layout: SampleLayout
    /// 256 reds, then as many greens and blues.
    private(set) var palette: [UInt8] = []
    private(set) var transparentIndex: Int?
    private(set) var compositeStart: Int = 0

    private let source: ByteSource

    init(source: ByteSource, limits: ImageLimits) throws(ImageError) {
        self.source = source
        let head = source.bytes(at: 0, count: Self.headerSize)
        guard head.count == Self.headerSize else { throw .cutShort("Photoshop") }
        isLarge = head.integer(at: 4, size: 2) == 2
        channels = head.integer(at: 12, size: 2)
        header = ImageHeader(width: head.integer(at: 18, size: 4), height: head.integer(at: 14, size: 4))
        try limits.check(width: header.width, height: header.height)
        let depth = head.integer(at: 22, size: 2)
        guard let mode = Mode(rawValue: head.integer(at: 24, size: 2)),
            depth == 8 || (depth == 16 && mode != .indexed)
        else {
            throw ImageError(
                .unsupported, "Photoshop is read only in gray, indexed color, RGB or CMYK, at 8 or 16 bits")
        }
        self.mode = mode
        layout = SampleLayout(
            model: mode == .rgb ? .rgb : (mode == .cmyk ? .invertedCMYK : .gray), bits: depth)
        guard channels >= layout.channels else { throw .damaged("Photoshop", "it has too few channels") }

        let colors = section(at: Self.headerSize, lengthSize: 4)
        let resources = Self.resources(in: source)
        let layers = section(at: resources.upperBound, lengthSize: isLarge ? 8 : 4)
        compositeStart = layers.upperBound
        guard compositeStart + 2 <= source.size else { throw .cutShort("Photoshop") }
        palette = source.bytes(in: colors.prefix(3 * 256))
        try read(resources: resources)
        layout.hasAlpha = mode != .indexed && channels > layout.channels && hasTransparency(layers: layers)
    }

    /// The third section, which follows the header and the palette.
    static func resources(in source: ByteSource) -> Range<Int> {
        let colors = section(at: headerSize, lengthSize: 4, in: source)
        return section(at: colors.upperBound, lengthSize: 4, in: source)
    }

    /// The body of a section that starts with its length.
    private static func section(at offset: Int, lengthSize: Int, in source: ByteSource) -> Range<Int> {
        let length = source.bytes(at: offset, count: lengthSize).integer(at: 0, size: lengthSize)
        return offset + lengthSize..<offset + lengthSize + min(length, source.size)
    }

    private func section(at offset: Int, lengthSize: Int) -> Range<Int> {
        Self.section(at: offset, lengthSize: lengthSize, in: source)
    }

    private mutating func read(resources: Range<Int>) throws(ImageError) {
        for resource in PhotoshopResource.all(in: resources, of: source) {
            let body = resource.body
            switch resource.kind {
            case .profile:
                guard body.count <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
                header.color = .profile(source.bytes(in: body))
            case .transparentIndex:
                transparentIndex = source.bytes(in: body.prefix(2)).integer(at: 0, size: 2)
            case .version where source.bytes(in: body.dropFirst(4).prefix(1)) == [0]:
                throw ImageError(
                    .unsupported, "it holds no flattened picture; save it with Maximize Compatibility")
            default: break
            }
        }
    }

    /// Whether the first extra channel is transparency, and not a saved selection. The file signals that by a
    /// negative count of layers, or by an `Mt` block.
    private func hasTransparency(layers: Range<Int>) -> Bool {
        func isNegative(_ count: Range<Int>) -> Bool {
            source.bytes(in: count.prefix(1)).integer(at: 0) >= 0x80
        }
        guard !layers.isEmpty else { return false }
        let list = section(at: layers.lowerBound, lengthSize: isLarge ? 8 : 4)
        guard list.isEmpty else { return isNegative(list) }
        var position = section(at: list.upperBound, lengthSize: 4).upperBound
        while position < layers.upperBound, case let head = source.bytes(at: position, count: 8),
            head.has("8B")
        {
            let body = section(
                at: position + 8,
                lengthSize: isLarge && Self.longBlocks.contains { head.has($0, at: 4) } ? 8 : 4)
            if head.has("Mt", at: 4) || (head.has("Lr16", at: 4) && isNegative(body)) { return true }
            position = body.lowerBound + body.count.dividedRoundingUp(by: 4) * 4
        }
        return false
    }
}
