import GalleryColor

/// A decoder that leaves all the work to its library.
protocol LibraryDecoder: ImageDecoder {
    var library: LibraryReader { get }
}

extension LibraryDecoder {
    var header: ImageHeader { library.header }

    func decode(into sink: any PixelSink, shrink: Int) throws(ImageError) -> Extent {
        try library.decode(into: sink)
    }
}
