import GalleryCodecs
import GalleryColor
import GallerySystem

/// One item of a batch.
package enum ImageInput: Sendable {
    case file(ImagePath)
    case bytes([UInt8])
    /// Bytes that the caller keeps alive and unchanged until the work is done.
    case borrowed(BorrowedBytes)
    /// Something that failed before it could be opened, and still gets its record.
    case failed(ImagePath, ImageError)

    /// Invariant: nothing writes to the buffer, so any thread may read it.
    package struct BorrowedBytes: @unchecked Sendable {
        let buffer: UnsafeRawBufferPointer

        package init(_ buffer: UnsafeRawBufferPointer) { self.buffer = buffer }
    }

    /// The path of an image that has none.
    package static let unnamed: ImagePath = "-"

    package var path: ImagePath {
        switch self {
        case .file(let path), .failed(let path, _): path
        case .bytes, .borrowed: Self.unnamed
        }
    }

    /// Runs `body` on the image's bytes. If other jobs have taken the memory or descriptors, it runs again alone.
    package func withSource<Value>(
        cancellation: Cancellation?, _ body: (ByteSource) throws(ImageError) -> Value
    )
        throws(ImageError) -> Value
    {
        func read(_ source: ByteSource) -> Result<Value, ImageError> {
            source.cancellation = cancellation
            return source.checked(body)
        }
        return try ResourceGate.shared.run { () throws(ImageError) in
            try cancellation?.check()
            switch self {
            case .file(let path): return try read(ByteSource(path: path)).get()
            case .bytes(let bytes): return try bytes.withUnsafeBytes { read(ByteSource(borrowing: $0)) }.get()
            case .borrowed(let bytes): return try read(ByteSource(borrowing: bytes.buffer)).get()
            case .failed(_, let error): throw error
            }
        }
    }
}

extension ImageFormat {
    /// The format of a file's content.
    package static func recognize(file: ImagePath) throws(ImageError) -> ImageFormat? {
        try ImageInput.file(file).withSource(cancellation: nil, recognize)
    }
}
