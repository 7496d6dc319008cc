import GalleryColor

/// A logo that draws itself: a stroke runs along its outline, a fill fades in, and a gradient shifts over it.
public struct PathDrawing: Hashable, Sendable {
    /// A part of the drawing's timeline.
    public enum Stage: Sendable {
        /// The stroke is revealed along the outline.
        case stroke
        /// The fill goes from clear to its color.
        case fill
        /// The gradient appears, and goes from its first colors to its last.
        case gradient
    }

    /// One filled shape of the logo.
    public struct Part: Hashable, Sendable {
        /// The outline.
        public var path: VectorPath
        /// Which parts of it are inside.
        public var fillRule: MotionFrame.FillRule

        /// Creates a part.
        public init(_ path: VectorPath, fillRule: MotionFrame.FillRule = .nonzero) {
            self.path = path
            self.fillRule = fillRule
        }
    }

    /// The colors at the top and the bottom of the logo.
    public struct Shading: Hashable, Sendable {
        /// The color at the top.
        public var top: SRGBColor
        /// The color at the bottom.
        public var bottom: SRGBColor

        /// Creates a shading.
        public init(top: SRGBColor, bottom: SRGBColor) {
            self.top = top
            self.bottom = bottom
        }
    }

    /// When each stage runs: by default the stroke from 0 to 2 seconds, the fill to 3, and the gradient to 5.
    public var timeline = MotionTimeline<Stage>([
        .stroke: MotionTrack(duration: 2), .fill: MotionTrack(start: 2, duration: 1),
        .gradient: MotionTrack(start: 3, duration: 2),
    ])
    /// The color of the stroke.
    public var strokeColor: SRGBColor = .black
    /// The width of the stroke, in the units of the bounds.
    public var strokeWidth: Double = 2
    /// The color that the fill reaches.
    public var fillColor = SRGBColor(levels: [255, 0, 0])
    /// The gradient as it appears.
    public var firstShading = Shading(
        top: SRGBColor(levels: [0xf8, 0x8a, 0x36]), bottom: SRGBColor(levels: [0xfd, 0x20, 0x20]))
    /// The gradient as it ends.
    public var lastShading = Shading(
        top: SRGBColor(levels: [0x00, 0xf0, 0xf5]), bottom: SRGBColor(levels: [0x00, 0x05, 0x8c]))

    private let bounds: VectorRect
    private let parts: [Part]
    private let outline: VectorPath
    private let span: ClosedRange<Double>

    /// Creates a drawing whose parts are fitted to `bounds` together.
    public init(parts: [Part], fittedTo bounds: VectorRect) {
        let extent = VectorPath(elements: parts.flatMap(\.path.elements)).bounds ?? bounds
        self.bounds = bounds
        self.parts = parts.map { Part($0.path.moved(from: extent, to: bounds), fillRule: $0.fillRule) }
        outline = VectorPath(elements: self.parts.flatMap(\.path.elements))
        let fitted = outline.bounds ?? bounds
        span = fitted.y...fitted.y + fitted.height
    }

    /// Creates a drawing of one path, fitted to `bounds`.
    public init(_ path: VectorPath, fittedTo bounds: VectorRect) {
        self.init(parts: [Part(path)], fittedTo: bounds)
    }

    /// The drawing at a time in seconds: a fill for each part, a gradient for each part, and then the stroke.
    /// Layers whose stage has not begun are clear.
    public func frame(at time: Double) -> MotionFrame {
        let fill = SRGBColor.clear.blended(with: fillColor, fraction: timeline.progress(of: .fill, at: time))
        let isShaded = timeline.tracks[.gradient].map { time >= $0.start } ?? false
        func shade(_ end: KeyPath<Shading, SRGBColor>) -> SRGBColor {
            isShaded
                ? firstShading[keyPath: end].blended(
                    with: lastShading[keyPath: end], fraction: timeline.progress(of: .gradient, at: time))
                : .clear
        }
        // A fill left under the gradient would show as a fringe along the edge.
        let paints: [MotionFrame.Paint] = [
            .fill(isShaded ? .clear : fill),
            .gradient(top: shade(\.top), bottom: shade(\.bottom), span: span),
        ]
        let end = timeline.progress(of: .stroke, at: time).clamped(to: 0...1)
        let stroke = MotionFrame.Layer(
            outline,
            .stroke(strokeColor, width: strokeWidth.clamped(to: 0...VectorRect.largestCoordinate), end: end))
        return MotionFrame(
            bounds: bounds,
            layers: paints.flatMap { paint in parts.map { .init($0.path, paint, fillRule: $0.fillRule) } } + [
                stroke
            ])
    }
}
