import GalleryColor
import GalleryImaging
import GallerySystem

/// Pages in order. A picture is read only when something about it is asked for.
package final class Gallery {
    package internal(set) var pages: [Page]
    package let analyzer: GalleryAnalyzer
    package let style: GalleryStyle
    /// Called as each round of work over the pictures starts, and after each picture.
    package var onProgress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
    /// The notices that `takeNotices` has not returned yet.
    var notices: [Notice] = []

    private let jobs: Int

    package init(pages: [Page], analyzer: GalleryAnalyzer, style: GalleryStyle, jobs: Int)
        throws(GalleryFailure)
    {
        guard !pages.isEmpty else { throw Self.noPages }
        self.pages = pages
        self.analyzer = analyzer
        self.style = style
        self.jobs = jobs
    }

    static let noPages = GalleryFailure("the gallery has no pages")

    /// The files that the pages show.
    package var files: [ImagePath?] { pages.map { $0.input?.path } }

    /// Returns the notices since the last call, and clears them.
    package func takeNotices() -> [Notice] { exchange(&notices, with: []) }

    /// Every page's record. Throws if no page has a color.
    package func records() throws(GalleryFailure) -> [ImageRecord] {
        _ = try colors()
        return pages.compactMap(\.record)
    }

    /// Every page's color. Throws if no page has one.
    package func colors() throws(GalleryFailure) -> [SRGBColor?] {
        measure(Array(pages.indices))
        return try knownColors()
    }

    /// The colors that decide the background at `position`. The other pages may stay nil.
    package func colors(deciding position: PagePosition, loops: Bool) throws(GalleryFailure) -> [SRGBColor?] {
        let first = position.page
        let last = position.fraction > 0 ? position.page + 1 : position.page
        measure(Set([first, last % pages.count]).sorted())
        // A page without a color borrows from its nearest neighbors that have one.
        for (start, step) in [(first, -1), (last, 1)] {
            for place in stride(from: start, to: start + step * pages.count, by: step) {
                guard loops || pages.indices.contains(place) else { break }
                let index = (place + pages.count) % pages.count
                measure([index])
                if pages[index].record?.color != nil { break }
            }
        }
        return try knownColors()
    }

    /// Measures the pages at these indices, unless they have a record already.
    func measure(_ indices: [Int]) {
        let wanted = indices.filter { pages[$0].record == nil }
        guard !wanted.isEmpty else { return }
        let batch = analyzer.batch(for: wanted.compactMap { pages[$0].input }.makeIterator(), jobs: jobs)
        forEachOutput(of: batch, count: wanted.count) { place, analysis in
            pages[wanted[place]].record = analysis.record
            notices.append(.problems(of: analysis.record))
        }
    }

    /// Runs `work` on every page in parallel, and passes each result to `take` with its index, in order.
    func forEachPage<Output: Sendable>(
        _ work: @escaping @Sendable (Page, Cancellation) -> Output, then take: (Int, Output) throws -> Void
    ) rethrows {
        // Pictures are large, so the workers stay only a little ahead.
        let batch = Batch(pages.makeIterator(), jobs: jobs, lookahead: 2 * jobs, work: work)
        try forEachOutput(of: batch, count: pages.count, take)
    }

    private func forEachOutput<Output>(
        of batch: Batch<Output>, count: Int, _ take: (Int, Output) throws -> Void
    ) rethrows {
        onProgress(0, count)
        for (place, output) in AnyIterator(batch.next).enumerated() {
            try take(place, output)
            onProgress(place + 1, count)
        }
    }

    private func knownColors() throws(GalleryFailure) -> [SRGBColor?] {
        let colors = pages.map { $0.record.flatMap(style.color) }
        guard colors.contains(where: { $0 != nil }) else {
            throw GalleryFailure("no page of the gallery has a color")
        }
        return colors
    }
}
