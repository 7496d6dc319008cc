internal import CGalleryShims
import GalleryCodecs
import GalleryColor
import GallerySystem

/// An ICC profile, as Little CMS reads it. That library must have loaded.
final class ICCProfile {
    private let handle: UnsafeMutableRawPointer

    init?(bytes: [UInt8]) {
        guard let handle = gb_icc_open(bytes, UInt32(bytes.count)) else { return nil }
        self.handle = handle
    }

    deinit { gb_icc_close(handle) }

    /// The profile's curves and matrix, unless it converts through look-up tables.
    var matrixSpace: MatrixSpace? {
        var colorants = [Double](repeating: 0, count: 9)
        let toLinearSRGB: Matrix3
        switch gb_icc_shape_of(handle, &colorants) {
        case GB_ICC_GRAY_CURVE:
            toLinearSRGB = Matrix3(diagonal: .one)
        case GB_ICC_MATRIX:
            let rows = Matrix3(
                rows: SIMD3(colorants[0..<3]), SIMD3(colorants[3..<6]), SIMD3(colorants[6..<9]))
            toLinearSRGB = Primaries.linearSRGBFromXYZ * rows.transposed
        default:
            return nil
        }
        return MatrixSpace(light: { gb_icc_light(self.handle, Int32($0), $1) }, toLinearSRGB: toLinearSRGB)
    }

    /// Little CMS's own transform, or nil if the profile does not fit the layout.
    func transform(for layout: SampleLayout) -> (any PixelTransform)? {
        let isInverted = layout.model == .invertedCMYK
        return gb_icc_transform_new(
            handle, Int32(layout.colorChannels), Int32(layout.bits), layout.hasAlpha, isInverted
        )
        .map(LookUpTransform.init)
    }

    /// The start of one of a profile's tags. This needs no library.
    static func tag(_ name: String, in bytes: [UInt8]) -> [UInt8]? {
        let entries = (0..<min(bytes.integer(at: 128, size: 4), 100)).map { 132 + 12 * $0 }
        return entries.first { bytes.has(name, at: $0) }.map { entry in
            Array(
                bytes.dropFirst(bytes.integer(at: entry + 4, size: 4)).prefix(
                    min(bytes.integer(at: entry + 8, size: 4), 256)))
        }
    }

    /// Whether a profile's name says that it stands for PQ or HLG.
    static func isNamedHighRange(_ bytes: [UInt8]) -> Bool {
        guard let tag = tag("desc", in: bytes) else { return false }
        // Version 4 stores the name in UTF-16, after a longer header than version 2 has.
        let isUnicode = tag.has("mluc")
        let text = tag.dropFirst(isUnicode ? tag.integer(at: 24, size: 4) : 12)
        return namesHighRange(isUnicode ? text.filter { $0 != 0 } : Array(text))
    }

    /// Whether a name has PQ or HLG as a word, or cites BT.2100. Monitors have models such as LCD2100 and PQ321.
    private static func namesHighRange(_ name: [UInt8]) -> Bool {
        let words = String(decoding: name, as: UTF8.self).uppercased().split { !$0.isLetter && !$0.isNumber }
        let curves = ["PQ", "HLG"]
        let citations = ["BT2100", "REC2100", "ITUR2100"] + curves.flatMap { ["2100" + $0, "2020" + $0] }
        let runTogether = Array(words.joined().utf8)
        return words.contains { curves.contains(String($0)) }
            || citations.contains(where: runTogether.mentions)
    }
}

/// Invariant: the transform has no cache, so threads may share it.
private final class LookUpTransform: PixelTransform, @unchecked Sendable {
    private let handle: UnsafeMutableRawPointer

    init(handle: UnsafeMutableRawPointer) { self.handle = handle }

    deinit { gb_icc_transform_free(handle) }

    func convert(_ pixels: UnsafeRawPointer, count: Int, into output: UnsafeMutablePointer<UInt8>) {
        gb_icc_transform(handle, pixels, output, UInt32(count))
    }
}

extension OptionalLibrary {
    /// Applies ICC profiles.
    package static let littleCMS = OptionalLibrary(
        "Little CMS", runtime: "liblcms2-2", headers: "liblcms2-dev"
    ) { gb_icc_load().rawValue }
}
