/// Why some text is not a ThumbHash or a BlurHash.
public struct HashError: Error, Hashable, Sendable, CustomStringConvertible {
    /// What is wrong with it.
    public let description: String
}
