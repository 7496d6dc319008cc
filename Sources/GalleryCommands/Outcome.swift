enum ExitStatus: Int32, CaseIterable {
    case success = 0
    case failure = 1
    case usage = 2

    var meaning: String {
        switch self {
        case .success: "Everything was read."
        case .failure: "Some input was missing, damaged or unreadable, or the output could not be written."
        case .usage: "The command line is wrong."
        }
    }
}

/// A failure that ends the command.
struct CommandFailure: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}

/// The other end of the output pipe has closed.
struct ReaderLeft: Error {}

/// Ends a command whose failure the console has shown already.
struct AlreadyReported: Error {}
