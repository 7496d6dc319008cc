import GalleryColor
import GalleryImaging
import GalleryRecords

/// What one page of a gallery shows, and the metadata for its caption.
struct PageFigure {
    struct Image: Sendable {
        struct File: Sendable {
            /// The URL, relative to the page's folder or to the site's.
            let url: String
            let width: Int
            let height: Int
        }

        /// The least aspect ratio at which a picture counts as a panorama.
        static let panoramaRatio: Double = 2.4

        /// The same picture in each size that there is, narrowest first.
        let files: [File]
        /// A `data:` URL to show until the picture has loaded.
        var placeholder: String?
        var isCutout: Bool = false
        /// The thumbnail for link previews, in a form that every service can show.
        var preview: File?

        var largest: File { files[files.count - 1] }
        var ratio: Double { Double(max(largest.width, 1)) / Double(max(largest.height, 1)) }
        /// Whether it is a photo of a usual shape, which makes a good cover.
        var isOrdinary: Bool { !isCutout && (0.5...2).contains(ratio) }

        /// The `srcset` attribute. `wayUp` is the relative URL of the site's folder, from the page's.
        func srcset(wayUp: String) -> String {
            files.map { "\(wayUp)\($0.url) \($0.width)w" }.joined(separator: ", ")
        }
    }

    enum Content {
        case image(Image)
        case note(String)
        case blank
    }

    var content: Content
    var metadata = PictureMetadata()
    /// The picture's ID in URLs, which lasts from one version of a site to the next.
    var link: String?

    var image: Image? { if case .image(let image) = content { image } else { nil } }
}

extension PageFigure {
    /// A message in place of a picture that could not be read.
    init(problem: ImageError) {
        content = .note(problem.message.prefix(1).uppercased() + problem.message.dropFirst() + ".")
    }

    init(_ picture: GalleryPage.Picture) {
        switch picture {
        case .embedded(let thumbnail): content = .image(Image(embedding: thumbnail))
        case .linked(let path, let width, let height):
            content = .image(Image(linking: path, width: width, height: height))
        case .note(let text): content = .note(text)
        case .blank: content = .blank
        }
    }
}

extension PageFigure.Image {
    init(embedding file: Thumbnail) {
        let url = "data:\(file.format.mediaType);base64,\(Base64.text(file.data))"
        self.init(
            files: [File(url: url, width: file.width, height: file.height)], placeholder: file.placeholder)
        isCutout = file.hasAlpha
    }

    init(linking path: ImagePath, width: Int, height: Int) {
        self.init(files: [File(url: path.forURL, width: width, height: height)])
    }
}
