internal import CGalleryShims
import GalleryColor

/// Holds a row of MCUs, and decodes its blocks from their lowest frequencies.
protocol BlockLines {
    /// Decodes some of the blocks in one of a component's lines. Lines count from the top of the picture.
    func reduce(component: Int, line: Int, blocks: Range<Int>, into output: gb_block_samples)
}

/// Decodes a JPEG's luma or its chroma, a row of MCUs at a time, at no larger a size than a request needs.
struct ReducedPlanes {
    private static let blockSize: Int = Patch.blockSize
    private static let eighthsALevel: Double = 8

    let components: Range<Int>
    /// The samples that a block becomes.
    let blockSamples: SIMD2<Int>

    private let coding: JPEGCoding
    private let request: PlaneRequest
    /// The picture's pixels for each stored sample, and the stored samples for each decoded one.
    private let subsampling: SIMD2<Int>
    private let shrink: SIMD2<Int>
    /// The size of the stored plane, in samples.
    private let storedSize: SIMD2<Int>
    private let linesAnMCU: Int
    /// For each component, a line of decoded blocks.
    private let planes: [Scratch<Int16>]
    private let stride: Int
    /// A line of blocks at full size.
    private let whole: Scratch<Int16>
    private let wholeStride: Int

    init(coding: JPEGCoding, request: PlaneRequest) {
        self.coding = coding
        self.request = request
        components = request.isChroma ? 1..<3 : 0..<1
        subsampling = request.isChroma ? SIMD2(coding.across, coding.down) : .one
        shrink = SIMD2(
            request.mostShrink(subsampling: subsampling.x), request.mostShrink(subsampling: subsampling.y))
        blockSamples = Self.blockSize / shrink
        storedSize = coding.sampleCount(ofComponent: components.lowerBound)
        linesAnMCU = request.isChroma ? 1 : coding.down

        let room = storedSize.x / Self.blockSize + GB_BLOCK_GROUP
        stride = room * blockSamples.x
        let capacity = stride * blockSamples.y
        planes = components.map { _ in Scratch(capacity: capacity) }
        wholeStride = room * Self.blockSize
        whole = Scratch(capacity: wholeStride * Self.blockSize)
    }

    /// Makes one for each plane request of a sink.
    static func all(coding: JPEGCoding, for sink: any PixelSink) -> [ReducedPlanes] {
        sink.wantedPlanes.map { ReducedPlanes(coding: coding, request: $0) }
    }

    func deliver(row: Int, of source: some BlockLines, to sink: any PixelSink) throws(ImageError) {
        let size = (storedSize &+ shrink &- 1) / shrink
        for line in row * linesAnMCU..<(row + 1) * linesAnMCU where line * Self.blockSize < storedSize.y {
            for (component, plane) in zip(components, planes) {
                decode(line: line, of: component, from: source, into: plane.start)
            }
            let top = line * blockSamples.y
            let rows = PlaneRows(
                planes: planes.map { (UnsafeRawPointer($0.start), stride * MemoryLayout<Int16>.size) },
                area: PixelArea(x: 0..<size.x, y: top..<min(top + blockSamples.y, size.y)),
                pitch: subsampling &* shrink, isDeep: true, gain: 1 / Self.eighthsALevel, offset: 128)
            try sink.add(rows, for: request)
        }
    }

    /// A block's low frequencies mix in the padding beyond the picture's edge, which some phones leave black.
    /// So a block that the edge cuts is decoded in full, and only its part within the picture is averaged.
    private func decode(
        line: Int, of component: Int, from source: some BlockLines, into output: UnsafeMutablePointer<Int16>
    ) {
        let uncut = coding.uncutBlocks(inLine: line, of: component)
        source.reduce(
            component: component, line: line, blocks: 0..<uncut,
            into: gb_block_samples(
                start: output, stride: stride, width: blockSamples.x, height: blockSamples.y))

        let shownColumns = storedSize.x - uncut * Self.blockSize
        guard shownColumns > 0 else { return }
        source.reduce(
            component: component, line: line,
            blocks: uncut..<storedSize.x.dividedRoundingUp(by: Self.blockSize),
            into: gb_block_samples(
                start: whole.start, stride: wholeStride, width: Self.blockSize, height: Self.blockSize))
        let shownRows = min(storedSize.y - line * Self.blockSize, Self.blockSize)
        average(shown: SIMD2(shownColumns, shownRows), into: output + uncut * blockSamples.x)
    }

    /// Shrinks the top left `shown` samples of the blocks in `whole`, by averaging.
    private func average(shown: SIMD2<Int>, into output: UnsafeMutablePointer<Int16>) {
        for top in Swift.stride(from: 0, to: shown.y, by: shrink.y) {
            for left in Swift.stride(from: 0, to: shown.x, by: shrink.x) {
                let rows = top..<min(top + shrink.y, shown.y)
                let columns = left..<min(left + shrink.x, shown.x)
                var sum = 0
                for y in rows {
                    for x in columns { sum += Int(whole.start[y * wholeStride + x]) }
                }
                output[top / shrink.y * stride + left / shrink.x] = Int16(sum / (rows.count * columns.count))
            }
        }
    }
}
