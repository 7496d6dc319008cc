import GalleryColor
import GalleryMotion
import GalleryRecords

/// Draws the frames of any effect as SVG: one still, or a file that plays by itself with no script.
///
/// ```swift
/// let svg = SVGWriter.animation(duration: drawing.timeline.duration, frame: drawing.frame(at:))
/// ```
public enum SVGWriter {
    private static let framesPerSecond: Double = 60
    /// Past 30 seconds, the frame rate falls instead of the file growing.
    private static let mostFrames: Double = 1800

    /// Returns an SVG document that shows one frame.
    public static func still(_ frame: MotionFrame) -> String {
        var layout = SVGLayout(groups: LayerGroups(first: frame))
        return document(
            bounds: frame.bounds, content: layout.elements(of: frame).map { $0.markup(children: "") })
    }

    /// Plays `frame` from 0 to `duration` seconds, over and over unless `repeats` is false. A viewer that
    /// cannot animate shows the last frame. Every frame should have the same bounds and kinds of layers.
    public static func animation(
        duration: Double, repeats: Bool = true, frame: (_ time: Double) -> MotionFrame
    ) -> String {
        guard duration > 0, duration.isFinite else { return still(frame(0)) }
        let count = Int((duration * framesPerSecond).rounded(.up).clamped(to: 1...mostFrames))
        let times = (0...count).map { duration * Double($0) / Double(count) }
        let first = frame(0)
        var groups = LayerGroups(first: first)
        if groups.ranges(layerCount: first.layers.count).contains(where: { $0.count > 1 }) {
            for time in times { groups.narrow(by: frame(time)) }
        }
        var layout = SVGLayout(groups: groups)
        var tracks: [ElementTrack] = []
        for step in 0...count {
            let fraction = Double(step) / Double(count)
            let elements = layout.elements(of: frame(times[step]))
            tracks += elements.dropFirst(tracks.count).map { ElementTrack(element: $0, isLate: step > 0) }
            for index in tracks.indices {
                tracks[index].record(index < elements.count ? elements[index] : nil, at: fraction)
            }
        }
        let timing =
            "dur=\"\(max(duration, 0.001).text(4))s\" "
            + (repeats ? "repeatCount=\"indefinite\"" : "fill=\"freeze\"")
        return document(bounds: first.bounds, content: tracks.map { $0.markup(timing: timing) })
    }

    static func document(bounds: VectorRect, content: [String]) -> String {
        let box = [bounds.x, bounds.y, bounds.width, bounds.height].map { $0.text() }
        let opening =
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"\(box[2])\" height=\"\(box[3])\" viewBox=\"\(box.joined(separator: " "))\">"
        return ([opening] + content + ["</svg>\n"]).joined(separator: "\n")
    }
}

/// The changes of one element's attributes over time.
private struct ElementTrack {
    private var element: SVGElement
    private var latest: SVGElement?
    private var changes: [String: [(time: Double, value: String)]] = [:]

    init(element: SVGElement, isLate: Bool) {
        self.element = element
        if isLate { record(nil, at: 0) }
    }

    /// Notes the attributes that change at `time`. With nil, the frame lacks the element, which is hidden.
    mutating func record(_ current: SVGElement?, at time: Double) {
        guard current != latest || changes.isEmpty else { return }
        latest = current
        if let current, current.name == element.name { element = current }
        element.attributes["visibility"] = current == nil ? "hidden" : "visible"
        for (name, value) in element.attributes where changes[name]?.last?.value != value {
            changes[name, default: []].append((changes[name] == nil ? 0 : time, value))
        }
    }

    func markup(timing: String) -> String {
        let animations = changes.filter { $0.value.count > 1 }.sorted { $0.key < $1.key }.map { name, steps in
            "<animate attributeName=\"\(name)\" calcMode=\"discrete\" \(timing) keyTimes=\"\(steps.map { $0.time.text(5) }.joined(separator: ";"))\" "
                + "values=\"\(steps.map(\.value).joined(separator: ";"))\"/>"
        }
        var last = element
        if last.attributes["visibility"] == "visible" { last.attributes["visibility"] = nil }
        return last.markup(children: animations.joined())
    }
}
