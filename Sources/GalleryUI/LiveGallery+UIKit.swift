#if canImport(UIKit) && !os(watchOS)
    import GalleryColor
    import Observation
    import UIKit

    @available(iOS 17, tvOS 17, *)
    extension LiveGallery {
        /// Follows a row or a column of views. Call it from `scrollViewDidScroll` and after each layout.
        public func follow(_ scrollView: UIScrollView, pages: [ID: UIView]) {
            let frames = pages.map { id, view in
                (id: id, frame: ScreenRect(view.convert(view.bounds, to: scrollView)))
            }
            follow(centers: scrollView.galleryViewport.centers(of: frames))
        }

        /// Follows a row or a column of cells. Call it from `scrollViewDidScroll` and after each layout.
        ///
        /// `id` gives an item's picture, or nil if the item is not a picture.
        public func follow(_ collectionView: UICollectionView, id: (IndexPath) -> ID?) {
            // The layout knows of cells that the view has yet to show, as after a jump.
            let layout = collectionView.collectionViewLayout
            let elements = layout.layoutAttributesForElements(in: collectionView.bounds) ?? []
            let frames = elements.filter { $0.representedElementCategory == .cell }.compactMap { cell in
                id(cell.indexPath).map { (id: $0, frame: ScreenRect(cell.frame)) }
            }
            follow(centers: collectionView.galleryViewport.centers(of: frames))
        }

        /// Paints a plain view's background, now and whenever it changes. Call it once.
        public func paint(_ view: UIView) {
            withObservationTracking {
                let isAmbient = style == .ambient
                view.backgroundColor = isAmbient ? nil : color.uiColor
                view.layer.contents = isAmbient ? ambient.picture().cgImage : nil
            } onChange: { [weak self, weak view] in
                // This is called before the change is made.
                Task { @MainActor [weak self, weak view] in
                    if let view { self?.paint(view) }
                }
            }
        }
    }

    @available(iOS 17, tvOS 17, *)
    extension UIScrollView {
        fileprivate var galleryViewport: ScreenRect { ScreenRect(bounds.inset(by: adjustedContentInset)) }
    }
#endif
