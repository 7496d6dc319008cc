import GalleryColor
import GallerySystem

/// Keeps the work on a drawing that is done in this process within its time, and stops it on request.
struct DrawingClock {
    static let seconds: Int = 10

    let cancellation: Cancellation?
    private let deadline: ContinuousClock.Instant = .now + .seconds(seconds)

    init(cancellation: Cancellation?) { self.cancellation = cancellation }

    /// Call it between steps that are each short.
    func check() throws(ImageError) {
        try cancellation?.check()
        guard ContinuousClock.now < deadline else { throw Self.pastTime(seconds: Self.seconds) }
    }

    static func pastTime(seconds: Int) -> ImageError {
        ImageError(.tooLarge, "drawing it takes longer than the limit of \(seconds) seconds")
    }
}
