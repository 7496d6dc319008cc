import GalleryCodecs
import GalleryColor
import GalleryImaging

/// A camera may write each shot twice, and a gallery shows only the JPEG.
enum RawTwins {
    static func removed(from inputs: [ImageInput], console: Console) -> [ImageInput] {
        func stem(of input: ImageInput, inFormat id: String) -> ArraySlice<UInt8>? {
            guard let ending = input.path.fileExtension, ImageFormat.named(byExtension: ending)?.id == id
            else { return nil }
            return input.path.bytes.dropLast(ending.utf8.count)
        }
        let jpegs = Set(inputs.compactMap { stem(of: $0, inFormat: "jpeg") })
        let kept = inputs.filter { stem(of: $0, inFormat: "raw").map(jpegs.contains) != true }
        if kept.count < inputs.count {
            console.report(
                "passed over raw files that have a JPEG of the same name (files: \(inputs.count - kept.count))"
            )
        }
        return kept
    }
}
