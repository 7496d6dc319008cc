// Paste this beside Apple.swift to draw GalleryMotion's frames in SwiftUI.
// It has been parsed, but not compiled: this package is built on Linux only.
import GalleryColor
import GalleryMotion
import SwiftUI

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
