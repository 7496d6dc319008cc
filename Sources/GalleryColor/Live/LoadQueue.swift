/// Decides which pictures load and when: a few at a time, nearest first, once the gallery has slowed down.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor
final class LoadQueue<ID: Hashable & Sendable> {
    typealias Loader = @Sendable (ID) async throws -> (any BackgroundSource)?

    /// A load that threw, or that returned nil.
    private struct Setback {
        let failure: LoadFailure?
        /// How long to wait before the retry.
        var delay: Duration
        /// When the retry is due. Nil if only `arrive(at:)` or `reload` will cause one.
        var retryTime: Duration?
    }

    /// The limit on concurrent loads: enough for the current picture and its two neighbors.
    private static var mostLoads: Int { 3 }
    /// A higher limit for the current picture, so it need not wait for slow loads of the four just passed.
    private static var mostLoadsWithCurrent: Int { 5 }
    /// Loads start once a picture has been current this long. Any shorter, and it is only scrolling past.
    private static var dwell: Duration { .milliseconds(150) }
    /// The wait doubles with each failure in a row.
    private static var firstRetryDelay: Duration { .seconds(1) }
    private static var longestRetryDelay: Duration { .seconds(300) }
    /// How long a canceled load that keeps running counts against the limit, in case it never returns.
    private static var patience: Duration { .seconds(10) }

    /// Called when a load has ended or a wait is over. The owner then calls `request` again.
    var onChange: () -> Void = {}

    private let load: Loader
    private let store: LookStore<ID>
    private let clock: FrameClock
    private var running: [ID: (number: Int, task: Task<Void, Never>)] = [:]
    /// For each canceled load's number, the time until which it counts against the limit.
    private var stragglers: [Int: Duration] = [:]
    private var setbacks: [ID: Setback] = [:]
    private(set) var loadCount: Int = 0
    private var dwellEnd: Duration = .zero
    private var alarm: Task<Void, Never>?

    init(load: @escaping Loader, store: LookStore<ID>, clock: FrameClock) {
        self.load = load
        self.store = store
        self.clock = clock
    }

    deinit {
        alarm?.cancel()
        for load in running.values { load.task.cancel() }
    }

    /// Whether a load has ended for a picture, with colors or without.
    func hasAnswer(for id: ID) -> Bool { store.isLoaded(id) || setbacks[id] != nil }

    /// Whether a picture is loading, or waits only for its turn. A retry counts if it is due by `time`.
    func isPending(_ id: ID, at time: Duration) -> Bool {
        guard let setback = setbacks[id] else { return !store.isLoaded(id) }
        return setback.retryTime.map { $0 <= time } ?? false
    }

    func failures(among ids: [ID]) -> [ID: LoadFailure] {
        setbacks.filter { ids.contains($0.key) }.compactMapValues(\.failure)
    }

    /// Records that a picture has become the current one. A gallery's first picture loads without delay.
    func arrive(at id: ID) {
        setbacks[id]?.retryTime = .zero
        if loadCount > 0 { dwellEnd = clock.now() + Self.dwell }
    }

    func reload(_ id: ID) {
        cancel(id)
        store.invalidate(id)
        setbacks[id]?.delay = .zero
        setbacks[id]?.retryTime = .zero
    }

    /// Starts loading `wanted`, current picture first, as the limits allow. Cancels loads not in `kept`.
    func request(_ wanted: [ID], keeping kept: Set<ID>) {
        let now = clock.now()
        for id in running.keys where !kept.contains(id) { cancel(id) }
        setbacks = setbacks.filter { kept.contains($0.key) }
        stragglers = stragglers.filter { $0.value > now }
        for id in wanted where now >= dwellEnd && running[id] == nil && isPending(id, at: now) {
            let limit = id == wanted.first ? Self.mostLoadsWithCurrent : Self.mostLoads
            if running.count + stragglers.count < limit { start(id) }
        }
        let deadlines = [dwellEnd] + stragglers.values + wanted.compactMap { setbacks[$0]?.retryTime }
        setAlarm(for: deadlines.filter { $0 > now }.min())
    }

    private func start(_ id: ID) {
        loadCount += 1
        let number = loadCount
        let task = Task { [weak self, load] in
            let outcome = await Self.run(load, for: id)
            self?.finish(id, number: number, with: outcome)
        }
        running[id] = (number, task)
    }

    /// Runs a load and extracts the source's colors, both off the main actor.
    private nonisolated static func run(_ load: Loader, for id: ID) async -> Result<LoadedColors?, any Error>
    {
        do {
            try Task.checkCancellation()
            return .success(try await load(id).map(LoadedColors.init))
        } catch {
            return .failure(error)
        }
    }

    private func finish(_ id: ID, number: Int, with outcome: Result<LoadedColors?, any Error>) {
        defer { onChange() }
        stragglers[number] = nil
        guard running[id]?.number == number else { return }
        running[id] = nil
        switch outcome {
        case .success(let colors?):
            store.add(colors, for: id)
            setbacks[id] = nil
        case .success(nil):
            setbacks[id] = Setback(failure: nil, delay: .zero, retryTime: nil)
        case .failure(let error):
            let doubled = (setbacks[id]?.delay ?? .zero) * 2
            let delay = min(max(doubled, Self.firstRetryDelay), Self.longestRetryDelay)
            let failure = LoadFailure(error: error, loadNumber: number)
            setbacks[id] = Setback(failure: failure, delay: delay, retryTime: clock.now() + delay)
        }
    }

    private func cancel(_ id: ID) {
        guard let load = running.removeValue(forKey: id) else { return }
        load.task.cancel()
        stragglers[load.number] = clock.now() + Self.patience
    }

    private func setAlarm(for time: Duration?) {
        alarm?.cancel()
        alarm = time.map { time in
            Task { [weak self, clock] in
                if (try? await clock.sleep(time)) != nil { self?.onChange() }
            }
        }
    }
}

/// A load's error, made `Equatable` by the load's number so that observers are notified of each one once.
struct LoadFailure: Equatable {
    let error: any Error
    let loadNumber: Int

    static func == (first: LoadFailure, second: LoadFailure) -> Bool { first.loadNumber == second.loadNumber }
}
