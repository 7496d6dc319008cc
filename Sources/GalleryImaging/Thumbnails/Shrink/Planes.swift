internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// A few planes of 8-bit samples on one grid, each as packed rows. Copies share their samples.
struct Planes {
    let grid: SampleGrid
    private(set) var samples: [Scratch<UInt8>]

    /// Creates planes filled with zeros.
    init(grid: SampleGrid, count: Int) {
        self.grid = grid
        samples = (0..<count).map { _ in Scratch(capacity: grid.sampleCount) }
    }

    var count: Int { samples.count }

    func start(ofPlane plane: Int) -> UnsafeMutablePointer<UInt8> { samples[plane].start }

    mutating func removeLast() { samples.removeLast() }

    /// Rounds one row to 8 bits and stores it. `lines` has a line for each plane, `stride` apart.
    func store(row: Int, from lines: UnsafePointer<Int16>, stride: Int) {
        let width = grid.x.count
        func levels(_ plane: Int) -> UnsafeMutablePointer<UInt8> { start(ofPlane: plane) + row * width }
        if hasAlpha {
            let channels = gb_channels(colors: (levels(0), levels(1), levels(2)), alpha: levels(3))
            return gb_round_pixels(lines, stride, width, channels)
        }
        for plane in 0..<count { gb_round_line(lines + plane * stride, width, levels(plane)) }
    }

    func resized(to target: SampleGrid) -> Planes {
        let band = SampleBand(from: grid, planeCount: count, to: [Shrinker.Target(grid: target)])
        let area = PixelArea(x: 0..<grid.x.count, y: 0..<grid.y.count)
        band.add(PlaneRows(levels: samples.map { (UnsafeRawPointer($0.start), grid.x.count) }, area: area))
        withExtendedLifetime(samples) {}
        return band.finish()[0]
    }
}
