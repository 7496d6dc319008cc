import GalleryCodecs
import GalleryColor
import GallerySystem

/// An XMP file beside a picture, in which editors keep metadata that they do not write into the picture.
struct Sidecar {
    private static let endings: [String] = [".xmp", ".XMP"]

    let properties: XMPProperties

    /// False if the sidecar names another extension as its own, as a raw file's does beside a JPEG.
    func isFor(_ picture: ImagePath) -> Bool {
        properties[.sidecarExtension].allSatisfy { $0.lowercased() == picture.fileExtension }
    }

    /// A picture's sidecars: darktable's `x.jpg.xmp`, which is for this file alone, then Lightroom's `x.xmp`.
    ///
    /// Throws if one is there and cannot be read, since it may hold the credits or reject the photo.
    static func all(beside picture: ImagePath) throws(ImageError) -> [Sidecar] {
        var stems = [picture.bytes]
        if picture.fileExtension != nil, let dot = picture.bytes.lastIndex(of: UInt8(ascii: ".")) {
            stems.append(Array(picture.bytes[..<dot]))
        }
        let paths = stems.compactMap { stem in
            endings.lazy.map { ImagePath(bytes: stem + $0.utf8) }.first {
                FileSystem.kind(of: $0) == .regular
            }
        }
        return try paths.filter { $0 != picture }.map { path throws(ImageError) in try Sidecar(path) }
    }

    private init(_ path: ImagePath) throws(ImageError) {
        let stored: StoredMetadata
        do {
            let source = try ByteSource(path: path)
            stored = try source.checked { () throws(ImageError) in StoredMetadata(sidecar: source) }
        } catch {
            throw ImageError(error.code, "cannot read its sidecar \(path.name): \(error.message)")
        }
        properties = try XMPProperties(of: stored, named: "its sidecar \(path.name)")
    }
}
