/// Thrown by a fast reader that meets anything unusual, damaged or uncertain. It never reaches the user: the
/// reference reader starts afresh, and has the last word.
package struct Doubt: Error {
    /// What the fast reader met.
    package let reason: StaticString

    init(_ reason: StaticString) { self.reason = reason }

    static func unless(_ condition: Bool, else reason: StaticString) throws(Doubt) {
        if !condition { throw Doubt(reason) }
    }
}
