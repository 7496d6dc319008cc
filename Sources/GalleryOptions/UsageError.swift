/// A wrong command line, or a wrong option or argument to the C library.
package struct UsageError: Error {
    package let message: String

    package init(_ message: String) { self.message = message }
}
