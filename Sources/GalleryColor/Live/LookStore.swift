/// Loads the colors of the pictures that are near, and keeps those of a bounded number.
@MainActor
final class LookStore<ID: Hashable & Sendable> {
    /// Only the colors of a source, since a record may hold whole thumbnails.
    private struct Entry {
        var average: SRGBColor?
        var accent: SRGBColor?
        var grid: AmbientGrid?
        /// Whether the loader has answered, with colors or without.
        var isFinal: Bool = false
        var hasFailed: Bool = false
        var lastUse: Int = 0

        mutating func take(_ source: (any BackgroundSource)?) {
            guard let source, let color = source.averageColor else { return }
            average = color
            accent = source.accent
            grid = source.ambient
        }
    }

    static var capacity: Int { 1024 }

    var onAnswer: () -> Void = {}

    private let load: @Sendable (ID) async throws -> (any BackgroundSource)?
    private let standIn: @MainActor (ID) -> (any BackgroundSource)?
    private var entries: [ID: Entry] = [:]
    private var loads: [ID: Task<Void, Never>] = [:]
    private var uses: Int = 0

    init(
        load: @escaping @Sendable (ID) async throws -> (any BackgroundSource)?,
        standIn: @escaping @MainActor (ID) -> (any BackgroundSource)?
    ) {
        self.load = load
        self.standIn = standIn
    }

    deinit { for task in loads.values { task.cancel() } }

    func hasAnswer(for id: ID) -> Bool { entries[id]?.isFinal ?? false }

    /// What was loaded, or else what stands in.
    func look(of id: ID, style: GalleryStyle) -> PageLook? {
        let entry = use(id)
        return entry.average.map {
            PageLook(
                color: style == .accent ? entry.accent ?? $0 : $0, grid: style == .ambient ? entry.grid : nil)
        }
    }

    /// Starts the loads of `wanted` in order, and cancels any that is not among `kept`.
    func request(_ wanted: [ID], keeping kept: Set<ID>) {
        for id in loads.keys where !kept.contains(id) { loads.removeValue(forKey: id)?.cancel() }
        // One that failed is tried again when it comes back.
        for (id, entry) in entries where entry.hasFailed && !kept.contains(id) { entries[id] = nil }
        for id in wanted where !use(id).isFinal && loads[id] == nil {
            loads[id] = Task { [weak self, load] in
                guard !Task.isCancelled else { return }
                let source = try? await load(id)
                if !Task.isCancelled { self?.answer(id, with: source) }
            }
        }
    }

    /// Its colors stay until the new ones come.
    func invalidate(_ id: ID) {
        loads.removeValue(forKey: id)?.cancel()
        entries[id]?.isFinal = false
    }

    private func answer(_ id: ID, with source: (any BackgroundSource)?) {
        var entry = use(id)
        entry.take(source)
        entry.isFinal = true
        entry.hasFailed = source == nil
        entries[id] = entry
        loads[id] = nil
        onAnswer()
    }

    private func use(_ id: ID) -> Entry {
        var entry = entries[id] ?? Entry()
        if entries[id] == nil { entry.take(standIn(id)) }
        uses += 1
        entry.lastUse = uses
        entries[id] = entry
        if entries.count > Self.capacity {
            // A quarter goes at once, so that sorting is rare.
            let oldest = entries.sorted { $0.value.lastUse < $1.value.lastUse }.prefix(Self.capacity / 4)
            for (id, _) in oldest { entries[id] = nil }
        }
        return entry
    }
}
