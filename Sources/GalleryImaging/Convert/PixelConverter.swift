import GalleryCodecs
import GalleryColor

/// Turns runs of a file's samples, in whatever layout they come, into 8-bit pixels.
final class PixelConverter {
    /// How the latest run was converted.
    private(set) var conversion: ColorConversion?
    var color: SourceColor { didSet { layout = nil } }

    private let gamut: ThumbnailOptions.Gamut
    private var layout: SampleLayout?
    /// `conversion.transform`, stored separately so that each run need not copy the whole conversion.
    private var transform: (any PixelTransform)?
    private let normalized = Scratch<UInt16>()
    private let converted = Scratch<UInt8>()

    init(color: SourceColor, gamut: ThumbnailOptions.Gamut = .srgb) {
        self.color = color
        self.gamut = gamut
    }

    /// Converts a run. The result is valid until the next call.
    func convert(_ samples: SampleRun) -> PixelRun {
        let layout = samples.layout
        let count = samples.count
        var start = samples.start
        if layout != self.layout {
            conversion = .make(from: color, layout: layout.normalized, gamut: gamut)
            transform = conversion?.transform
            self.layout = layout
        }
        if layout != layout.normalized {
            layout.normalize(start, count: count, into: normalized.reserve(count * layout.channels))
            start = UnsafeRawPointer(normalized.start)
        }
        guard let transform else {
            return PixelRun(
                start: start.assumingMemoryBound(to: UInt8.self), count: count, channels: layout.channels)
        }
        transform.convert(start, count: count, into: converted.reserve(count * layout.outputChannels))
        return PixelRun(start: converted.start, count: count, channels: layout.outputChannels)
    }
}
