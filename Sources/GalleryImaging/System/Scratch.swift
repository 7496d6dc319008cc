/// Uninitialized working memory that lives as long as this object.
///
/// Invariant: users stay within the count that they last reserved, and write an element before reading it.
final class Scratch<Element: BitwiseCopyable> {
    private(set) var start: UnsafeMutablePointer<Element>
    private(set) var capacity: Int

    init(capacity: Int = 0) {
        start = .allocate(capacity: capacity)
        self.capacity = capacity
    }

    convenience init(repeating value: Element, count: Int) {
        self.init(capacity: count)
        start.initialize(repeating: value, count: count)
    }

    deinit { start.deallocate() }

    /// Room for `count` elements. Growing keeps the first `keeping` of them, and may move them.
    @discardableResult
    func reserve(_ count: Int, keeping: Int = 0) -> UnsafeMutablePointer<Element> {
        guard count > capacity else { return start }
        let larger = UnsafeMutablePointer<Element>.allocate(capacity: count)
        larger.initialize(from: start, count: keeping)
        start.deallocate()
        (start, capacity) = (larger, count)
        return start
    }
}
