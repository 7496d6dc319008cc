#if canImport(SwiftUI)
    @_exported import GalleryColor
    import SwiftUI

    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    extension View {
        /// Makes the gallery follow the pages inside this view, and draws its background behind them.
        ///
        /// Put it on a `ScrollView` or a `TabView` that holds one row or one column of pages.
        @MainActor
        public func galleryBackground<ID>(_ gallery: LiveGallery<ID>) -> some View {
            modifier(ViewportModifier(gallery: gallery))
        }

        /// Marks this view as the page of a picture, for the nearest `galleryBackground` around it.
        @MainActor
        public func galleryPage(_ id: some Hashable & Sendable) -> some View {
            modifier(PageModifier(id: id))
        }

        /// Reports the view's frame in the global space, since a `TabView` has no named space for its pages.
        @MainActor
        fileprivate func onFrameChange(_ action: @escaping @MainActor (ScreenRect) -> Void) -> some View {
            background {
                GeometryReader { proxy in
                    let frame = ScreenRect(proxy.frame(in: .global))
                    Color.clear.onChange(of: frame, initial: true) { action(frame) }
                }
            }
        }
    }

    // Both modifiers keep their state in unobserved objects, so that scrolling reruns neither body. Their
    // initializers are written out, since Swift synthesizes none where `State` is a macro.

    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    private struct ViewportModifier<ID: Hashable & Sendable>: ViewModifier {
        let gallery: LiveGallery<ID>
        @State private var tracker: PageTracker = PageTracker()

        init(gallery: LiveGallery<ID>) { self.gallery = gallery }

        func body(content: Content) -> some View {
            content
                .environment(\.pageTracker, tracker)
                .onFrameChange { tracker.viewport = $0 }
                .onChange(of: ObjectIdentifier(gallery), initial: true) { tracker.lead(gallery) }
                .background { GalleryBackground(gallery).ignoresSafeArea() }
        }
    }

    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    private struct PageModifier<ID: Hashable & Sendable>: ViewModifier {
        let id: ID
        @Environment(\.pageTracker) private var tracker: PageTracker?
        @State private var page: TrackedPage = TrackedPage()

        init(id: ID) { self.id = id }

        func body(content: Content) -> some View {
            content
                .onFrameChange { page.frame = $0 }
                .onChange(of: id, initial: true) { page.id = id }
                .onAppear { page.appear(in: tracker) }
                .onDisappear { page.disappear() }
        }
    }

    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    private struct PageTrackerKey: EnvironmentKey {
        static var defaultValue: PageTracker? { nil }
    }

    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    extension EnvironmentValues {
        fileprivate var pageTracker: PageTracker? {
            get { self[PageTrackerKey.self] }
            set { self[PageTrackerKey.self] = newValue }
        }
    }
#endif
