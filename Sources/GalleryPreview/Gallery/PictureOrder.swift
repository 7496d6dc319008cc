import GalleryColor
import GalleryImaging

/// What pictures can be sorted by.
package enum PictureOrder: String, CaseIterable, Sendable {
    case name, date, color

    /// Those that have no date or no color come last. Pictures that tie stay as they were.
    package func sorted<Item>(
        _ items: [Item], style: GalleryStyle = .average,
        by facts: (Item) -> (record: ImageRecord, taken: CaptureTime?)
    ) -> [Item] {
        switch self {
        case .name: return NaturalOrder.sorted(items) { facts($0).record.path }
        case .color:
            return ColorOrder.indices(of: items.map { style.color(of: facts($0).record) }).map { items[$0] }
        case .date:
            let times = items.map(facts).map {
                $0.record.metadata.taken.flatMap(CaptureTime.init) ?? $0.taken
            }
            // A clock with no offset cannot be set beside one that has it, except as both read.
            let hasOffsets = times.allSatisfy { $0 == nil || $0?.instant != nil }
            let keys = times.enumerated().map { index, time in
                (
                    time == nil ? 1 : 0, hasOffsets ? time?.instant ?? 0 : 0, time?.local ?? "",
                    time?.fraction ?? "", index
                )
            }
            return keys.sorted(by: <).map { items[$0.4] }
        }
    }
}
