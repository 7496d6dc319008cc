import GalleryColor

/// Evenly spaced samples along one side of a picture, measured in the picture's pixels.
struct SampleAxis: Hashable {
    /// Where the first sample's cell begins, and the length of a cell.
    let start: Double
    let pitch: Double
    let count: Int

    /// This axis or, if `other` is coarser, the samples of `other` that cover the same range.
    func noFiner(than other: SampleAxis) -> SampleAxis {
        guard pitch < other.pitch else { return self }
        let first = max(Int((start - other.start) / other.pitch), 0)
        let end = min(
            Int(((start + pitch * Double(count) - other.start) / other.pitch).rounded(.up)), other.count)
        return SampleAxis(
            start: other.start + Double(first) * other.pitch, pitch: other.pitch, count: end - first)
    }

    /// Another number of samples over the same length.
    func divided(into newCount: Int) -> SampleAxis {
        SampleAxis(start: start, pitch: pitch * Double(count) / Double(newCount), count: newCount)
    }
}

extension SampleAxis {
    /// A decoder's samples, one for every `pitch` pixels of a side.
    init(length: Int, pitch: Int) {
        self.init(start: 0, pitch: Double(pitch), count: length.dividedRoundingUp(by: pitch))
    }
}

/// Where the samples of a plane lie in the picture as that is stored.
struct SampleGrid: Hashable {
    let x: SampleAxis
    let y: SampleAxis

    var sampleCount: Int { x.count * y.count }
}
