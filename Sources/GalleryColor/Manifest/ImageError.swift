/// Why an image has no color.
public struct ImageError: Error, Hashable, Sendable, CustomStringConvertible {
    /// The kind of failure. Codes never change their meaning, and later releases may add more.
    public struct Code: RawRepresentable, Hashable, Sendable, Codable {
        /// The code as it appears in a manifest.
        public let rawValue: String

        /// Creates a code from its text.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// There is no such file.
        public static let notFound = Code(rawValue: "not-found")
        /// The file cannot be opened or read, is not a regular file, or changed while it was read.
        public static let unreadable = Code(rawValue: "unreadable")
        /// The content is not an image in any format that is recognized.
        public static let notAnImage = Code(rawValue: "not-an-image")
        /// The format, or this variant of it, is recognized but not read.
        public static let unsupported = Code(rawValue: "unsupported")
        /// Reading the format takes an optional library that is not installed.
        public static let missingLibrary = Code(rawValue: "missing-library")
        /// The file ends before any part of the picture can be measured.
        public static let truncated = Code(rawValue: "truncated")
        /// The data breaks the rules of its format.
        public static let corrupt = Code(rawValue: "corrupt")
        /// The image is past a limit on pixels, scans or metadata.
        public static let tooLarge = Code(rawValue: "too-large")
        /// The machine is short of memory or file descriptors. The file itself may be sound.
        public static let outOfResources = Code(rawValue: "out-of-resources")
        /// The command could not write one of its thumbnails.
        public static let unwritable = Code(rawValue: "unwritable")
        /// The batch was canceled. No record carries this code.
        package static let canceled = Code(rawValue: "canceled")
    }

    /// The kind of failure.
    public let code: Code
    /// The cause in words, without the path. The wording may change between releases.
    public let message: String
    /// The file, or nil for an image in memory.
    public package(set) var path: ImagePath?

    /// Failures that a front end may want to explain further, in its own terms.
    package enum Cause: Sendable { case pastPixelLimit, notARegularFile }

    /// `==` ignores the cause, since a manifest does not store it.
    package private(set) var cause: Cause?

    /// Creates an error.
    public init(_ code: Code, _ message: String, path: ImagePath? = nil) {
        self.code = code
        self.message = message
        self.path = path
    }

    package init(_ code: Code, _ message: String, cause: Cause) {
        self.init(code, message)
        self.cause = cause
    }

    /// The same error with `path` as its file, or with no path for `.unnamed`.
    package func at(_ path: ImagePath) -> ImageError {
        var error = self
        error.path = path == .unnamed ? nil : path
        return error
    }

    /// Whether two errors have the same code, message and path.
    public static func == (first: ImageError, second: ImageError) -> Bool {
        (first.code, first.message, first.path) == (second.code, second.message, second.path)
    }

    /// Hashes what `==` compares.
    public func hash(into hasher: inout Hasher) { hasher.combine(description) }

    /// The path and the cause.
    public var description: String { path.map { "\($0): \(message)" } ?? message }
}
