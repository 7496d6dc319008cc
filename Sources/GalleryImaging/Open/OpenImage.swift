import GalleryCodecs
import GalleryColor
import GallerySystem

/// An image whose format and size are within the limits, and whose pixels are still unread.
///
/// ```swift
/// let image = try OpenImage(.file("pier.heic"), ImageLimits())
/// let record = try image.read(measuring: Measuring(), thumbnails: [ThumbnailSpec(.longerSide(320))])
/// ```
package struct OpenImage {
    package let file: ImageFile
    /// Nil for pixels that were decoded elsewhere.
    let format: ImageFormat?
    let decoder: any ImageDecoder

    package init(_ input: ImageInput, _ limits: ImageLimits, cancellation: Cancellation? = nil)
        throws(ImageError)
    {
        try self.init(ImageFile(input, cancellation: cancellation), limits)
    }

    init(_ file: ImageFile, _ limits: ImageLimits) throws(ImageError) {
        self.file = file
        if case .pixels(_, let pixels) = file.input {
            format = nil
            decoder = try pixels.decoder(for: file.source, limits: limits)
            return
        }
        let opened = try file.source.checked { () throws(ImageError) in
            try ImageFormat.open(file.source, limits: file.input.applying(limits))
        }
        format = opened.format
        let converted = try opened.decoder.convertingPictures { bytes, limits throws(ImageError) in
            try Self.plainPicture(bytes, limits: limits, cancellation: file.source.cancellation)
        }
        decoder = converted ?? opened.decoder
    }

    package var header: ImageHeader { decoder.header }
}
