/// A loaded picture's colors, without the rest of their source, since a record may hold whole thumbnails.
struct LoadedColors: BackgroundSource {
    let averageColor: SRGBColor?
    let accent: SRGBColor?
    let ambient: AmbientGrid?

    init(_ source: any BackgroundSource) {
        averageColor = source.averageColor
        accent = source.accent
        ambient = source.ambient
    }
}

/// A least-recently-used cache of pictures' colors, from their loads or their stand-ins.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor
final class LookStore<ID: Hashable & Sendable> {
    private struct Entry {
        /// Nil while nothing has given the picture a color.
        var source: (any BackgroundSource)?
        /// The look in the last style that was asked for. It is cached because a hash's grid takes a decode.
        var shown: (style: GalleryStyle, look: PageLook)?
        var isLoaded: Bool = false
        var lastUse: Int = 0
    }

    private static var capacity: Int { 1024 }

    private let standIn: @MainActor (ID) -> (any BackgroundSource)?
    private var entries: [ID: Entry] = [:]
    private var uses: Int = 0

    init(standIn: @escaping @MainActor (ID) -> (any BackgroundSource)?) { self.standIn = standIn }

    func isLoaded(_ id: ID) -> Bool { entries[id]?.isLoaded ?? false }

    /// The look from the picture's load, or else its stand-in. With neither, `standIn` is called each time.
    func look(of id: ID, style: GalleryStyle) -> PageLook? {
        var entry = entries[id] ?? Entry()
        if entry.shown?.style != style {
            guard let source = entry.source ?? standIn(id), let look = PageLook(source, style: style) else {
                return nil
            }
            entry.source = source
            entry.shown = (style, look)
        }
        keep(entry, for: id)
        return entry.shown?.look
    }

    /// Stores a load's result. If that has no color, the picture keeps its previous one.
    func add(_ colors: LoadedColors, for id: ID) {
        var entry = colors.averageColor == nil ? entries[id] ?? Entry() : Entry(source: colors)
        entry.isLoaded = true
        keep(entry, for: id)
    }

    /// Marks a picture as not loaded. Its colors stay until new ones arrive.
    func invalidate(_ id: ID) { entries[id]?.isLoaded = false }

    private func keep(_ entry: Entry, for id: ID) {
        uses += 1
        var entry = entry
        entry.lastUse = uses
        entries[id] = entry
        guard entries.count > Self.capacity else { return }
        // Evict a quarter at once, so that sorting is rare.
        let oldest = entries.sorted { $0.value.lastUse < $1.value.lastUse }.prefix(Self.capacity / 4)
        for (id, _) in oldest { entries[id] = nil }
    }
}
