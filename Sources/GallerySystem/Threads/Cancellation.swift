internal import CGalleryShims
import GalleryColor

/// A request to stop, which work on other threads polls.
///
/// Invariant: `flag` is valid for the life of this object, and is touched only by its atomic functions.
package final class Cancellation: @unchecked Sendable {
    package static let error = ImageError(.canceled, "the work was canceled")

    private let flag = UnsafeMutablePointer<gb_flag>.allocate(capacity: 1)

    /// The flag, for C code to poll.
    package var rawFlag: UnsafeRawPointer { UnsafeRawPointer(flag) }

    package init() { flag.initialize(to: gb_flag()) }

    deinit { flag.deallocate() }

    package var isRequested: Bool { gb_flag_is_set(flag) }

    package func request() { gb_flag_set(flag) }

    package func check() throws(ImageError) {
        if isRequested { throw Self.error }
    }
}
