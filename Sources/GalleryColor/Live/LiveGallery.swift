import Observation

/// The background of a gallery whose pictures come, go and load late. Set ``offset``, and read ``color``.
///
/// ```swift
/// let gallery = LiveGallery(ids: ["a", "b", "c"], pageWidth: 390) { id in try await color(of: id) }
/// gallery.offset = 390
/// await gallery.settled()
/// print(gallery.color)  // b's color
/// ```
///
/// It loads the pictures within two pages of the nearest one, cancels those beyond four, and keeps the colors of the
/// last thousand or so. A picture with no color borrows its neighbors'. A color that arrives in view fades in.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor
public final class LiveGallery<ID: Hashable & Sendable>: Observable {
    /// In pages, to either side.
    private static var loadingReach: Int { 2 }
    private static var keepingReach: Int { 4 }
    private static var frameSeconds: Double { 1.0 / 60 }

    let settings: Watched<Settings>
    private let scroll = Watched(0.0)
    private let frame: Watched<LiveFrame>
    private let shownColor = Watched(SRGBColor.clear)
    private let shownText = Watched(SRGBColor.clear.text)
    private let nearest = Watched<ID?>(nil)

    let store: LookStore<ID>
    private let clock: FrameClock
    /// Those of the pictures in view, and any that are not over, since a change of order may bring their pictures back.
    private var fades: [ID: PageFade] = [:]
    private var position = PagePosition(page: 0, next: 0, fraction: 0)
    private var ticker: Task<Void, Never>?
    private var needsLoading: Bool = false
    private var waiters: [AsyncStream<Void>.Continuation] = []

    /// Creates a gallery and starts to load.
    ///
    /// - Parameters:
    ///   - ids: The pictures, in order.
    ///   - pageWidth: The width of one page.
    ///   - clock: What times the fades.
    ///   - standIn: What shows until a picture has loaded, and if it cannot: a stored hash, for one.
    ///   - load: Finds a picture's colors, off the main actor. After an error, it is asked again when the picture has
    ///     been far away, or on ``reload(_:)``.
    public init(
        ids: [ID] = [], pageWidth: Double = 0, clock: any Clock<Duration> = ContinuousClock(),
        standIn: @escaping @MainActor (ID) -> (any BackgroundSource)? = { _ in nil },
        load: @escaping @Sendable (ID) async throws -> (any BackgroundSource)?
    ) {
        let clear = PageFade(restingAt: PageLook(color: .clear))
        frame = Watched(LiveFrame(page: clear, next: clear))
        settings = Watched(Settings(layout: BackgroundCalculator(colors: [], pageWidth: pageWidth)))
        store = LookStore(load: load, standIn: standIn)
        self.clock = FrameClock(clock)
        store.onAnswer = { [weak self] in self?.refresh() }
        self.ids = ids
    }

    /// Creates a gallery whose loader gives plain colors.
    public convenience init(
        ids: [ID] = [], pageWidth: Double = 0, clock: any Clock<Duration> = ContinuousClock(),
        standIn: @escaping @MainActor (ID) -> (any BackgroundSource)? = { _ in nil },
        load: @escaping @Sendable (ID) async throws -> SRGBColor
    ) {
        let general: @Sendable (ID) async throws -> (any BackgroundSource)? = { try await load($0) }
        self.init(ids: ids, pageWidth: pageWidth, clock: clock, standIn: standIn, load: general)
    }

    deinit { ticker?.cancel() }

    /// The scroll offset. Setting it takes constant time, and allocates only when another picture comes near.
    public var offset: Double {
        get { scroll.value }
        set {
            scroll.value = newValue
            let before = position
            position = settings.unobserved.layout.position(at: newValue)
            if position.page != before.page || position.current != before.current {
                refresh()
            } else {
                draw()
            }
        }
    }

    /// The background color.
    public var color: SRGBColor { shownColor.value }

    /// Black or white, whichever is easier to read on ``color``.
    public var textColor: SRGBColor { shownText.value }

    /// The background's nine colors, which differ only in the ambient ``style``.
    public var ambient: AmbientGrid { AmbientGrid(colorOfCell: frame.value.color) }

    /// The picture that is nearest to the offset.
    public var currentID: ID? { nearest.value }

    /// The offset at which the gallery rests on a picture, such as to keep it in view after an insertion.
    public func offset(of id: ID) -> Double? {
        ids.firstIndex(of: id).map(settings.value.layout.offset(ofPage:))
    }

    /// Loads a picture again, now or when it comes near.
    public func reload(_ id: ID) {
        store.invalidate(id)
        refresh()
    }

