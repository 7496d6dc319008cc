import GalleryColor

/// A page indicator: a row of slots, and a blob that stretches to the next slot and contracts behind itself.
///
/// Up to five slots are each a tenth of the width. More are scaled down to share half of it. Past
/// ``mostVisibleSlots``, the row is a window that moves with the blob.
///
/// ```swift
/// let indicator = BlobIndicator(pageCount: 3, bounds: VectorRect(width: 400, height: 60))
/// let frame = indicator.frame(for: BlobSpan(page: 1), color: .white, slotColor: .black)
/// ```
public struct BlobIndicator: Hashable, Sendable {
    /// The most slots that show at once.
    public static let mostVisibleSlots: Int = 9

    /// The number of pages, which is at least 1.
    public let pageCount: Int
    /// The area that the row is centered in.
    public let bounds: VectorRect

    private var chosenBlobRadius: Double?

    /// Creates an indicator. The number of pages is clamped to 1...1,000,000,000.
    public init(pageCount: Int, bounds: VectorRect) {
        self.pageCount = min(max(pageCount, 1), 1_000_000_000)
        self.bounds = bounds
    }

    /// The diameter of a slot.
    public var slotWidth: Double { bounds.width / Double(2 * max(visibleCount, 5)) }
    /// The radius of the blob: three quarters of ``slotWidth`` unless set. One that is not finite restores that.
    public var blobRadius: Double {
        get { chosenBlobRadius ?? 0.75 * slotWidth }
        set { chosenBlobRadius = newValue.isFinite ? max(newValue, 0) : nil }
    }

    /// The page whose slot is nearest to a tap, while the blob is at `span`. Outside the bounds there is none.
    public func page(at point: VectorPoint, span: BlobSpan) -> Int? {
        let isInside =
            abs(point.x - bounds.center.x) <= bounds.width / 2
            && abs(point.y - bounds.center.y) <= bounds.height / 2
        guard isInside else { return nil }
        let first = firstVisiblePage(for: span).rounded()
        let nearest = ((point.x - center(ofPage: 0, span: span)) / pitch).rounded()
        return Int(nearest.clamped(to: first...first + Double(visibleCount - 1)))
    }

    /// The x of a slot's center, while the blob is at `span`. Pages outside the window lie outside the bounds.
    public func center(ofPage page: Double, span: BlobSpan) -> Double {
        bounds.x + gap + slotWidth / 2 + (page - firstVisiblePage(for: span)) * pitch
    }

    /// The slots, and the blob over them.
    public func frame(for span: BlobSpan, color: SRGBColor, slotColor: SRGBColor) -> MotionFrame {
        let first = firstVisiblePage(for: span)
        let window = first...first + Double(visibleCount - 1)
        let slots = (Int(first)...min(Int(first) + visibleCount, pageCount - 1)).flatMap {
            page -> [VectorPath.Element] in
            // A slot shrinks to nothing as it leaves the window, which also keeps it within the bounds.
            let size = 1 - 2 * abs(Double(page) - Double(page).clamped(to: window))
            let x = center(ofPage: Double(page), span: span)
            return size > 0 ? capsule(from: x, to: x, radius: size * slotWidth / 2) : []
        }
        let ends = [span.lead, span.trail].map { center(ofPage: $0.clamped(to: window), span: span) }.sorted()
        let blob = capsule(from: ends[0], to: ends[1], radius: blobRadius)
        return MotionFrame(
            bounds: bounds,
            layers: [
                .init(VectorPath(elements: slots), .fill(slotColor)),
                .init(VectorPath(elements: blob), .fill(color)),
            ])
    }

    /// The distance between the centers of neighboring slots.
    package var pitch: Double { gap + slotWidth }

    private var visibleCount: Int { min(pageCount, Self.mostVisibleSlots) }
    private var gap: Double { (bounds.width - Double(visibleCount) * slotWidth) / Double(visibleCount + 1) }

    private func firstVisiblePage(for span: BlobSpan) -> Double {
        ((span.lead + span.trail - Double(visibleCount - 1)) / 2).clamped(
            to: 0...Double(pageCount - visibleCount))
    }

    private func capsule(from left: Double, to right: Double, radius: Double) -> [VectorPath.Element] {
        let ends = [right, left].map {
            Ellipse.circle(center: VectorPoint(x: $0, y: bounds.center.y), radius: radius)
        }
        let top = -Double.pi / 2
        let bottom = Double.pi / 2
        let rightEnd: [VectorPath.Element] =
            [.move(to: ends[0].point(at: top))] + ends[0].arc(from: top, by: .pi)
        return rightEnd + [.line(to: ends[1].point(at: bottom))] + ends[1].arc(from: bottom, by: .pi) + [
            .close
        ]
    }
}
