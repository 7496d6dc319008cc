import GalleryColor

/// A decoder that leaves all the work to its library.
protocol LibraryDecoder: FileDecoder {
    var library: LibraryReader { get }
}

extension LibraryDecoder {
    var header: ImageHeader { library.header }

    func decode(into sink: any PixelSink) throws(ImageError) -> Extent {
        try library.decode(into: sink)
    }
}
