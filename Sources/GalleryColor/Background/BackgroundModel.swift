import Observation

/// A gallery's background for views to bind to. Set its inputs, and read ``color``.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@Observable
public final class BackgroundModel {
    /// The pages and the settings: spacing, blend space, direction and looping.
    public var calculator: BackgroundCalculator
    /// The current scroll offset.
    public var offset: Double = 0

    /// Creates a model. Until it has a width, it shows the first page.
    public init(colors: [SRGBColor?] = [], pageWidth: Double = 0, space: BlendSpace = .srgb) {
        calculator = BackgroundCalculator(colors: colors, pageWidth: pageWidth, space: space)
    }

    /// One color a page, or nil for a page that has none yet. Setting it keeps the offset.
    public var colors: [SRGBColor?] {
        get { calculator.colors }
        set { calculator.colors = newValue }
    }

    /// The width of one page. A new width takes effect at once.
    public var pageWidth: Double {
        get { calculator.pageWidth }
        set { calculator.pageWidth = newValue }
    }

    /// The background color at the current offset.
    public var color: SRGBColor { calculator.color(at: offset) }

    /// Black or white, whichever is easier to read on ``color``.
    public var textColor: SRGBColor { color.text }

    /// The two pages around the current offset, and how far it lies between them.
    public var position: PagePosition { calculator.position(at: offset) }
}
