import GalleryColor
import GallerySystem

/// Enforces the time limit and cancellation on the part of a drawing's work that is done in this process.
struct DrawingClock {
    static let seconds: Int = 10

    let cancellation: Cancellation?
    private let deadline: ContinuousClock.Instant = .now + .seconds(seconds)

    init(cancellation: Cancellation?) { self.cancellation = cancellation }

    /// Throws if the work is canceled or out of time. Call it between short steps.
    func check() throws(ImageError) {
        try cancellation?.check()
        guard ContinuousClock.now < deadline else { throw Self.pastTime(seconds: Self.seconds) }
    }

    static func pastTime(seconds: Int) -> ImageError {
        ImageError(.tooLarge, "drawing it takes longer than the limit of \(seconds) seconds")
    }
}
