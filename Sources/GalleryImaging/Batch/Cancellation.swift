import GalleryColor

/// A request to stop, which work on other threads looks at now and then.
package final class Cancellation: Sendable {
    private let state = Monitor(false)

    var isRequested: Bool { state.read { $0 } }

    func request() { state.update { $0 = true } }

    func check() throws(ImageError) {
        if isRequested { throw ImageError(.canceled, "the batch was canceled") }
    }
}
