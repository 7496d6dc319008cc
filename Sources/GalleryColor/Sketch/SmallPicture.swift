/// A small picture for an app to scale up: packed rows of 8-bit sRGB with straight alpha, top row first.
public struct SmallPicture: Hashable, Sendable {
    /// The most pixels that a side can have.
    public static let largestSide: Int = 2048

    /// The width in pixels.
    public let width: Int
    /// The height in pixels.
    public let height: Int
    /// Red, green, blue and alpha, for each pixel in turn.
    public let bytes: [UInt8]

    /// `levels` gives each pixel's four channels from 0 to 255, which are clipped and rounded.
    init(width: Int, height: Int, levels: (_ x: Int, _ y: Int) -> SIMD4<Double>) {
        var bytes = [UInt8](repeating: 0, count: 4 * width * height)
        for y in 0..<height {
            for x in 0..<width {
                let pixel = levels(x, y)
                for channel in 0..<4 {
                    bytes[4 * (y * width + x) + channel] = UInt8(pixel[channel].clamped(to: 0...255) + 0.5)
                }
            }
        }
        self.width = width
        self.height = height
        self.bytes = bytes
    }

    /// The color of a pixel. A place outside the picture counts as the nearest one inside.
    public func color(x: Int, y: Int) -> SRGBColor {
        let pixel = levels(x: min(max(x, 0), width - 1), y: min(max(y, 0), height - 1))
        return SRGBColor(levels: SIMD3(pixel.x, pixel.y, pixel.z), alpha: pixel.w / 255)
    }

    /// Clamps a requested side length to `1...largestSide`.
    static func side(_ length: Int) -> Int { min(max(length, 1), largestSide) }

    func levels(x: Int, y: Int) -> SIMD4<Double> {
        let first = 4 * (y * width + x)
        return SIMD4(
            Double(bytes[first]), Double(bytes[first + 1]), Double(bytes[first + 2]), Double(bytes[first + 3])
        )
    }

    var isOpaque: Bool { stride(from: 3, to: bytes.count, by: 4).allSatisfy { bytes[$0] == 255 } }

    /// The picture in another size, each pixel the mean of the area that it covers.
    func averaged(width: Int, height: Int) -> SmallPicture {
        var grid = AreaGrid(width: self.width, height: self.height, columns: width, rows: height)
        bytes.withUnsafeBufferPointer { bytes in
            for y in 0..<self.height {
                let row = PixelRun(
                    start: bytes.baseAddress! + 4 * y * self.width, count: self.width, channels: 4)
                grid.add(row, at: RunPlacement(y: y), within: grid.canvas)
            }
        }
        grid.flush()
        return SmallPicture(width: width, height: height) { grid.levels(column: $0, row: $1, missing: .zero) }
    }
}
