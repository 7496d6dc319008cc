import GalleryColor
import GalleryImaging

/// What pictures can be sorted by.
package enum PictureOrder: String, CaseIterable, Sendable {
    case name, date, newest, color

    package typealias Facts = (record: ImageRecord, taken: CaptureTime?)

    var isByTime: Bool { self == .date || self == .newest }

    /// Those that have no date or no color come last. Pictures that tie stay as they were.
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
            // A clock with no offset cannot be set beside one that has it, except as both read.
            let hasOffsets = times.allSatisfy { $0 == nil || $0?.instant != nil }
            let keys = times.map { (hasOffsets ? $0?.instant ?? 0 : 0, $0?.local ?? "", $0?.fraction ?? "") }
            let dated = items.indices.filter { times[$0] != nil }.sorted {
                self == .date ? keys[$0] < keys[$1] : keys[$0] > keys[$1]
            }
            return (dated + items.indices.filter { times[$0] == nil }).map { items[$0] }
        }
    }
}
