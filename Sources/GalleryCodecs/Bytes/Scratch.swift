/// Working memory that lives as long as this object. It starts as zeros, so that nothing from an earlier
/// image can show through it.
///
/// Invariant: users stay within the count that they last reserved.
package final class Scratch<Element: BitwiseCopyable> {
    // Checking for overlapping accesses would cost a call at each use, in the inner loops.
    @exclusivity(unchecked) package private(set) var start: UnsafeMutablePointer<Element>
    @exclusivity(unchecked) package private(set) var capacity: Int

    private let isCleared: Bool

    package init(capacity: Int = 0) {
        isCleared = true
        start = Self.zeros(count: capacity)
        self.capacity = capacity
    }

    /// Uninitialized memory, for lists that hold no pixels and are mostly spare room. Clearing those would
    /// add a third to a JPEG's time. Users must write an element before they read it.
    init(unclearedCapacity capacity: Int) {
        isCleared = false
        start = .allocate(capacity: capacity)
        self.capacity = capacity
    }

    package convenience init(copying elements: [Element]) {
        self.init(capacity: elements.count)
        start.update(from: elements, count: elements.count)
    }

    deinit { start.deallocate() }

    /// Room for `count` elements. Growing keeps the first `keeping` of them, and may move them.
    @discardableResult
    package func reserve(_ count: Int, keeping: Int = 0) -> UnsafeMutablePointer<Element> {
        guard count > capacity else { return start }
        let larger = isCleared ? Self.zeros(count: count) : .allocate(capacity: count)
        larger.update(from: start, count: keeping)
        start.deallocate()
        start = larger
        capacity = count
        return start
    }

    private static func zeros(count: Int) -> UnsafeMutablePointer<Element> {
        let byteCount = count * MemoryLayout<Element>.stride
        let bytes = UnsafeMutableRawPointer.allocate(
            byteCount: byteCount, alignment: MemoryLayout<Element>.alignment)
        bytes.initializeMemory(as: UInt8.self, repeating: 0, count: byteCount)
        return bytes.bindMemory(to: Element.self, capacity: count)
    }
}