    /// Returns once the loads and fades near the offset are over, or the task is canceled.
    public func settled() async {
        guard !isSettled else { return }
        let (end, waiter) = AsyncStream<Void>.makeStream()
        waiters.append(waiter)
        for await _ in end {}
    }

    func change(_ body: (inout Settings) -> Void) {
        let before = settings.unobserved
        var after = before
        body(&after)
        guard after != before else { return }
        settings.value = after
        if after.look != before.look { fades = [:] }
        position = after.layout.position(at: scroll.unobserved)
        refresh()
    }

    private var isSettled: Bool {
        ticker == nil && ids(within: Self.loadingReach).allSatisfy { store.hasAnswer(for: $0) }
    }

    private func id(ofPage page: Int) -> ID? {
        let ids = settings.unobserved.ids
        guard settings.unobserved.layout.loops, !ids.isEmpty else {
            return ids.indices.contains(page) ? ids[page] : nil
        }
        return ids[(page % ids.count + ids.count) % ids.count]
    }

    /// Nearest first.
    private func ids(within reach: Int) -> [ID] {
        let steps = [0] + (1...reach).flatMap { [$0, -$0] }
        return steps.compactMap { id(ofPage: position.current + $0) }
    }

    /// Aims the pictures in view at what is now known of them.
    private func refresh() {
        let time = clock.now()
        var kept = fades.filter { !$0.value.isOver(at: time) }
        for page in [position.page, position.next] {
            guard let id = id(ofPage: page) else { continue }
            let look = look(ofPage: page, id: id)
            kept[id] = fades[id] ?? PageFade(restingAt: look)
            kept[id]?.turn(to: look, at: time, in: settings.unobserved.look.space)
        }
        fades = kept
        nearest.value = id(ofPage: position.current)
        draw()
        loadSoon()
    }

    private var fallbackLook: PageLook {
        PageLook(color: settings.unobserved.look.fallback).toned(settings.unobserved.look.tone)
    }

    private func look(ofPage page: Int, id: ID) -> PageLook {
        let look = settings.unobserved.look
        func nearest(toward step: Int) -> (distance: Double, look: PageLook)? {
            for distance in 0...Self.loadingReach {
                let found = self.id(ofPage: page + step * distance).flatMap {
                    store.look(of: $0, style: look.style)
                }
                if let found { return (Double(distance), found.toned(look.tone)) }
            }
            return nil
        }
        switch (nearest(toward: -1), nearest(toward: 1)) {
        case (let before?, let after?) where before.distance > 0:
            let fraction = before.distance / (before.distance + after.distance)
            return before.look.blended(with: after.look, fraction: fraction, in: look.space)
        case (let only?, _), (_, let only?):
            return only.look
        case (nil, nil):
            // A fling outruns the loads. The last color stays meanwhile, so that the fallback does not flash.
            return store.hasAnswer(for: id) || fades.isEmpty ? fallbackLook : frame.unobserved.page.target
        }
    }

    private func draw() {
        let time = clock.now()
        let isFading = fades.values.contains { !$0.isOver(at: time) }
        func fade(_ page: Int) -> PageFade {
            id(ofPage: page).flatMap { fades[$0] } ?? PageFade(restingAt: fallbackLook)
        }
        frame.value = LiveFrame(
            page: fade(position.page), next: fade(position.next), fraction: position.fraction,
            space: settings.unobserved.look.space, time: isFading ? time : .infinity)
        shownColor.value = frame.unobserved.color(ofCell: nil)
        shownText.value = shownColor.unobserved.text
        if isFading, ticker == nil { startTicking() }
    }

    private func startTicking() {
        ticker = Task { [weak self, clock] in
            while let time = self?.frame.unobserved.time, time.isFinite {
                guard (try? await clock.sleep(time + Self.frameSeconds)) != nil else { break }
                self?.draw()
            }
            self?.ticker = nil
            self?.wakeWaiters()
        }
    }

    /// It waits for the end of this turn of the main actor. A rotation or an insertion sets two values, and between
    /// them the gallery seems to be somewhere else.
    private func loadSoon() {
        guard !needsLoading else { return }
        needsLoading = true
        Task { [weak self] in
            guard let self else { return }
            needsLoading = false
            store.request(ids(within: Self.loadingReach), keeping: Set(ids(within: Self.keepingReach)))
            wakeWaiters()
        }
    }

    private func wakeWaiters() {
        guard !waiters.isEmpty, isSettled else { return }
        for waiter in waiters { waiter.finish() }
        waiters = []
    }
}
