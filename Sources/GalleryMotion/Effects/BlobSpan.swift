import GalleryColor

/// Where the blob's two ends are, in pages. At rest, both are on the same page.
public struct BlobSpan: Hashable, Sendable {
    /// The end that moves first.
    public var lead: Double
    /// The end that follows.
    public var trail: Double

    /// A blob at rest.
    public init(page: Int) {
        lead = Double(page)
        trail = Double(page)
    }

    /// The blob that a gallery's position gives: the same as a clock would at that fraction of the move.
    public init(_ position: PagePosition) {
        self = BlobSpan(page: position.page).moved(to: position.next, progress: position.fraction)
    }

    /// The blob on its way to `page`. The nearer end gets there in the first half of `progress`, and the
    /// other in the second. It may start from a stretched blob, so a new target in mid-flight causes no jump.
    public func moved(to page: Int, progress: Double) -> BlobSpan {
        let target = Double(page)
        let progress = progress.clamped(to: 0...1)
        var moved = self
        if abs(target - trail) < abs(target - lead) {
            moved.lead = trail
            moved.trail = lead
        }
        moved.lead = moved.lead.interpolated(to: target, fraction: min(2 * progress, 1))
        moved.trail = moved.trail.interpolated(to: target, fraction: max(2 * progress - 1, 0))
        return moved
    }
}

/// Moves the blob by a clock, to targets that may change at any time.
public struct BlobMotion: Hashable, Sendable {
    private var origin: BlobSpan
    private var target: Int
    private var track = MotionTrack(duration: 0)

    /// Creates a blob at rest.
    public init(page: Int = 0) {
        origin = BlobSpan(page: page)
        target = page
    }

    /// Starts a move, from wherever the blob is at that time in seconds.
    public mutating func move(
        to page: Int, at time: Double, duration: Double = 0.5, easing: Easing = .easeInOut
    ) {
        origin = span(at: time)
        target = page
        track = MotionTrack(start: time, duration: duration, easing: easing)
    }

    /// The blob at a time in seconds.
    public func span(at time: Double) -> BlobSpan {
        origin.moved(to: target, progress: track.progress(at: time))
    }
}
