internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// An upright picture in memory: three planes of 8-bit color, and perhaps one of straight alpha.
package struct Bitmap {
    enum Model {
        case rgb
        /// Full-range YCbCr, as in JPEG.
        case ycbcr
        /// YCbCr with one chroma sample for each 2×2 pixels (4:2:0).
        case halvedYCbCr
    }

    let width: Int
    let height: Int
    var model: Model
    var gamut: ThumbnailOptions.Gamut = .srgb
    /// The color planes, as packed rows. They may be shared, so only `changingColors` writes to them.
    var colors: [Scratch<UInt8>]
    var alpha: Scratch<UInt8>?

    var pixelCount: Int { width * height }

    /// Pointers to the planes, for reading only. They are valid as long as this value is.
    var channels: gb_channels {
        gb_channels(colors: (colors[0].start, colors[1].start, colors[2].start), alpha: alpha?.start)
    }

    mutating func changingColors(_ body: (gb_channels) -> Void) {
        for index in colors.indices where !isKnownUniquelyReferenced(&colors[index]) {
            let own = Scratch<UInt8>(capacity: colors[index].capacity)
            own.start.update(from: colors[index].start, count: own.capacity)
            colors[index] = own
        }
        body(channels)
    }

    /// A tiny version as a `data:` URL. The bitmap's chroma must not be halved.
    var placeholder: String? {
        let rgb = converted(to: .rgb)
        var pixels = [UInt8](repeating: 0, count: 4 * pixelCount)
        withExtendedLifetime(rgb) {
            gb_interleave(rgb.channels, 0, pixelCount, alpha == nil ? 3 : 4, &pixels)
        }
        return pixels.withUnsafeBytes { bytes in
            let buffer = try? PixelBuffer(
                bytes: bytes, width: width, height: height, layout: alpha == nil ? .rgb : .rgba)
            return buffer?.measure(MeasureOptions(include: [.placeholder])).placeholder
        }
    }
}

extension Bitmap {
    package init(pixels: [SIMD4<UInt8>], width: Int, height: Int) {
        precondition(pixels.count == width * height)
        let planes = (0..<4).map { plane in Scratch(copying: pixels.map { $0[plane] }) }
        self.init(width: width, height: height, model: .rgb, colors: Array(planes[..<3]), alpha: planes[3])
    }
}
