import GalleryColor
import GalleryImaging

/// What pictures can be sorted by.
package enum PictureOrder: String, CaseIterable, Sendable {
    case name, date, newest, color

    package typealias Facts = (record: ImageRecord, taken: CaptureTime?)

    var isByTime: Bool { self == .date || self == .newest }

    /// Sorts the items. Those with no date or no color come last, and those that tie keep their order.
    package func sorted<Item>(
        _ items: [Item], style: GalleryStyle = .average,
        by facts: (Item) -> Facts
    ) -> [Item] {
        switch self {
        case .name: return NaturalOrder.sorted(items) { facts($0).record.path }
        case .color:
            return ColorOrder.indices(of: items.map { style.color(of: facts($0).record) }).map { items[$0] }
        case .date, .newest:
            let times = items.map(facts).map {
                $0.record.metadata.taken.flatMap(CaptureTime.init) ?? $0.taken
            }
            // Times are compared as instants only if all have a UTC offset, and otherwise as local times.
            let hasOffsets = times.allSatisfy { $0 == nil || $0?.instant != nil }
            let keys = times.map { (hasOffsets ? $0?.instant ?? 0 : 0, $0?.local ?? "", $0?.fraction ?? "") }
            let dated = items.indices.filter { times[$0] != nil }.sorted {
                self == .date ? keys[$0] < keys[$1] : keys[$0] > keys[$1]
            }
            return (dated + items.indices.filter { times[$0] == nil }).map { items[$0] }
        }
    }
}
