/// A C string, or a block of bytes, that lives as long as this object.
///
/// Invariant: the bytes never change, so any thread may read them.
final class CText: @unchecked Sendable {
    let pointer: UnsafePointer<CChar>

    convenience init(_ text: String) { self.init(bytes: Array(text.utf8)) }

    init(bytes: [UInt8]) {
        let copy = UnsafeMutableBufferPointer<CChar>.allocate(capacity: bytes.count + 1)
        UnsafeMutableRawBufferPointer(copy).copyBytes(from: bytes)
        copy[bytes.count] = 0
        pointer = UnsafePointer(copy.baseAddress!)
    }

    deinit { pointer.deallocate() }
}
