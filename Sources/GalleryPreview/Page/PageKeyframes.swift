import GalleryColor
import GalleryMotion
import GalleryRecords

/// The CSS for the page indicator and for a wipe, as paused animations in which one second is one page. The
/// page's script sets their time from the scroll position. Every keyframe comes from GalleryMotion, and the
/// browser interpolates linearly.
struct PageKeyframes {
    private typealias Keyframe = (page: Double, declarations: String)

    /// The blob's radius, in pixels, as `page.css` draws it.
    private static let blobRadius: Double = 7

    let ramp: BackgroundRamp
    let transition: PageTransition

    /// The page indicator's CSS. The blob and the row of dots move linearly between whole and half pages.
    var indicator: String {
        let width = 29 * Double(min(max(ramp.pageCount, 5), BlobIndicator.mostVisibleSlots)) + 14
        let row = BlobIndicator(pageCount: ramp.pageCount, bounds: VectorRect(width: width, height: 40))
        let moments = stride(from: 0, through: ramp.length, by: 0.5).map {
            (page: $0, span: BlobSpan(ramp.calculator.position(at: $0)))
        }
        let start = row.center(ofPage: 0, span: BlobSpan(page: 0))
        func ends(_ span: BlobSpan) -> String {
            let left = row.center(ofPage: span.trail, span: span)
            let right = row.center(ofPage: span.lead, span: span)
            return
                "left:\((left - Self.blobRadius).text())px;right:\((width - right - Self.blobRadius).text())px"
        }
        return [
            "footer { --row: \(width.text())px; --pitch: \(row.pitch.text(4))px; --lead-in: \((start - row.pitch / 2).text(4))px; }",
            "@media screen { footer nav { display: block; } }",
            "#blob { animation: blob \(ramp.length.text())s linear both paused; }",
            "#slots { animation: slots \(ramp.length.text())s linear both paused; }",
            keyframes("blob", moments.map { ($0.page, ends($0.span)) }),
            keyframes(
                "slots",
                moments.map {
                    ($0.page, "translate:\((row.center(ofPage: 0, span: $0.span) - start).text())px")
                }),
        ].joined(separator: "\n")
    }

    var cover: String {
        shape.map { "#cover { animation: shape 1s linear infinite both paused; }\n" + $0 } ?? ""
    }

    private var shape: String? {
        let square = VectorRect(width: 100, height: 100)
        switch transition {
        case .fade:
            return nil
        case .wipe(.circle):
            // A circle's percentages refer to the diagonal, so the radius in a square holds for any window.
            return
                "@keyframes shape { from { clip-path: circle(0%); } to { clip-path: circle(\(Wipe.circleRadius(at: 1, in: square).text(3))%); } }"
        case .wipe(.angle(let degrees)):
            // A CSS gradient runs from corner to corner just as the wipe does, with its zero pointing up.
            let angle = (degrees.isFinite ? degrees.remainder(dividingBy: 360) : 0) + 90
            return """
                @property --covered { syntax: "<percentage>"; inherits: false; initial-value: 0%; }
                #cover { mask-image: linear-gradient(\(angle.text(4))deg, #000 calc(var(--covered) - 1px), #0000 var(--covered)); }
                @keyframes shape { from { --covered: 0%; } to { --covered: 100%; } }
                """
        case .checkerboard(let grid):
            func frames(_ grid: Checkerboard) -> String {
                let steps = [0, 0.5, 1].map {
                    "\((100 * $0).text())% { clip-path: polygon(\(Self.polygon(grid.growingCells(at: $0, in: square)))); }"
                }
                return "@keyframes shape { \(steps.joined(separator: "\n")) }"
            }
            return
                "\(frames(grid))\n@media (orientation: portrait) { \(frames(Checkerboard(rows: grid.columns, columns: grid.rows))) }"
        }
    }

    /// One outline around all the cells, each reached from the left edge along a line that encloses nothing.
    private static func polygon(_ cells: [VectorRect]) -> String {
        cells.flatMap { cell -> [(Double, Double)] in
            let left = cell.x
            let top = cell.y
            let right = cell.x + cell.width
            let bottom = cell.y + cell.height
            return [(0, top), (right, top), (right, bottom), (left, bottom), (left, top), (0, top)]
        }.map { "\($0.text(3))% \($1.text(3))%" }.joined(separator: ",")
    }

    private func keyframes(_ name: String, _ frames: [Keyframe]) -> String {
        // A keyframe between two that equal it is redundant.
        let needed = frames.indices.filter { index in
            index == 0 || index == frames.count - 1
                || Set(frames[index - 1...index + 1].map(\.declarations)).count > 1
        }
        return
            "@keyframes \(name) { \(needed.map { "\((100 * frames[$0].page / ramp.length).text(8))%{\(frames[$0].declarations)}" }.joined()) }"
    }
}
