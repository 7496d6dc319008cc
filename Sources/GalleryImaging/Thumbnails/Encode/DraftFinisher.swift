internal import CGalleryShims
import GalleryCodecs
import GalleryColor

/// Turns drafts upright and converts their colors, after shrinking, when there are far fewer pixels.
struct DraftFinisher {
    /// A transform that moves grays by at most this many levels keeps the tone curve, as P3 to sRGB does.
    private static let grayTolerance: Int = 2

    let conversion: ColorConversion
    /// Whether the conversion leaves grays as they are.
    private(set) var keepsTones: Bool = true

    private let header: ImageHeader
    /// The format of the luma and chroma planes, or nil for RGB drafts.
    private let format: PlaneFormat?
    private let transform: (any PixelTransform)?

    /// Creates a finisher for drafts of luma and chroma.
    init(header: ImageHeader, format: PlaneFormat, gamut: ThumbnailOptions.Gamut) {
        conversion = .make(from: header.color, layout: format.hasChroma ? .rgb : .gray, gamut: gamut)
        transform = conversion.transform
        self.header = header
        self.format = format
        if let transform { keepsTones = Self.keepsGrays(transform, channels: format.hasChroma ? 3 : 1) }
    }

    /// Creates a finisher for RGB drafts. `isApplied` means that their colors are already converted.
    init(header: ImageHeader, conversion: ColorConversion, isApplied: Bool) {
        self.conversion = conversion
        transform = isApplied ? nil : conversion.transform
        self.header = header
        format = nil
    }

    /// The layer of chroma from which to make a bitmap of some model.
    func chroma(for model: Bitmap.Model) -> Draft.Layer {
        model == .halvedYCbCr && keepsTones && format?.shares == PlaneFormat.usualShares
            ? .halvedChroma : .chroma
    }

    /// Makes a draft's bitmap. It has halved chroma if `layer` does, and is otherwise RGB or YCbCr. An RGB
    /// draft yields only one bitmap, since its planes are moved into it to avoid a copy.
    func bitmap(of draft: inout Draft, chroma layer: Draft.Layer) -> Bitmap {
        // A crop may leave out all of a picture's transparency.
        let isSeenThrough = draft.isTransparent && draft.layers[.rgba]?.isSeenThrough == true
        var bitmap = upright(draft, chroma: layer)
        draft.layers[.rgba] = nil
        bitmap.gamut = conversion.gamut
        bitmap.unpremultiply()
        if !isSeenThrough { bitmap.alpha = nil }
        if bitmap.model == .ycbcr, let shares = format?.shares,
            transform != nil || shares != PlaneFormat.usualShares
        {
            bitmap.convertToRGB(shares: shares)
        }
        guard let transform else { return bitmap }
        if bitmap.model == .halvedYCbCr {
            bitmap.applyBySquares(transform)
        } else {
            bitmap.apply(transform, isForGray: format?.hasChroma == false)
        }
        return bitmap
    }

    private func upright(_ draft: Draft, chroma layer: Draft.Layer) -> Bitmap {
        let size = draft.frame.size
        guard let luma = draft.layers[.luma] else {
            return upright(draft.layers[.rgba].map { [$0] } ?? [], size: size, model: .rgb)
        }
        // A placeholder needs full-size chroma, which is not worth decoding, so halved chroma is enlarged.
        guard let chroma = draft.layers[layer] ?? draft.layers[.halvedChroma]?.resized(to: luma.grid) else {
            return upright([luma, luma, luma], size: size, model: .rgb)
        }
        return upright([luma, chroma], size: size, model: layer == .halvedChroma ? .halvedYCbCr : .ycbcr)
    }

    private func upright(_ layers: [Planes], size: SIMD2<Int>, model: Bitmap.Model) -> Bitmap {
        let planes = layers.flatMap { planes in planes.samples.map { turned($0, grid: planes.grid) } }
        return Bitmap(
            width: size.x, height: size.y, model: model, colors: Array(planes[..<3]),
            alpha: planes.dropFirst(3).first)
    }

    private func turned(_ plane: Scratch<UInt8>, grid: SampleGrid) -> Scratch<UInt8> {
        let orientation = header.orientation
        guard orientation != .upright else { return plane }
        let (width, height) = (grid.x.count, grid.y.count)
        // The strides in the stored plane for one upright step across and down, and the starting index.
        let storedSteps = SIMD2(orientation.reversesX ? -1 : 1, orientation.reversesY ? -width : width)
        let steps = orientation.swapsAxes ? SIMD2(storedSteps.y, storedSteps.x) : storedSteps
        let first =
            (orientation.reversesX ? width - 1 : 0) + (orientation.reversesY ? (height - 1) * width : 0)
        let size = orientation.size(width: width, height: height)
        let output = Scratch<UInt8>(capacity: grid.sampleCount)
        withExtendedLifetime(plane) {
            gb_turn_plane(plane.start + first, steps.x, steps.y, size.width, size.height, output.start)
        }
        return output
    }

    private static func keepsGrays(_ transform: any PixelTransform, channels: Int) -> Bool {
        let grays: [UInt8] = (0...255).flatMap { repeatElement($0, count: channels) }
        var converted = [UInt8](repeating: 0, count: 3 * 256)
        transform.convert(grays, count: 256, into: &converted)
        return converted.indices.allSatisfy { abs(Int(converted[$0]) - $0 / 3) <= grayTolerance }
    }
}
