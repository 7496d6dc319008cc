#if canImport(SwiftUI)
    import GalleryColor
    import SwiftUI

    /// A gallery's color, or its ambient field. It is a separate view, so that a frame redraws nothing else.
    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    public struct GalleryBackground<ID: Hashable & Sendable>: View {
        private let gallery: LiveGallery<ID>

        /// Creates the view, which fills the room that it is given.
        public init(_ gallery: LiveGallery<ID>) { self.gallery = gallery }

        /// The content of the view.
        public var body: some View {
            if gallery.style == .ambient {
                gallery.ambient.picture().swiftUI.resizable()
            } else {
                gallery.color.swiftUI
            }
        }
    }
#endif
