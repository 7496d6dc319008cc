import GalleryColor

/// Lays out records as text. No layout looks ahead or back, so records stream out in constant memory.
package protocol RecordLayout {
    var opening: String { get }
    func text(for record: ImageRecord, isFirst: Bool) -> String
    var closing: String { get }
}

extension RecordLayout {
    package var opening: String { "" }
    package var closing: String { "" }
}
