import Observation

/// The background of a gallery that never changes, for views to bind to. ``LiveGallery`` also loads and fades by itself.
///
/// ```swift
/// let model = BackgroundModel(colors: [.black, .white], pageWidth: 400)
/// model.offset = 80
/// print(model.color.hex)  // #333333
/// ```
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
public final class BackgroundModel: Observable {
    /// A page beyond this is a mistake, which must not fill the memory.
    private static let mostAddedPages: Int = 1 << 20

    private let pages: Watched<FadingBackground>
    private let scroll = Watched(0.0)
    private let clock = Watched(0.0)

    private var background: FadingBackground {
        get { pages.value }
        set { pages.value = newValue }
    }

    /// The current scroll offset.
    public var offset: Double {
        get { scroll.value }
        set { scroll.value = newValue }
    }

    /// The current time, in seconds on any clock. Advance it while ``isFading``.
    public var time: Double {
        get { clock.value }
        set { clock.value = newValue }
    }

    /// Creates a model. Until it has a width, it shows the first page.
    public init(colors: [SRGBColor?] = [], pageWidth: Double = 0, space: BlendSpace = .srgb) {
        pages = Watched(
            FadingBackground(BackgroundCalculator(colors: colors, pageWidth: pageWidth, space: space)))
    }

    /// Creates a model for pages that rest at `stops`. The pages beyond `colors` have no color yet.
    public convenience init(
        colors: [SRGBColor?] = [], stops: PageStops, space: BlendSpace = .srgb, tone: BackgroundTone? = nil,
        fallback: SRGBColor = .clear
    ) {
        let missing = [SRGBColor?](repeating: nil, count: max(stops.offsets.count - colors.count, 0))
        self.init(colors: colors + missing, space: space)
        calculator.stops = stops
        calculator.tone = tone
        calculator.fallback = fallback
    }

    /// The pages and the settings: stops, spacing, tone, fallback, blend space, direction and looping.
    public var calculator: BackgroundCalculator {
        get { background.calculator }
        set { background.calculator = newValue }
    }

    /// How many seconds a late color takes to fade in.
    public var fadeDuration: Double {
        get { background.duration }
        set { background.duration = newValue }
    }

    /// Gives a page a color that fades in from `time` on, and makes that the current time.
    ///
    /// A page beyond the last is added, with any before it. Given stops, there are only as many pages as those.
    public func setColor(_ color: SRGBColor?, ofPage page: Int, at time: Double) {
        let stopCount = calculator.stops?.offsets.count
        if page >= colors.count, page < stopCount ?? Self.mostAddedPages {
            colors += repeatElement(nil, count: (stopCount ?? page + 1) - colors.count)
        }
        background.setColor(color, ofPage: page, at: time)
        self.time = time
    }

    /// Whether a color is still fading in at the current time.
    public var isFading: Bool { background.isFading(at: time) }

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

    /// The background color at the current offset and time.
    public var color: SRGBColor { background.color(at: offset, time: time) }

    /// Black or white, whichever is easier to read on ``color``.
    public var textColor: SRGBColor { color.text }

    /// The two pages around the current offset, and how far it lies between them.
    public var position: PagePosition { calculator.position(at: offset) }
}
