import GalleryCodecs
import GalleryColor

/// Everything that is wanted of one image.
package struct Request: Sendable {
    package var options = MeasureOptions()
    package var isExact: Bool = false
    package var maxPixels: Int = GalleryAnalyzer.defaultMaxPixels
    /// The ids of the formats to read. Nil stands for the default ones.
    package var formats: Set<String>?
    /// Whether the small copy that a file holds of its picture may be measured in its place.
    package var usesEmbeddedPreview: Bool = false
    /// Whether the colors are wanted. If not, the record has only what else was asked for.
    package var isMeasured: Bool = true
    package var thumbnails: ThumbnailOptions?
    /// Whether the record is to have the fields of `--metadata`.
    package var includesMetadata: Bool = false
    /// Whether the result is to have what the file says about its picture.
    package var readsNotes: Bool = false

    /// Set where the input is no file, but pixels.
    package var pixels: BarePixels?

    /// Raise this whenever a change gives some image another record, so that caches measure it again.
    static let formulaVersion: Int = 4
}
