import GalleryColor

/// A whole picture in memory, as packed rows of straight sRGB and alpha.
struct UprightPicture {
    private static let qualityStep: Int = 10
    private static let lowestQuality: Int = 40

    let pixels: [SIMD4<UInt8>]
    let width: Int
    let height: Int

    /// Every copy that the plan calls for, narrowest first.
    func renditions(_ plan: RenditionPlan) throws(ImageError) -> [Rendition] {
        let isLossless = pixels.contains { $0.w < 255 }
        let copies = plan.widths(under: width).map(shrunk) + [self]
        let placeholder = copies[0].placeholder
        var renditions: [Rendition] = []
        for copy in copies {
            var rendition = try copy.encoded(isLossless: isLossless, plan: plan)
            rendition.placeholder = placeholder
            renditions.append(rendition)
        }
        return renditions
    }

    private func encoded(isLossless: Bool, plan: RenditionPlan) throws(ImageError) -> Rendition {
        var plan = plan
        while true {
            let file = try Rendition(
                pixels: pixels, width: width, height: height, isLossless: isLossless, plan: plan)
            plan.quality -= Self.qualityStep
            let isSmallEnough = file.bytes.count <= plan.mostBytes(atWidth: width)
            if isSmallEnough || isLossless || plan.quality < Self.lowestQuality { return file }
        }
    }

    private var placeholder: String? {
        pixels.withUnsafeBytes { bytes in
            let buffer = try? PixelBuffer(bytes: bytes, width: width, height: height, layout: .rgba)
            return buffer?.measure(MeasureOptions(include: [.placeholder])).placeholder
        }
    }

    private func shrunk(toWidth newWidth: Int) -> UprightPicture {
        let newHeight = max(Int((Double(height * newWidth) / Double(width)).rounded()), 1)
        var resampler = Resampler(from: (width, height), to: (newWidth, newHeight))
        pixels.withUnsafeBytes { bytes in
            guard let start = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return }
            for y in 0..<height {
                let row = PixelRun(start: start + 4 * width * y, count: width, channels: 4)
                resampler.add(row, at: RunPlacement(y: y))
            }
        }
        return UprightPicture(
            pixels: resampler.takePixels(orientation: .upright), width: newWidth, height: newHeight)
    }
}
