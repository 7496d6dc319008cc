import GalleryCodecs
import GalleryColor
import GalleryImaging

/// A camera may write each shot twice, and a gallery shows only the JPEG.
package enum RawTwins {
    package static func removed(from inputs: [ImageInput]) -> [ImageInput] {
        func stem(of input: ImageInput, inFormat id: String) -> ArraySlice<UInt8>? {
            guard let ending = input.path.fileExtension, ImageFormat.named(byExtension: ending)?.id == id
            else { return nil }
            return input.path.bytes.dropLast(ending.utf8.count)
        }
        let jpegs = Set(inputs.compactMap { stem(of: $0, inFormat: "jpeg") })
        return inputs.filter { stem(of: $0, inFormat: "raw").map(jpegs.contains) != true }
    }
}
