/// A wrong command line, or a wrong option from another front end.
package struct UsageError: Error {
    package let message: String

    package init(_ message: String) { self.message = message }
}
