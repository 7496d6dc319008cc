/// Thrown by a fast path that meets anything unusual, damaged or uncertain. It never reaches the user: the
/// reference decoder reads the file afresh, and has the last word.
struct Doubt: Error {
    static func unless(_ condition: Bool) throws(Doubt) {
        if !condition { throw Doubt() }
    }
}

/// Which version of the C kernels to run. Both give the same results, and the tests run both.
enum Kernels: CaseIterable {
    case fastest
    case portable
}
