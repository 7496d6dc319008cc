/// Gathers the frames that SwiftUI reports, one view at a time and in any order, into the centers that a
/// gallery follows. It is here, and not in GalleryUI, so that it can be tested on any platform.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor
package final class PageTracker {
    private var pages: [ObjectIdentifier: TrackedPage] = [:]
    /// The visible pages, in the order in which they appeared. A non-lazy stack has many more in `pages`.
    private var pagesInView: [TrackedPage] = []
    private var follow: (ScreenRect, [TrackedPage]) -> Void = { _, _ in }

    package init() {}

    package var viewport: ScreenRect? {
        didSet {
            for page in pages.values { sort(page) }
            report()
        }
    }

    /// Makes `gallery` follow the tracked pages from this call on.
    package func lead<ID>(_ gallery: LiveGallery<ID>) {
        follow = { [weak gallery] viewport, pages in
            let frames = pages.compactMap { page -> (id: ID, frame: ScreenRect)? in
                guard let anyID = page.id, let frame = page.frame else { return nil }
                assert(
                    anyID is ID, "galleryPage got a \(type(of: anyID)), but the gallery's ids are \(ID.self)")
                return (anyID as? ID).map { ($0, frame) }
            }
            gallery?.follow(centers: viewport.centers(of: frames))
        }
        report()
    }

    fileprivate func update(_ page: TrackedPage) {
        pages[ObjectIdentifier(page)] = page
        if sort(page) { report() }
    }

    fileprivate func remove(_ page: TrackedPage) {
        pages[ObjectIdentifier(page)] = nil
        guard let index = pagesInView.firstIndex(where: { $0 === page }) else { return }
        pagesInView.remove(at: index)
        // Report later: a closing screen removes its pages one by one, and the gallery must not follow them.
        Task { [weak self] in self?.report() }
    }

    /// Adds a page to `pagesInView` or removes it. Returns false if it neither is nor was in view.
    @discardableResult
    private func sort(_ page: TrackedPage) -> Bool {
        let isInView = viewport.flatMap { page.frame?.overlaps($0) } ?? false
        let wasInView = pagesInView.contains { $0 === page }
        if isInView, !wasInView { pagesInView.append(page) }
        if wasInView, !isInView { pagesInView.removeAll { $0 === page } }
        return isInView || wasInView
    }

    private func report() {
        if let viewport { follow(viewport, pagesInView) }
    }
}

/// The id and frame of one page's view. The frame is kept off screen, since SwiftUI reports only changes.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor
package final class TrackedPage {
    package var id: (any Hashable)? { didSet { tracker?.update(self) } }
    package var frame: ScreenRect? { didSet { tracker?.update(self) } }
    private weak var tracker: PageTracker?

    package init() {}

    package func appear(in tracker: PageTracker?) {
        self.tracker = tracker
        tracker?.update(self)
    }

    package func disappear() {
        tracker?.remove(self)
        tracker = nil
    }
}
