import GalleryCodecs
import GalleryColor

/// Where an image comes from.
package enum ImageInput: Sendable {
    case file(ImagePath)
    case memory(Memory)
    /// An image that its caller has decoded already.
    case pixels(Memory, BarePixels)
    /// A file that the caller keeps open until the work is done.
    case descriptor(Int32)
    /// An input that the user named explicitly. It is read in any format, unless formats were specified.
    indirect case named(ImageInput)
    /// Something that failed before it could be opened, and still gets its record.
    case failed(ImagePath, ImageError)

    /// Invariant: nothing writes to the buffer, so any thread may read it.
    package struct Memory: @unchecked Sendable {
        let buffer: UnsafeRawBufferPointer
        fileprivate var owner: Scratch<UInt8>?

        /// The caller keeps the bytes alive and unchanged until the work is done.
        package init(borrowing buffer: UnsafeRawBufferPointer) { self.buffer = buffer }
    }

    /// An input that keeps a copy of the bytes.
    package static func bytes(_ bytes: [UInt8]) -> ImageInput {
        let owner = Scratch(copying: bytes)
        var memory = Memory(borrowing: UnsafeRawBufferPointer(start: owner.start, count: bytes.count))
        memory.owner = owner
        return .memory(memory)
    }

    package var path: ImagePath {
        switch self {
        case .file(let path), .failed(let path, _): path
        case .memory, .pixels, .descriptor: .unnamed
        case .named(let input): input.path
        }
    }

    /// The limits as they apply to this input.
    func applying(_ limits: ImageLimits) -> ImageLimits {
        guard case .named = self, limits.formats == nil else { return limits }
        return ImageLimits(pixels: limits.pixels, formats: Set(ImageFormat.all.map(\.id)))
    }

    func makeSource() throws(ImageError) -> ByteSource {
        switch self {
        case .file(let path): try ByteSource(path: path)
        case .memory(let memory), .pixels(let memory, _): ByteSource(borrowing: memory.buffer)
        case .descriptor(let descriptor): try ByteSource(borrowing: descriptor)
        case .named(let input): try input.makeSource()
        case .failed(_, let error): throw error
        }
    }
}
