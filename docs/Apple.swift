// Paste this into an iOS app that depends on GalleryColor and GalleryMotion.
// It has not been compiled: this package is built on Linux only.
import GalleryColor
import GalleryMotion
import SwiftUI
import UIKit

extension UIImage {
    /// Draws the picture small, upright and in sRGB, and measures that. iOS 9.
    func measure(_ options: MeasureOptions = MeasureOptions()) throws -> ColorMeasurement? {
        let scale = min(256 / max(size.width, size.height, 1), 1)
        let width = max(Int(size.width * scale), 1)
        let height = max(Int(size.height * scale), 1)
        guard let space = CGColorSpace(name: CGColorSpace.sRGB),
            let context = CGContext(
                data: nil, width: width, height: height, bitsPerComponent: 8, bytesPerRow: 4 * width,
                space: space, bitmapInfo: CGImageAlphaInfo.premultipliedLast.rawValue)
        else { return nil }
        context.interpolationQuality = .high
        // UIKit's y axis points down, and a bitmap context's points up.
        context.translateBy(x: 0, y: CGFloat(height))
        context.scaleBy(x: 1, y: -1)
        UIGraphicsPushContext(context)
        draw(in: CGRect(x: 0, y: 0, width: width, height: height))
        UIGraphicsPopContext()
        return try withExtendedLifetime(context) {
            let bytes = UnsafeRawBufferPointer(start: context.data, count: 4 * width * height)
            let pixels = try PixelBuffer(
                bytes: bytes, width: width, height: height, layout: .rgba, alpha: .premultiplied)
            return pixels.measure(options)
        }
    }
}

extension SRGBColor {
    /// iOS 13.
    var swiftUI: Color { Color(.sRGB, red: red, green: green, blue: blue, opacity: alpha) }
    var uiKit: UIColor { UIColor(red: red, green: green, blue: blue, alpha: alpha) }
}

extension VectorPoint {
    var cg: CGPoint { CGPoint(x: x, y: y) }
}

extension VectorPath {
    /// iOS 13.
    var swiftUI: Path {
        Path { path in
            for element in elements {
                switch element {
                case .move(let end): path.move(to: end.cg)
                case .line(let end): path.addLine(to: end.cg)
                case .quadratic(let end, let control): path.addQuadCurve(to: end.cg, control: control.cg)
                case .cubic(let end, let first, let second):
                    path.addCurve(to: end.cg, control1: first.cg, control2: second.cg)
                case .close: path.closeSubpath()
                }
            }
        }
    }
}

@available(iOS 15, *)
extension GraphicsContext {
    /// For example: `Canvas { context, _ in context.draw(frame) }`.
    func draw(_ frame: MotionFrame) {
        for layer in frame.layers {
            let path = layer.path.swiftUI
            let rule = FillStyle(eoFill: layer.fillRule == .evenOdd)
            switch layer.paint {
            case .fill(let color):
                fill(path, with: .color(color.swiftUI), style: rule)
            case .gradient(let top, let bottom, let span):
                let shading = Shading.linearGradient(
                    Gradient(colors: [top.swiftUI, bottom.swiftUI]),
                    startPoint: CGPoint(x: 0, y: span.lowerBound), endPoint: CGPoint(x: 0, y: span.upperBound)
                )
                fill(path, with: shading, style: rule)
            case .stroke(let color, let width, let end):
                let style = StrokeStyle(lineWidth: width, lineCap: .round, lineJoin: .round)
                stroke(path.trimmedPath(from: 0, to: end), with: .color(color.swiftUI), style: style)
            }
        }
    }
}

/// Give `setColor` times from `Date.timeIntervalSinceReferenceDate`.
@available(iOS 18, *)
struct Pager: View {
    let pictures: [Image]
    let model: BackgroundModel

    var body: some View {
        ScrollView(.horizontal) {
            LazyHStack(spacing: 0) {
                ForEach(pictures.indices, id: \.self) { page in
                    pictures[page].resizable().scaledToFit().padding(24).containerRelativeFrame(.horizontal)
                }
            }
        }
        .scrollTargetBehavior(.paging)
        .onScrollGeometryChange(for: ScrollGeometry.self, of: { $0 }) { _, geometry in
            model.pageWidth = geometry.containerSize.width
            model.offset = geometry.contentOffset.x + geometry.contentInsets.leading
        }
        .background {
            TimelineView(.animation(paused: !model.isFading)) { timeline in
                model.color.swiftUI.ignoresSafeArea()
                    .onChange(of: timeline.date) { _, date in model.time = date.timeIntervalSinceReferenceDate
                    }
            }
        }
    }
}

/// The delegate of a paging scroll view, which colors it. Keep a reference, since the view does not. iOS 2.
final class PagerDelegate: NSObject, UIScrollViewDelegate {
    var calculator = BackgroundCalculator(colors: [], pageWidth: 0)

    func scrollViewDidScroll(_ scrollView: UIScrollView) {
        calculator.pageWidth = scrollView.bounds.width
        let offset = scrollView.contentOffset.x + scrollView.contentInset.left
        scrollView.backgroundColor = calculator.color(at: offset).uiKit
    }
}
