/// Thrown by a fast reader that meets anything unusual, damaged or uncertain. It is no error: the
/// reference reader starts afresh and has the last word, and the reason goes into the route.
package struct Doubt: Error, CustomStringConvertible {
    /// What the fast reader met.
    package let reason: StaticString

    package var description: String { reason.description }

    init(_ reason: StaticString) { self.reason = reason }

    static func unless(_ condition: Bool, else reason: StaticString) throws(Doubt) {
        if !condition { throw Doubt(reason) }
    }
}
