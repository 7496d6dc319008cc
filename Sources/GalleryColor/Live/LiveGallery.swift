import Observation

/// The background of a gallery whose pictures come, go and load late. Give it a position, and read ``color``.
///
/// ```swift
/// let gallery = LiveGallery(ids: ["a", "b", "c"]) { id in try await color(of: id) }
/// gallery.follow(centers: ["b": -97.5, "c": 292.5])
/// await gallery.settled()
/// print(gallery.color)  // a quarter of the way from b's color to c's
/// ```
///
/// It loads the pictures within two pages of the nearest one, cancels loads beyond four, and keeps about a
/// thousand colors. A picture with no color borrows its neighbors'. A color that arrives in view fades in.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor
public final class LiveGallery<ID: Hashable & Sendable>: Observable {
    private static var frameInterval: Duration { .seconds(1) / 60 }

    let settings: Watched<Settings>
    private let scroll = Watched(0.0)
    private let frame: Watched<LiveFrame>
    private let shownColor = Watched(SRGBColor.clear)
    private let shownText = Watched(SRGBColor.clear.text)
    private let nearest = Watched<ID?>(nil)
    private let nearbyFailures = Watched<[ID: LoadFailure]>([:])

    let store: LookStore<ID>
    let loads: LoadQueue<ID>
    private let composer: FrameComposer<ID>
    private let clock: FrameClock
    private var finder = PageFinder<ID>()
    private var ticker: Task<Void, Never>?
    private var needsLoading: Bool = false
    private var waiters: [(since: Duration, end: AsyncStream<Void>.Continuation)] = []

