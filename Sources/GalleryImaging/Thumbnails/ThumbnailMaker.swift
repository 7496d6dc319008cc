import GalleryCodecs
import GalleryColor
import GallerySystem

/// Shrinks the picture as it is decoded, and encodes its thumbnails.
///
/// All work is on planes. A picture that is stored as luma and chroma stays that way, up to the encoder if it
/// takes them too. Any other picture arrives as pixels, and is split into red, green, blue and alpha.
final class ThumbnailMaker: Consumer {
    /// Bytes for each pixel held during the decode: its samples, and their partial sums if interlaced.
    private static let bytesAHeldPixel: Int = 4 + 8
    /// Bytes for each pixel of the thumbnail being encoded: its draft, and its bitmap in two color models.
    private static let bytesAPixel: Int = 3 * 4

    private(set) var need: Need = .everyPixel
    /// One for each spec, after a pass.
    var thumbnails: [Thumbnail] { made.compactMap { $0 } }
    let workingBytes: Int
    let isGauge: Bool = false

    private let header: ImageHeader
    private let specs: [ThumbnailSpec]
    private let tree: ThumbnailTree
    private let gamut: ThumbnailOptions.Gamut
    private let credits: Credits
    private let cancellation: Cancellation?
    private var made: [Thumbnail?]
    /// The planes to request from a survey, and the finisher for the drafts that are made of them.
    private var layers: [(request: PlaneRequest, layer: Draft.Layer)] = []
    private var planeFinisher: DraftFinisher?

    private var drafter: DraftMaker
    private var converter: PixelConverter?
    /// The color conversion for 8-bit RGB or RGBA, which is put off until after shrinking.
    private var lateConversion: ColorConversion?

    /// `specs` must not be empty. `header` describes the decoded pixels, which for SVG is not the file's.
    init(_ specs: [ThumbnailSpec], tree: ThumbnailTree, header: ImageHeader, file: ImageFile)
        throws(ImageError)
    {
        precondition(specs.allSatisfy { $0.encoding.gamut == specs[0].encoding.gamut })
        self.header = header
        self.specs = specs
        self.tree = tree
        gamut = specs[0].encoding.gamut
        cancellation = file.source.cancellation
        credits = specs.contains(where: \.encoding.keepsCredits) ? try file.metadata().credits : Credits()
        made = specs.map { _ in nil }
        drafter = DraftMaker(tree: tree, header: header, scale: DecodedScale())

        let encoders = try specs.map { spec throws(ImageError) in try ImageEncoder.named(spec.encoding.format)
        }
        let encodingBytes = zip(tree.frames, encoders).map {
            $0.pixelCount * (Self.bytesAPixel + $1.bytesAPixel)
        }
        workingBytes = tree.heldPixelCount * Self.bytesAHeldPixel + (encodingBytes.max() ?? 0)
        if let format = header.planeFormat {
            choosePlanes(of: format, models: zip(specs, encoders).map { $0.encoding.model(for: $1) })
        }
    }

    var wantedPlanes: [PlaneRequest] { layers.map(\.request) }

    /// The most that a decoder may shrink its pixels.
    var mostShrink: Int { PlaneRequest(isChroma: false, reduction: tree.leastReduction).mostShrink() }

    func startPass(at scale: DecodedScale) {
        drafter = DraftMaker(tree: tree, header: header, scale: scale)
        converter = nil
        lateConversion = nil
    }

    func add(_ run: inout DecodedRun, at placement: RunPlacement) {
        let color = run.color
        drafter.add(run.samples.map { prepare($0, in: color) } ?? run.pixels, at: placement)
    }

    func add(_ rows: PlaneRows, for request: PlaneRequest) {
        for wanted in layers where wanted.request == request { drafter.add(rows, to: wanted.layer) }
    }

    func finishPass() throws(ImageError) {
        var drafts = drafter.finish()
        guard let hasPlanes = drafts.first.map({ $0.layers[.luma] != nil }) else {
            throw ImageError(.corrupt, "it has no pixels")
        }
        let conversion = lateConversion ?? converter?.conversion ?? .make(from: .srgb, layout: .rgb)
        let finisher =
            (hasPlanes ? planeFinisher : nil)
            ?? DraftFinisher(header: header, conversion: conversion, isApplied: lateConversion == nil)
        if let problem = finisher.conversion.libraryProblem { throw problem }
        if tree.master == nil {
            while var draft = drafts.popLast() { try encode(&draft, finisher: finisher) }
        } else {
            for frame in tree.distinct {
                var draft = drafts[0].shrunk(to: frame, in: header)
                try encode(&draft, finisher: finisher)
            }
        }
        need = .nothing
    }

    /// Each color model gets its own chroma layer, so that no format's bytes depend on the other formats.
    private func choosePlanes(of format: PlaneFormat, models: [Bitmap.Model]) {
        let finisher = DraftFinisher(header: header, format: format, gamut: gamut)
        // Planes have 8 bits, so changing a deep picture's tone curve, as for HDR, would cause banding. Such
        // a picture is converted as pixels first.
        guard !format.isDeep || finisher.keepsTones else { return }
        planeFinisher = finisher
        layers = [(PlaneRequest(isChroma: false, reduction: tree.leastReduction), .luma)]
        for layer in Set(models.map(finisher.chroma)) where format.hasChroma {
            let reduction = tree.leastReduction * (layer == .halvedChroma ? 2 : 1)
            layers.append((PlaneRequest(isChroma: true, reduction: reduction), layer))
        }
    }

    /// The samples as 8-bit pixels that can be shrunk.
    private func prepare(_ samples: SampleRun, in color: SourceColor) -> PixelRun {
        guard samples.layout == .rgb || samples.layout == .rgba else {
            let converter = converter ?? PixelConverter(color: color, gamut: gamut)
            self.converter = converter
            return converter.convert(samples)
        }
        if lateConversion == nil { lateConversion = .make(from: color, layout: .rgb, gamut: gamut) }
        let start = samples.start.assumingMemoryBound(to: UInt8.self)
        return PixelRun(start: start, count: samples.count, channels: samples.layout.channels)
    }

    private func encode(_ draft: inout Draft, finisher: DraftFinisher) throws(ImageError) {
        var bitmaps: [Draft.Layer: Bitmap] = [:]
        func bitmap(for model: Bitmap.Model) -> Bitmap {
            let layer = finisher.chroma(for: model)
            let bitmap = bitmaps[layer] ?? finisher.bitmap(of: &draft, chroma: layer)
            bitmaps[layer] = bitmap
            return bitmap
        }
        // Specs often give the same thumbnail, as when a picture is smaller than several of their sizes.
        var known: [ThumbnailSpec.Encoding: Thumbnail] = [:]
        for (index, spec) in specs.enumerated() where tree.frames[index] == draft.frame {
            let encoding = spec.encoding.resolved(isTransparent: draft.isTransparent)
            known[encoding] = known[encoding] ?? known.first { encoding.isMet(by: $1, madeWith: $0) }?.value
            if known[encoding] == nil {
                let model = encoding.model(for: try ImageEncoder.named(encoding.format))
                known[encoding] = try Thumbnail(
                    of: bitmap(for: model), encoding: encoding, credits: credits, cancellation: cancellation)
            }
            made[index] = known[encoding]
            if spec.includesPlaceholder { made[index]?.placeholder = bitmap(for: .rgb).placeholder }
        }
    }
}
