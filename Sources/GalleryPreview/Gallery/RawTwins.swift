import GalleryCodecs
import GalleryColor
import GalleryImaging

/// Drops each raw file that has a JPEG of the same name. A camera may write both for one shot.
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
