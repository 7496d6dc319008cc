/// What stands under each picture.
package enum CaptionStyle: String, CaseIterable, Sendable {
    /// The title from the manifest or from the picture's own metadata, if there is one.
    case title
    /// The file's name and the color.
    case name
    case none
}
