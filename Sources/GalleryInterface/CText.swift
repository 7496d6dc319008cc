/// A C string that lives as long as this object.
///
/// Invariant: the bytes never change, so any thread may read them.
final class CText: @unchecked Sendable {
    let pointer: UnsafePointer<CChar>

    init(_ text: String) {
        let bytes = text.utf8CString
        let copy = UnsafeMutableBufferPointer<CChar>.allocate(capacity: bytes.count)
        _ = copy.initialize(from: bytes)
        pointer = UnsafePointer(copy.baseAddress!)
    }

    deinit { pointer.deallocate() }
}