    /// Creates a gallery and starts to load.
    ///
    /// - Parameters:
    ///   - ids: The pictures, in order.
    ///   - pageWidth: The width of one page, for ``offset``.
    ///   - clock: What times the fades and the retries.
    ///   - standIn: Gives what shows until a picture has loaded, or if it cannot load, such as a stored hash.
    ///     If it returns nil, it is called again whenever a page turns or a load ends.
    ///   - load: Finds a picture's colors, off the main actor. After an error or nil, it is called again when
    ///     the picture becomes the current one. An error is also retried after a second, then less often.
    public init(
        ids: [ID] = [], pageWidth: Double = 0, clock: any Clock<Duration> = ContinuousClock(),
        standIn: @escaping @MainActor (ID) -> (any BackgroundSource)? = { _ in nil },
        load: @escaping @Sendable (ID) async throws -> (any BackgroundSource)?
    ) {
        settings = Watched(Settings(layout: BackgroundCalculator(colors: [], pageWidth: pageWidth)))
        self.clock = FrameClock(clock)
        store = LookStore(standIn: standIn)
        loads = LoadQueue(load: load, store: store, clock: self.clock)
        composer = FrameComposer(settings: settings.unobserved, store: store, loads: loads)
        frame = Watched(composer.frame(at: .zero))
        loads.onChange = { [weak self] in self?.refresh() }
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

    /// Sets the position from the pictures' centers, which survive insertion, rotation and right-to-left.
    ///
    /// The color blends the two pictures on either side of the viewport's center, or is the nearest one's if
    /// all are on one side. Ids not in ``ids`` are ignored. If that leaves none, the gallery does not move.
    ///
    /// - Parameter centers: Each visible picture's center, from the viewport's center. The axis and its sign
    ///   do not matter. `[id: 0]` opens at a picture, before any layout.
    public func follow(centers: [ID: Double]) {
        guard !centers.isEmpty else { return }
        finder.centers = centers
        move()
    }

    /// The scroll offset. The position follows this or ``follow(centers:)``, whichever was used last.
    ///
    /// Setting it takes constant time, and allocates only when another picture comes near.
    public var offset: Double {
        get { scroll.value }
        set {
            scroll.value = newValue
            finder.centers = nil
            move()
        }
    }

    /// The background color.
    public var color: SRGBColor { show(shownColor) }

    /// Black or white, whichever is easier to read on ``color``.
    public var textColor: SRGBColor { show(shownText) }

    /// The background's nine colors, which differ only in the ambient ``style``.
    public var ambient: AmbientGrid { AmbientGrid(colorOfCell: show(frame).color) }

    /// The picture that is nearest to the viewport's center, or to the offset.
    public var currentID: ID? { nearest.value }

    /// The last error of each picture within two pages whose load threw. It stays until a load returns.
    public var failures: [ID: any Error] { nearbyFailures.value.mapValues(\.error) }

    /// The offset at which the gallery rests on a picture, or nil if the id is unknown or has no stop yet.
    public func offset(of id: ID) -> Double? {
        let layout = settings.value.layout
        guard let page = ids.firstIndex(of: id), page < layout.colors.count else { return nil }
        return layout.offset(ofPage: page)
    }

    /// Reloads a picture, now or when it comes near. It keeps its color meanwhile, and if the load fails.
    public func reload(_ id: ID) {
        loads.reload(id)
        refresh()
    }

    /// Waits until nearby loads and fades end, or the task is canceled. Retries due later are not awaited.
    public func settled() async {
        let now = clock.now()
        guard !isSettled(forRetriesDueBy: now) else { return }
        let (end, waiter) = AsyncStream<Void>.makeStream()
        waiters.append((now, waiter))
        for await _ in end {}
    }

    func change(_ body: (inout Settings) -> Void) {
        let before = settings.unobserved
        var after = before
        body(&after)
        after.countPages()
        guard after != before else { return }
        settings.value = after
        if after.ids != before.ids { finder.reorder(to: after.ids) }
        finder.find(offset: scroll.unobserved, in: after.layout)
        refresh()
    }

    private var position: PagePosition { finder.position }

    /// The pictures within loading reach, the current one first.
    private var nearbyIDs: [ID] {
        settings.unobserved.ids(within: Settings.loadingReach, of: position.current)
    }

    private func isSettled(forRetriesDueBy time: Duration) -> Bool {
        ticker == nil && !nearbyIDs.contains { loads.isPending($0, at: time) }
    }

    private func show<Value>(_ watched: Watched<Value>) -> Value {
        composer.markShown()
        return watched.value
    }

    private func move() {
        let before = position
        finder.find(offset: scroll.unobserved, in: settings.unobserved.layout)
        if (position.page, position.next, position.current) == (before.page, before.next, before.current) {
            composer.slide(to: position)
            draw()
        } else {
            refresh()
        }
    }

    /// Updates the state after the pages in view or the settings have changed, or a load has ended.
    private func refresh() {
        let nearby = nearbyIDs
        if let current = nearby.first, current != nearest.unobserved { loads.arrive(at: current) }
        nearest.value = nearby.first
        nearbyFailures.value = loads.failures(among: nearby)
        composer.aim(
            at: position, in: settings.unobserved, isFollowing: finder.centers != nil, time: clock.now())
        draw()
        loadSoon()
    }

    private func draw() {
        frame.value = composer.frame(at: clock.now())
        shownColor.value = frame.unobserved.color(ofCell: nil)
        shownText.value = shownColor.unobserved.text
        if frame.unobserved.time != nil, ticker == nil { startTicking() }
    }

    private func startTicking() {
        ticker = Task { [weak self, clock] in
            while let time = self?.frame.unobserved.time {
                guard (try? await clock.sleep(time + Self.frameInterval)) != nil else { break }
                self?.draw()
            }
            self?.ticker = nil
            self?.wakeWaiters()
        }
    }

    /// Requests loads after this turn of the main actor. A rotation or an insertion sets two values, and
    /// between the two the gallery's position is wrong.
    private func loadSoon() {
        guard !needsLoading else { return }
        needsLoading = true
        Task { [weak self] in
            guard let self else { return }
            needsLoading = false
            composer.markShown()
            let kept = settings.unobserved.ids(within: Settings.keepingReach, of: position.current)
            loads.request(nearbyIDs, keeping: Set(kept))
            wakeWaiters()
        }
    }

    private func wakeWaiters() {
        waiters.removeAll { waiter in
            guard isSettled(forRetriesDueBy: waiter.since) else { return false }
            waiter.end.finish()
            return true
        }
    }
}
