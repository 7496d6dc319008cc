/// A reason to doubt an image's color, or its metadata.
public struct ImageWarning: Hashable, Sendable, CustomStringConvertible {
    /// The kind of warning. Codes never change their meaning, and later releases may add more.
    public struct Code: RawRepresentable, Hashable, Sendable, Codable {
        /// The code as it appears in a manifest.
        public let rawValue: String

        /// Creates a code from its text.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The file is cut short, and the color is that of the part that is there.
        public static let cutShort = Code(rawValue: "cut-short")
        /// The picture is HDR, which viewers map to a screen in different ways.
        public static let highDynamicRange = Code(rawValue: "hdr")
        /// What the file says of its color space could not be applied.
        public static let profileIgnored = Code(rawValue: "profile-ignored")
        /// Data was left over after the picture, as both cameras and damage leave it.
        public static let strayBytes = Code(rawValue: "stray-bytes")
        /// The picture is whole, but a checksum that browsers ignore is wrong or missing.
        public static let badChecksum = Code(rawValue: "bad-checksum")
        /// Part of the file's XMP cannot be read, so its metadata or thumbnail credits may be incomplete.
        public static let badMetadata = Code(rawValue: "bad-metadata")
    }

    /// The kind of warning, or nil if read from CSV or a release 1.0 manifest, which keep only the message.
    public internal(set) var code: Code?
    /// The reason in words. The wording may change between releases.
    public let message: String

    /// The message.
    public var description: String { message }

    package init(_ code: Code?, _ message: String) {
        self.code = code
        self.message = message
    }
}
