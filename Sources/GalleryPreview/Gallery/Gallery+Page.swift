import GalleryColor
import GalleryImaging
import GalleryManifests
import GallerySystem

extension Gallery {
    package struct Page: Sendable {
        /// Where the picture is. A plain color has none.
        var input: ImageInput?
        /// Nil until the page is measured.
        package internal(set) var record: ImageRecord?

        package init(_ input: ImageInput) { self.input = input }

        package init(record: ImageRecord) { self.record = record }

        /// A page from a manifest. Its picture is looked for beside the manifest, and then from the current folder.
        package init(record: ImageRecord, savedIn manifest: ImagePath, isCSV: Bool) {
            self.record = record
            // In CSV, an empty cell beside a description is a title that nobody gave. In JSON it hides the caption.
            if !isCSV, record.hidesCaption { self.record?.metadata.description = nil }
            let nearby = manifest.folder.appending(record.path)
            input = .named(.file(FileSystem.kind(of: nearby) == nil ? record.path : nearby))
        }

        /// The picture to show. A saved record may have no path, or say that its file cannot be read.
        var picture: ImageInput? { record?.path.bytes.isEmpty == true || record?.error != nil ? nil : input }

        /// Whether it was found in a folder, and not named.
        var isFromFolder: Bool { if case .file = input { true } else { false } }
    }
}
