import GalleryColor
import GalleryManifests
import GalleryMotion
import GalleryOptions
import GalleryPreview
import GallerySystem

/// The effects of `animate`, each staged so that it looks good with no options.
enum Effect: String, CaseIterable {
    case wipe, checkerboard, blob, path

    /// An effect ready to play: the length of one round in seconds, and the frame at any time.
    typealias Show = (length: Double, frame: (Double) -> MotionFrame)

    private static let palette: [SRGBColor] = ["2b2d6e", "f2a65a", "1b998b", "e84a5f", "f6ead4", "3d8bd4"]
        .compactMap(SRGBColor.init(hex:))
    private static let star: String =
        "M12 1.5l3.1 6.9 7.4.8-5.6 5 1.6 7.4-6.5-3.8-6.5 3.8 1.6-7.4-5.6-5 7.4-.8z"
    private static let tour: [Wipe] = [
        .leftToRight, .angle(45), .circle, .topToBottom, .angle(200), .rightToLeft,
    ]
    /// The pause after a change, as a share of its duration.
    private static let rest: Double = 0.4

    var ownOptions: [any AnyOption] {
        switch self {
        case .wipe: [MotionOptions.wipe]
        case .checkerboard: [MotionOptions.from, MotionOptions.to]
        case .blob: [MotionOptions.pages]
        case .path: [MotionOptions.background, MotionOptions.swift]
        }
    }

    private var defaults: (size: (Int, Int), duration: Double, easing: Easing, mostColors: Int) {
        switch self {
        case .wipe: ((640, 320), 1, .easeInOut, 100)
        case .checkerboard: ((640, 320), 3, .linear, 2)
        case .blob: ((400, 120), 1, .easeInOut, 2)
        case .path: ((400, 400), 5, .linear, 6)
        }
    }

    func show(_ invocation: Invocation) throws -> Show {
        let size = invocation[MotionOptions.size] ?? defaults.size
        let bounds = VectorRect(width: Double(size.0), height: Double(size.1))
        let track = MotionTrack(
            duration: invocation[MotionOptions.duration] ?? defaults.duration,
            easing: invocation[MotionOptions.easing] ?? defaults.easing)
        let given = invocation[MotionOptions.colors] ?? []
        guard given.count <= defaults.mostColors else {
            throw UsageError("--colors takes at most \(defaults.mostColors) colors for \(rawValue)")
        }
        let figure = given.first ?? Self.palette[1]
        let ground = given.dropFirst().first ?? given.first?.text ?? Self.palette[0]

        switch self {
        case .wipe:
            let colors = given.isEmpty ? Self.palette : given + (given.count == 1 ? [ground] : [])
            let wipes = invocation[MotionOptions.wipe].map { [$0] } ?? Self.tour
            return Self.steps(colors.count, on: track) { step, progress in
                PageTransition.wipe(wipes[step % wipes.count]).frame(
                    from: colors[step], to: colors[(step + 1) % colors.count], progress: progress, in: bounds)
            }
        case .checkerboard:
            let grids = [invocation[MotionOptions.from] ?? (4, 4), invocation[MotionOptions.to] ?? (8, 16)]
                .map { Checkerboard(rows: $0.0, columns: $0.1) }
            return Self.steps(2, on: track) { step, progress in
                grids[step].interpolated(to: grids[1 - step], fraction: progress).frame(
                    in: bounds, color: figure, background: ground)
            }
        case .blob:
            return Self.blob(
                pages: invocation[MotionOptions.pages] ?? 5, color: figure, ground: ground, on: track,
                in: bounds)
        case .path:
            return try Self.path(invocation, colors: given, on: track, in: bounds)
        }
    }

    /// A round of `count` changes with a pause after each. Later times go around again.
    private static func steps(
        _ count: Int, on track: MotionTrack, frame: @escaping (_ step: Int, _ progress: Double) -> MotionFrame
    ) -> Show {
        let period = track.duration * (1 + rest)
        let length = period * Double(count)
        func frameOfRound(at time: Double) -> MotionFrame {
            let time = time.truncatingRemainder(dividingBy: length)
            let step = min(Int(time / period), count - 1)
            return frame(step, track.progress(at: time - Double(step) * period))
        }
        return (length, frameOfRound)
    }

    /// The blob visits each page, up to the twentieth, and then stretches all the way back.
    private static func blob(
        pages: Int, color: SRGBColor, ground: SRGBColor, on track: MotionTrack, in bounds: VectorRect
    ) -> Show {
        // The blob's height is 0.15 of the row's width, so a low frame gets a narrower row.
        let width = min(bounds.width, bounds.height / 0.2)
        let indicator = BlobIndicator(
            pageCount: pages,
            bounds: VectorRect(x: bounds.center.x - width / 2, width: width, height: bounds.height))
        let stops = min(pages, 20)
        let slotColor = ground.blended(with: color, fraction: 0.3)
        return steps(stops, on: track) { step, progress in
            let span = BlobSpan(page: step).moved(to: (step + 1) % stops, progress: progress)
            return MotionFrame(
                bounds: bounds, background: ground,
                layers: indicator.frame(for: span, color: color, slotColor: slotColor).layers)
        }
    }

    private static func path(
        _ invocation: Invocation, colors: [SRGBColor], on track: MotionTrack, in bounds: VectorRect
    ) throws -> Show {
        let ground = invocation[MotionOptions.background] ?? .white
        var drawing = PathDrawing(
            parts: try pathParts(invocation.operands.dropFirst().first),
            fittedTo: bounds.inset(by: min(bounds.width, bounds.height) / 10))
        drawing.timeline = drawing.timeline.retimed(to: track.duration, easing: track.easing)
        drawing.strokeColor = colors.first ?? (ground.alpha > 0.5 ? ground.text : .black)
        if let last = colors.last {
            let all = colors + repeatElement(last, count: 4)
            drawing.fillColor = all[1]
            drawing.firstShading = .init(top: all[2], bottom: all[3])
            drawing.lastShading = colors.count > 4 ? .init(top: all[4], bottom: all[5]) : drawing.firstShading
        }
        return (
            track.duration * (1 + rest),
            { MotionFrame(bounds: bounds, background: ground, layers: drawing.frame(at: $0).layers) }
        )
    }

    /// The shapes that an operand gives: an icon file's, or those of path data.
    static func pathParts(_ operand: Argument?) throws -> [PathDrawing.Part] {
        if let operand, operand.fileExtension == "svg" || FileSystem.kind(of: operand) != nil {
            return try SVGIcon(file: operand).parts
        }
        let path: VectorPath
        do { path = try VectorPath(svg: operand?.description ?? star) } catch {
            throw UsageError(error.description)
        }
        guard path.length > 0 else { throw UsageError("the path data draws nothing") }
        return [PathDrawing.Part(path)]
    }
}

extension SVGIcon {
    init(file: ImagePath) throws(TextFile.Failure) {
        let text = try TextFile.contents(of: file)
        do { try self.init(svg: text) } catch { throw TextFile.Failure(file, error.description) }
    }
}
