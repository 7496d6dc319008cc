import GalleryColor

/// One stretch of time over which progress runs from 0 to 1, and then holds.
public struct MotionTrack: Hashable, Sendable {
    /// When it starts, in seconds.
    public var start: Double
    /// How long it runs, in seconds. If that is not positive, progress jumps to 1 at the start.
    public var duration: Double
    /// How progress speeds up and slows down.
    public var easing: Easing

    /// Creates a track.
    public init(start: Double = 0, duration: Double, easing: Easing = .linear) {
        self.start = start
        self.duration = duration
        self.easing = easing
    }

    /// When it ends, in seconds.
    public var end: Double { start + (duration > 0 ? duration : 0) }

    /// The eased progress at a time in seconds.
    public func progress(at time: Double) -> Double {
        time >= end ? 1 : (duration > 0 ? easing.value(at: (time - start) / duration) : 0)
    }

    /// The value that the track animates from `first` to `last`, at a time in seconds.
    public func value<Value: VectorAnimatable>(from first: Value, to last: Value, at time: Double) -> Value {
        first.interpolated(to: last, fraction: progress(at: time))
    }
}

/// Several tracks on one clock, each under a key.
public struct MotionTimeline<Key: Hashable & Sendable>: Hashable, Sendable {
    /// The tracks.
    public var tracks: [Key: MotionTrack]

    /// Creates a timeline.
    public init(_ tracks: [Key: MotionTrack]) { self.tracks = tracks }

    /// When the last track ends, in seconds.
    public var duration: Double { tracks.values.map(\.end).filter { $0 > 0 }.max() ?? 0 }

    /// A track's eased progress at a time in seconds, or 0 if there is no such track.
    public func progress(of key: Key, at time: Double) -> Double { tracks[key]?.progress(at: time) ?? 0 }

    /// The same timeline played over another duration, with every track given `easing` if that is not nil.
    public func retimed(to duration: Double, easing: Easing? = nil) -> MotionTimeline {
        let scale = self.duration > 0 ? duration / self.duration : 1
        return MotionTimeline(
            tracks.mapValues {
                MotionTrack(
                    start: $0.start * scale, duration: $0.duration * scale, easing: easing ?? $0.easing)
            })
    }
}
