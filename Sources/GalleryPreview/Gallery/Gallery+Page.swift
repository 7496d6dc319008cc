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

        /// A page from a manifest. Its picture is sought beside the manifest, then from the current folder.
        package init(record: ImageRecord, savedIn manifest: ImagePath, isCSV: Bool) {
            self.record = record
            // An empty title in JSON hides the description too. In CSV it may only mean that nobody gave one.
            if !isCSV, record.hidesCaption { self.record?.metadata.description = nil }
            let nearby = manifest.folder.appending(record.path)
            input = .named(.file(FileSystem.kind(of: nearby) == nil ? record.path : nearby))
        }

        /// The picture to show. A saved record may have no path, or say that its file cannot be read.
        var picture: ImageInput? { record?.path.bytes.isEmpty == true || record?.error != nil ? nil : input }

        /// Whether the picture was found by scanning a folder, rather than named directly.
        var isFromFolder: Bool { if case .file = input { true } else { false } }
    }
}
