import GalleryCodecs
import GalleryColor
import GallerySystem

/// One item of a batch.
package enum ImageInput: Sendable {
    case file(ImagePath)
    case bytes([UInt8])
    /// Bytes that the caller keeps alive and unchanged until the work is done.
    case borrowed(BorrowedBytes)
    /// A file that the caller keeps open until the work is done.
    case descriptor(Int32)
    /// One that the user has picked out, and that is read in any format unless formats were given.
    indirect case named(ImageInput)
    /// Something that failed before it could be opened, and still gets its record.
    case failed(ImagePath, ImageError)

    /// Invariant: nothing writes to the buffer, so any thread may read it.
    package struct BorrowedBytes: @unchecked Sendable {
        let buffer: UnsafeRawBufferPointer

        package init(_ buffer: UnsafeRawBufferPointer) { self.buffer = buffer }
    }

    package var path: ImagePath {
        switch self {
        case .file(let path), .failed(let path, _): path
        case .bytes, .borrowed, .descriptor: .unnamed
        case .named(let input): input.path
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
        func open(_ input: ImageInput) throws(ImageError) -> Value {
            try cancellation?.check()
            switch input {
            case .file(let path): return try read(ByteSource(path: path)).get()
            case .bytes(let bytes): return try bytes.withUnsafeBytes { read(ByteSource(borrowing: $0)) }.get()
            case .borrowed(let bytes): return try read(ByteSource(borrowing: bytes.buffer)).get()
            case .descriptor(let descriptor): return try read(ByteSource(borrowing: descriptor)).get()
            case .named(let input): return try open(input)
            case .failed(_, let error): throw error
            }
        }
        return try ResourceGate.shared.run { () throws(ImageError) in try open(self) }
    }
}

extension ImageFormat {
    /// The format of a file's content.
    package static func recognize(file: ImagePath) throws(ImageError) -> ImageFormat? {
        try ImageInput.file(file).withSource(cancellation: nil, recognize)
    }
}
