import GalleryColor

/// One item of a batch.
package enum ImageInput: Sendable {
    case file(ImagePath)
    case bytes([UInt8])
    /// Something that failed before it could be opened, and still gets its record.
    case failed(ImagePath, ImageError)

    /// The path of an image that has none.
    package static let unnamed: ImagePath = "-"

    package var path: ImagePath {
        switch self {
        case .file(let path), .failed(let path, _): path
        case .bytes: Self.unnamed
        }
    }

    func withSource<Value>(_ body: (ByteSource) throws(ImageError) -> Value) throws(ImageError) -> Value {
        switch self {
        case .file(let path): return try ByteSource(path: path).checked(body).get()
        case .bytes(let bytes):
            return try bytes.withUnsafeBytes { ByteSource(borrowing: $0).checked(body) }.get()
        case .failed(_, let error): throw error
        }
    }
}
