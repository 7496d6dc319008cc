@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
extension LiveGallery {
    struct Settings: Equatable {
        /// In pages to each side of the current one: how far loads start, and how far they keep running.
        static var loadingReach: Int { 2 }
        static var keepingReach: Int { 4 }

        var ids: [ID] = []
        /// A calculator whose colors are all nil, used only to convert between offsets and positions.
        var layout: BackgroundCalculator
        var look = Look()

        var fallbackLook: PageLook { PageLook(color: look.fallback).toned(look.tone) }

        func id(ofPage page: Int) -> ID? {
            guard layout.loops, !ids.isEmpty else { return ids.indices.contains(page) ? ids[page] : nil }
            return ids[(page % ids.count + ids.count) % ids.count]
        }

        /// The ids within `reach` pages of `page`, nearest first.
        func ids(within reach: Int, of page: Int) -> [ID] {
            let steps = [0] + (1...reach).flatMap { [$0, -$0] }
            return steps.compactMap { id(ofPage: page + $0) }
        }

        /// Sets the layout's page count. Stops decide it, so they stay valid if `ids` grows before they do.
        mutating func countPages() {
            let count = layout.stops?.offsets.count ?? ids.count
            if count != layout.colors.count { layout.colors = Array(repeating: nil, count: count) }
        }
    }

    struct Look: Equatable {
        var style: GalleryStyle = .average
        var tone: BackgroundTone?
        var space: BlendSpace = .srgb
        var fallback: SRGBColor = .clear
    }

    /// The pictures, in order. A change keeps the offset or the centers, and each picture's color and fade.
    public var ids: [ID] {
        get { settings.value.ids }
        set { change { $0.ids = newValue } }
    }

    /// The width of one page. Until it is set, the first page shows.
    public var pageWidth: Double {
        get { settings.value.layout.pageWidth }
        set { change { $0.layout.pageWidth = newValue } }
    }

    /// The gap between pages.
    public var spacing: Double {
        get { settings.value.layout.spacing }
        set { change { $0.layout.spacing = newValue } }
    }

    /// Where each page rests. If set, it takes the place of ``pageWidth`` and ``spacing``. An offset reaches
    /// no picture beyond the last stop.
    public var stops: PageStops? {
        get { settings.value.layout.stops }
        set { change { $0.layout.stops = newValue } }
    }

    /// How offsets relate to the order of the pages.
    public var direction: PagingDirection {
        get { settings.value.layout.direction }
        set { change { $0.layout.direction = newValue } }
    }

    /// Whether the first page follows the last.
    public var loops: Bool {
        get { settings.value.layout.loops }
        set { change { $0.layout.loops = newValue } }
    }

    /// The kind of background. A source that lacks the style's field gives its average color.
    public var style: GalleryStyle {
        get { settings.value.look.style }
        set { change { $0.look.style = newValue } }
    }

    /// The band of lightness that every page's color is moved into.
    public var tone: BackgroundTone? {
        get { settings.value.look.tone }
        set { change { $0.look.tone = newValue } }
    }

    /// The color space in which colors are blended.
    public var space: BlendSpace {
        get { settings.value.look.space }
        set { change { $0.look.space = newValue } }
    }

    /// The color where no picture nearby has one. It is clear unless set.
    public var fallback: SRGBColor {
        get { settings.value.look.fallback }
        set { change { $0.look.fallback = newValue } }
    }
}
