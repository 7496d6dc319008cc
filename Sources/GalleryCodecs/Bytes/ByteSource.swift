internal import CGalleryShims
import GalleryColor
import GallerySystem

/// An image's bytes, in a file or in memory. Reads past the end come back short, and never trap.
package final class ByteSource {
    private static let windowSize: Int = 4096
    private static let pieceSize: Int = 1 << 16

    /// Shared with the codec shims. Invariant: it is valid for the life of this object.
    let raw = UnsafeMutablePointer<gb_source>.allocate(capacity: 1)
    private let file: OpenFile?
    private var copy: Scratch<UInt8>?
    /// The last small read, so that parsing a header does not cost a system call for each field.
    private var window: [UInt8] = []
    private var windowStart: Int = 0

    /// Once cancellation is requested, every read fails, which stops even a library in a long call.
    package var cancellation: Cancellation? {
        didSet { raw.pointee.cancellation = cancellation?.rawFlag.assumingMemoryBound(to: gb_flag.self) }
    }

    package var size: Int { Int(raw.pointee.size) }

    /// The state of the file now, or nil for bytes in memory.
    package var fileStatus: FileStatus? { try? file?.status() }

    private init(file: OpenFile?, bytes: UnsafePointer<UInt8>?, size: Int) {
        self.file = file
        raw.initialize(
            to: gb_source(
                descriptor: file?.descriptor ?? -1, bytes: bytes, size: Int64(size), allowance: .max,
                error: 0,
                cancellation: nil))
    }

    package convenience init(path: ImagePath) throws(ImageError) {
        let (file, status): (OpenFile, FileStatus)
        do {
            file = try OpenFile(reading: path, waits: false)
            status = try file.status()
        } catch {
            throw ImageError(error.imageError.code, error.cause(opening: path))
        }
        switch status.kind {
        case .regular: self.init(file: file, bytes: nil, size: status.size)
        case .folder: throw ImageError(.unreadable, "it is a folder")
        case .other:
            throw ImageError(
                .unreadable, "it is a pipe or a device, not a regular file", cause: .notARegularFile)
        }
    }

    /// Borrows an open regular file, and leaves its position alone. Having no path, it is never cached.
    package convenience init(borrowing descriptor: Int32) throws(ImageError) {
        let status: FileStatus
        do { status = try FileStatus(descriptor: descriptor) } catch { throw error.imageError }
        guard status.kind == .regular else { throw ImageError(.unreadable, "it is not a regular file") }
        self.init(file: nil, bytes: nil, size: status.size)
        raw.pointee.descriptor = descriptor
    }

    /// Borrows `bytes`, which must outlive the source.
    package convenience init(borrowing bytes: UnsafeRawBufferPointer) {
        self.init(file: nil, bytes: bytes.baseAddress?.assumingMemoryBound(to: UInt8.self), size: bytes.count)
    }

    /// Keeps a copy of `bytes`, which are a picture inside `outer`.
    convenience init(copying bytes: [UInt8], within outer: ByteSource) {
        let copy = Scratch(copying: bytes)
        self.init(file: nil, bytes: copy.start, size: bytes.count)
        self.copy = copy
        cancellation = outer.cancellation
        raw.pointee.cancellation = outer.raw.pointee.cancellation
    }

    deinit { raw.deallocate() }

    /// Copies up to `count` bytes to `buffer`, and returns how many there were.
    func read(at offset: Int, count: Int, into buffer: UnsafeMutableRawPointer) -> Int {
        gb_source_read(raw, Int64(offset), buffer, count)
    }

    /// Up to `count` bytes from `offset`.
    package func bytes(at offset: Int, count: Int) -> [UInt8] {
        guard offset >= 0, offset < size, count > 0 else { return [] }
        let count = min(count, size - offset)
        guard count <= Self.windowSize else { return load(at: offset, count: count) }
        if offset < windowStart || offset + count > windowStart + window.count {
            window = load(at: offset, count: Self.windowSize)
            windowStart = offset
        }
        return Array(window.dropFirst(offset - windowStart).prefix(count))
    }

    package func bytes(in range: Range<Int>) -> [UInt8] { bytes(at: range.lowerBound, count: range.count) }

    /// As much of a long range as the file holds, a piece at a time.
    package func pieces(of range: Range<Int>) -> some Sequence<[UInt8]> {
        let end = min(range.upperBound, size)
        return stride(from: range.lowerBound, to: end, by: Self.pieceSize).lazy.map { start in
            self.bytes(at: start, count: min(end - start, Self.pieceSize))
        }
    }

    /// Runs `body`, during which reads fail once they total more than `count` bytes.
    func limitingReads<Value>(to count: Int, _ body: () throws(ImageError) -> Value) throws(ImageError)
        -> Value
    {
        raw.pointee.allowance = Int64(count)
        defer { raw.pointee.allowance = .max }
        return try body()
    }

    /// Runs `body`. If a read failed, it throws that failure in place of whatever `body` returned or threw.
    /// Canceled work throws too, even if it ran to its end.
    package func checked<Value>(_ body: () throws(ImageError) -> Value) throws(ImageError) -> Value {
        let result = Result(catching: body)
        switch raw.pointee.error {
        case 0: try cancellation?.check()
        case Int32(GB_SOURCE_SHRANK): throw ImageError(.unreadable, "the file shrank while it was being read")
        case Int32(GB_SOURCE_OVERDRAWN): throw ImageLimits.metadataError
        case Int32(GB_SOURCE_CANCELED): throw Cancellation.error
        case let number: throw SystemError(number: number).imageError
        }
        return try result.get()
    }

    private func load(at offset: Int, count: Int) -> [UInt8] {
        Array(unsafeUninitializedCapacity: count) { buffer, filled in
            filled = read(at: offset, count: count, into: buffer.baseAddress!)
        }
    }
}
