import GalleryColor

/// What one page of a gallery shows, and the words that go with it.
package struct PageFigure {
    package struct Image {
        /// A URL, and the size of the picture there.
        package let source: String
        package let width: Int
        package let height: Int
        /// The same picture in each width that there is, for the browser to choose from.
        package var choices: [(url: String, width: Int)] = []
        /// A `data:` URL to show until the picture has loaded.
        package var placeholder: String?
        package var isCutout: Bool = false

        package init(source: String, width: Int, height: Int) {
            self.source = source
            self.width = width
            self.height = height
        }
    }

    package enum Content {
        case image(Image)
        case note(String)
        case blank
    }

    package var content: Content
    package var notes = PictureNotes()

    init(content: Content) { self.content = content }

    /// Words in place of a picture that could not be read.
    package init(problem: ImageError) {
        content = .note(problem.message.prefix(1).uppercased() + problem.message.dropFirst() + ".")
    }

    package init(_ picture: GalleryPage.Picture) {
        switch picture {
        case .embedded(let file):
            let url = "data:\(file.mediaType);base64,\(Base64.text(file.bytes))"
            var image = Image(source: url, width: file.width, height: file.height)
            image.placeholder = file.placeholder
            image.isCutout = file.hasTransparency
            content = .image(image)
        case .linked(let path, let width, let height):
            content = .image(Image(source: path.forURL, width: width, height: height))
        case .note(let text): content = .note(text)
        case .blank: content = .blank
        }
    }
}
