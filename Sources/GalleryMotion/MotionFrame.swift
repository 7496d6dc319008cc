import GalleryColor

/// One moment of any effect, as plain geometry and colors that any drawing API can take.
public struct MotionFrame: Hashable, Sendable {
    /// Which parts of a path that crosses itself are inside it.
    public enum FillRule: String, Sendable {
        /// Wherever the outline winds around.
        case nonzero
        /// Wherever the outline is crossed an odd number of times on the way out.
        case evenOdd = "evenodd"
    }

    /// How a path is drawn.
    public enum Paint: Hashable, Sendable {
        /// Fills it with a color.
        case fill(SRGBColor)
        /// Fills it with a vertical gradient that runs from `top` to `bottom` over `span` of the y axis.
        case gradient(top: SRGBColor, bottom: SRGBColor, span: ClosedRange<Double>)
        /// Strokes it with round caps and joins, up to the fraction `end` of its length.
        /// ``VectorPath/trimmed(from:to:)`` gives that part, for APIs that cannot trim.
        case stroke(SRGBColor, width: Double, end: Double)
    }

    /// A path, and how it is drawn.
    public struct Layer: Hashable, Sendable {
        /// The outline.
        public var path: VectorPath
        /// The fill or the stroke.
        public var paint: Paint
        /// Which parts a fill covers.
        public var fillRule: FillRule

        /// Creates a layer.
        public init(_ path: VectorPath, _ paint: Paint, fillRule: FillRule = .nonzero) {
            self.path = path
            self.paint = paint
            self.fillRule = fillRule
        }
    }

    /// The area that the effect was laid out in.
    public var bounds: VectorRect
    /// What to draw, back to front.
    public var layers: [Layer]

    /// Creates a frame, with a layer of `background` under the others if it is given.
    public init(bounds: VectorRect, background: SRGBColor? = nil, layers: [Layer] = []) {
        self.bounds = bounds
        self.layers = (background.map { [Layer(VectorPath(bounds), .fill($0))] } ?? []) + layers
    }
}
