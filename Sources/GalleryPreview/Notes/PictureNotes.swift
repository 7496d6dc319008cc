import GalleryCodecs
import GalleryColor
import GalleryImaging

/// What a photographer wrote about a picture: from its XMP, or else from its Exif or IPTC.
package struct PictureNotes: Sendable {
    package var title: String?
    package var alt: String?
    package var artist: String?
    package var copyright: String?

    package init() {}

    /// A file that cannot be read has no notes. Decoding it will say why.
    package init(of input: ImageInput) {
        guard let metadata = try? input.withSource(cancellation: nil, PictureMetadata.init) else { return }
        let xmp = XMPProperties(metadata.xmp ?? "")
        let boilerplate = Boilerplate(
            fileName: input.path.name.description, camera: metadata.texts[.cameraModel])
        func firstWritten(_ candidates: String?...) -> String? {
            candidates.compactMap { $0?.oneLine }.first { !boilerplate.matches($0) }
        }
        let description = firstWritten(xmp["description"]?.first, metadata.texts[.description])
        title = firstWritten(xmp["title"]?.first, metadata.texts[.title], description)
        alt = firstWritten(xmp["AltTextAccessibility"]?.first, description)
        artist = xmp["creator"]?.joined(separator: "; ") ?? metadata.texts[.artist]
        copyright = xmp["rights"]?.first ?? metadata.texts[.copyright]
    }
}
