// The parts of UIKit that gallerybg uses, declared as in Apple's documentation.
// Availability is left out where it is as old as iOS 13 and macOS 10.15.
// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation, AlwaysUseLowerCamelCase

@_exported import CoreGraphics
@_exported import Foundation

public func UIGraphicsPushContext(_ context: CGContext) {}
public func UIGraphicsPopContext() {}

open class UIColor: NSObject, @unchecked Sendable {
    public init(cgColor: CGColor) {}
}

open class UIImage: NSObject, @unchecked Sendable {
    public override init() {}
    public init?(data: Data) {}
    public init?(contentsOfFile path: String) {}
    public init(cgImage: CGImage) {}
    open var size: CGSize { fatalError() }
    open var scale: CGFloat { fatalError() }
    open func draw(in rect: CGRect) {}
}

public struct UIEdgeInsets: Equatable, Sendable {}

extension CGRect {
    public func inset(by insets: UIEdgeInsets) -> CGRect { fatalError() }
}

#if !os(watchOS)
    // MARK: Views

    // CALayer belongs to Core Animation, which UIKit re-exports.
    open class CALayer: NSObject {
        open var contents: Any?
    }

    @MainActor @preconcurrency public protocol UICoordinateSpace: AnyObject {}

    @MainActor @preconcurrency open class UIView: NSObject, UICoordinateSpace {
        public override init() { fatalError() }
        open var backgroundColor: UIColor?
        open var bounds: CGRect
        open var layer: CALayer { fatalError() }
        open func layoutIfNeeded() {}
        open func convert(_ point: CGPoint, to view: UIView?) -> CGPoint { fatalError() }
        open func convert(_ rect: CGRect, to view: UIView?) -> CGRect { fatalError() }
        open func convert(_ point: CGPoint, to coordinateSpace: any UICoordinateSpace) -> CGPoint {
            fatalError()
        }
        open func convert(_ rect: CGRect, to coordinateSpace: any UICoordinateSpace) -> CGRect {
            fatalError()
        }
    }

    @MainActor @preconcurrency open class UIScrollView: UIView {
        open var adjustedContentInset: UIEdgeInsets { fatalError() }
    }

    @MainActor @preconcurrency open class UIViewController: NSObject {
        open func viewDidLoad() {}
        open func viewDidLayoutSubviews() {}
    }

    // MARK: Collection views

    extension IndexPath {
        public var item: Int { fatalError() }
    }

    @MainActor @preconcurrency open class UICollectionView: UIScrollView {
        public enum ElementCategory: UInt, Sendable { case cell, supplementaryView, decorationView }

        public override init() { fatalError() }
        open var backgroundView: UIView?
        open var collectionViewLayout: UICollectionViewLayout
        open func reloadData() {}
    }

    @MainActor @preconcurrency open class UICollectionViewLayout: NSObject {
        open func layoutAttributesForElements(in rect: CGRect) -> [UICollectionViewLayoutAttributes]? {
            fatalError()
        }
    }

    @MainActor @preconcurrency open class UICollectionViewLayoutAttributes: NSObject {
        public override init() { fatalError() }
        open var frame: CGRect
        open var indexPath: IndexPath
        open var representedElementCategory: UICollectionView.ElementCategory { fatalError() }
    }

    @MainActor @preconcurrency open class UICollectionViewController: UIViewController {
        open var collectionView: UICollectionView!

        // This is an optional method of UIScrollViewDelegate, which a subclass sees as one to override.
        open func scrollViewDidScroll(_ scrollView: UIScrollView) {}
    }
#endif
