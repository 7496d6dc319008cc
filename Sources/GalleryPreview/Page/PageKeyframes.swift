import GalleryColor
import GalleryMotion

/// The animations that the scroll plays. Every value comes from the libraries; the browser only joins them
/// with straight lines. They are in shares of the scroll, so they hold at any window size.
struct PageKeyframes {
    private typealias Keyframe = (page: Double, declarations: String)

    /// Within this much of a page, the transition's layer is hidden. The colors are swapped meanwhile, so that
    /// rounding can never show one page's shape in another page's color.
    private static let restingShare: Double = 0.001
    /// The blob's radius, in pixels, as `PageStyle` draws it.
    private static let blobRadius: Double = 7

    let ramp: BackgroundRamp
    let transition: PageTransition

    var css: String { (background + field + indicator + cover).joined(separator: "\n") }

    private func color(_ page: Int) -> SRGBColor { ramp.calculator.color(ofPage: page) }

    private var background: [String] {
        let underText = ramp.underText.calculator
        func lettering(at page: Double) -> String {
            guard transition != .fade else { return "color:\(underText.textColor(at: page).hex)" }
            // A wipe puts two colors under the text at once, so the text brings the nearer page's color along.
            let paper = color(Int(page.rounded()))
            return "color:\(paper.text.hex)" + (paper.alpha == 1 ? ";--paper:\(paper.hex)" : ";--paper:#0000")
        }
        var ink: [Keyframe] = []
        for page in stride(from: 0, through: ramp.length, by: 1 / 32) {
            let declarations = lettering(at: page)
            if declarations != ink.last?.declarations || page == ramp.length {
                ink.append((page, declarations))
            }
        }
        return [
            "body { background-color: \(color(0).hex); animation-name: background; }",
            "#gallery, footer { color: \(underText.textColor(at: 0).hex); animation-name: ink; animation-timing-function: step-end; }",
            keyframes("background", ramp.stops.map { ($0.page, "background-color:\($0.color.hex)") }),
            keyframes("ink", ink),
        ]
    }

    private var field: [String] {
        guard let first = ramp.ambient?.grid(at: 0) else { return [] }
        let cells = ramp.cells.enumerated().map { index, cell in
            let name = AmbientLayer.name(ofCell: index)
            return keyframes(name, cell.stops.map { ($0.page, "--\(name):\($0.color.hex)") })
        }
        return AmbientLayer.css(firstColors: first.colors) + cells
    }

    /// The blob and its window move in straight lines between whole and half pages.
    private var indicator: [String] {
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
            "#blob { \(ends(BlobSpan(page: 0))); animation-name: blob; }",
            "#slots { animation-name: slots; }",
            keyframes("blob", moments.map { ($0.page, ends($0.span)) }),
            keyframes(
                "slots",
                moments.map {
                    ($0.page, "translate:\((row.center(ofPage: 0, span: $0.span) - start).text())px")
                }),
        ]
    }

    /// A layer in the next page's color, over one in this page's. Its shape repeats once a page.
    private var cover: [String] {
        guard let shape, ramp.pageCount > 1 else { return [] }
        let pages = 0..<ramp.pageCount
        let edge = (100 * Self.restingShare).text(3)
        let base: [Keyframe] = pages.map {
            (max(Double($0) - 2 * Self.restingShare, 0), "background-color:\(color($0).hex)")
        }
        return [
            """
            @media (prefers-reduced-motion: no-preference) { #base { display: block; } }
            #base { animation-name: base; animation-timing-function: step-end; }
            #cover {
              animation-name: next, shape, rest; animation-timing-function: step-end, linear, step-end;
              animation-iteration-count: 1, \(ramp.length.text()), \(ramp.length.text());
              animation-duration: 1000s, \((1000 / ramp.length).text(12))s, \((1000 / ramp.length).text(12))s;
            }
            @keyframes rest { 0%, \((100 - 100 * Self.restingShare).text(3))%, 100% { opacity: 0; } \(edge)% { opacity: 1; } }
            """,
            shape, keyframes("base", base + [(ramp.length, base[base.count - 1].declarations)]),
            keyframes("next", pages.map { (Double($0), "background-color:\(color($0 + 1).hex)") }),
        ]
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
                #cover { mask-image: linear-gradient(\(angle.text(4))deg, #000 calc(var(--covered) - .5px), #0000 calc(var(--covered) + .5px)); }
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
        // A keyframe between two equal ones says nothing.
        let needed = frames.indices.filter { index in
            index == 0 || index == frames.count - 1
                || Set(frames[index - 1...index + 1].map(\.declarations)).count > 1
        }
        return
            "@keyframes \(name) { \(needed.map { "\((100 * frames[$0].page / ramp.length).text(8))%{\(frames[$0].declarations)}" }.joined()) }"
    }
}
