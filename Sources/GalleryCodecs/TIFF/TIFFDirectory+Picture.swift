import GalleryColor

/// What a directory says about its picture.
extension TIFFDirectory {
    /// Bounds the directories followed, which ends a chain that loops. A photo has far fewer previews.
    private static let mostPictures: Int = 32
    // The bits of the tag `subfileType`.
    private static let reducedBit: Int = 1
    private static let maskBit: Int = 4

    /// This directory, those that follow it, and their subdirectories.
    var withFollowers: [TIFFDirectory] {
        var found = [self]
        var index = 0
        while index < found.count {
            let parent = found[index]
            let children = parent.entry(.subdirectories).map {
                parent.values(of: $0, at: 0..<Self.mostPictures)
            }
            let offsets = ((children ?? []) + [parent.nextOffset]).filter { $0 > 0 }
            found += offsets.prefix(Self.mostPictures - found.count).map(directory(atOffset:))
            index += 1
        }
        return found
    }

    /// Whether it is a smaller version of another picture. With neither tag, it is the full one.
    var isReduced: Bool { (self[.subfileType] ?? 0) & Self.reducedBit != 0 || self[.oldSubfileType] == 2 }

    var isMask: Bool { (self[.subfileType] ?? 0) & Self.maskBit != 0 }

    var pixelCount: Int {
        min(self[.width] ?? 0, ImageLimits.side + 1) * min(self[.height] ?? 0, ImageLimits.side + 1)
    }

    /// Whether Exif's directory of camera settings names Adobe RGB.
    ///
    /// By the DCF standard, the color space is then "uncalibrated" and the interoperability index is R03.
    /// Some cameras write a color space of 2 instead.
    var saysAdobeRGB: Bool {
        let uncalibrated = 0xffff
        guard self[.colorSpace] == uncalibrated else { return self[.colorSpace] == 2 }
        let index = directory(at: .interoperabilityDirectory)?.entry(.interoperabilityIndex)
        return index.map { source.bytes(in: $0.range.prefix(3)).has("R03") } ?? false
    }

    func profile() throws(ImageError) -> [UInt8]? {
        guard let range = entry(.profile)?.range else { return nil }
        guard range.count <= ImageLimits.profileBytes else { throw ImageLimits.profileError }
        return source.bytes(in: range)
    }
}
