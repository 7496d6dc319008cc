/// How a scroll offset relates to the order of the pages.
public enum PagingDirection: String, CaseIterable, Codable, Sendable {
    /// Page 0 lies at offset 0, and offsets grow toward later pages.
    case forward
    /// Page 0 lies at offset 0, and offsets fall toward later pages: SwiftUI frame offsets and
    /// right-to-left browsers.
    case negative
    /// Page 0 lies at the far end, and the last page at offset 0: right-to-left UIKit.
    case mirrored
}
