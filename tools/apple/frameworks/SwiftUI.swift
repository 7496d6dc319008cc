// The parts of SwiftUI that gallerybg uses, declared as in Apple's documentation.
// Availability is left out where it is as old as iOS 13 and macOS 10.15.
// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@_exported import CoreGraphics

#if os(macOS)
    @_exported import AppKit
#else
    @_exported import UIKit
#endif

// MARK: Views

@MainActor @preconcurrency public protocol View {
    associatedtype Body: View
    @ViewBuilder @MainActor @preconcurrency var body: Body { get }
}

extension Never: View {
    public var body: Never { fatalError() }
}

public struct EmptyView: View {
    public var body: Never { fatalError() }
}

public struct TupleView<T>: View {
    public var body: Never { fatalError() }
}

public struct _ConditionalContent<TrueContent, FalseContent> {}
extension _ConditionalContent: View where TrueContent: View, FalseContent: View {
    public var body: Never { fatalError() }
}

// From Xcode 27 on, ViewBuilder's functions do not require `View`. These are the older, stricter ones.
@resultBuilder public struct ViewBuilder {
    public static func buildExpression<Content: View>(_ content: Content) -> Content { fatalError() }
    public static func buildBlock<Content: View>(_ content: Content) -> Content { fatalError() }
    public static func buildBlock<each Content: View>(_ content: repeat each Content) -> TupleView<
        (repeat each Content)
    > { fatalError() }
    public static func buildEither<T: View, F: View>(first: T) -> _ConditionalContent<T, F> { fatalError() }
    public static func buildEither<T: View, F: View>(second: F) -> _ConditionalContent<T, F> { fatalError() }
}

@MainActor @preconcurrency public protocol ViewModifier {
    associatedtype Body: View
    typealias Content = _ViewModifier_Content<Self>
    @ViewBuilder @MainActor @preconcurrency func body(content: Content) -> Body
}

public struct _ViewModifier_Content<Modifier: ViewModifier>: View {
    public var body: Never { fatalError() }
}

public struct ModifiedContent<Content, Modifier> {}
extension ModifiedContent: View where Content: View, Modifier: ViewModifier {
    public var body: Never { fatalError() }
}

extension View {
    public nonisolated func modifier<T>(_ modifier: T) -> ModifiedContent<Self, T> { fatalError() }
}

// MARK: Apps

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
@MainActor @preconcurrency public protocol App {
    associatedtype Body: Scene
    @SceneBuilder @MainActor @preconcurrency var body: Body { get }
    @MainActor @preconcurrency init()
}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
extension App {
    @MainActor @preconcurrency public static func main() {}
}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
@MainActor @preconcurrency public protocol Scene {}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
@resultBuilder public struct SceneBuilder {
    public static func buildExpression<Content: Scene>(_ content: Content) -> Content { fatalError() }
    public static func buildBlock<Content: Scene>(_ content: Content) -> Content { fatalError() }
}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
public struct WindowGroup<Content: View>: Scene {
    public nonisolated init(@ViewBuilder makeContent: @escaping () -> Content) {}

    @available(iOS, deprecated: 18) @available(macOS, deprecated: 15)
    @available(tvOS, deprecated: 18) @available(watchOS, deprecated: 11)
    @_disfavoredOverload public nonisolated init(@ViewBuilder content: () -> Content) {}
}

// MARK: State and the environment

public protocol DynamicProperty {}

// Since Xcode 27, `@State` is a macro, which cannot be imitated.
@propertyWrapper public struct State<Value>: DynamicProperty {
    public init(wrappedValue value: Value) {}
    public var wrappedValue: Value {
        get { fatalError() }
        nonmutating set {}
    }
}

extension State: Sendable where Value: Sendable {}

extension State where Value: ExpressibleByNilLiteral {
    public init() {}
}

public protocol EnvironmentKey {
    associatedtype Value
    static var defaultValue: Value { get }
}

public struct EnvironmentValues {
    public subscript<K: EnvironmentKey>(key: K.Type) -> K.Value {
        get { fatalError() }
        set {}
    }

    @available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
    public subscript<T: AnyObject & Observable>(objectType: T.Type) -> T? {
        get { fatalError() }
        set {}
    }
}

@propertyWrapper public struct Environment<Value>: DynamicProperty {
    public init(_ keyPath: KeyPath<EnvironmentValues, Value>) {}
    public var wrappedValue: Value { fatalError() }
}

extension Environment: Sendable where Value: Sendable {}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension Environment {
    public init(_ objectType: Value.Type) where Value: AnyObject & Observable {}
    public init<T: AnyObject & Observable>(_ objectType: T.Type) where Value == T? {}
}

extension View {
    public nonisolated func environment<V>(_ keyPath: WritableKeyPath<EnvironmentValues, V>, _ value: V)
        -> some View
    { fatalError() }
}

// MARK: Events

extension View {
    public nonisolated func onAppear(perform action: (() -> Void)? = nil) -> some View { fatalError() }
    public nonisolated func onDisappear(perform action: (() -> Void)? = nil) -> some View { fatalError() }

    @available(iOS, introduced: 14, deprecated: 17) @available(macOS, introduced: 11, deprecated: 14)
    @available(tvOS, introduced: 14, deprecated: 17) @available(watchOS, introduced: 7, deprecated: 10)
    public nonisolated func onChange<V: Equatable>(of value: V, perform action: @escaping (V) -> Void)
        -> some View
    { fatalError() }

    @available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
    public nonisolated func onChange<V: Equatable>(
        of value: V, initial: Bool = false, _ action: @escaping () -> Void
    ) -> some View { fatalError() }

    @available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
    public nonisolated func onChange<V: Equatable>(
        of value: V, initial: Bool = false, _ action: @escaping (V, V) -> Void
    ) -> some View { fatalError() }

    @available(iOS 15, macOS 12, tvOS 15, watchOS 8, *)
    public nonisolated func task<T: Equatable>(
        id: T, name: String? = nil, priority: TaskPriority = .userInitiated, file: String = #fileID,
        line: Int = #line, @_inheritActorContext _ action: sending @escaping @isolated(any) () async -> Void
    ) -> some View { fatalError() }
}

// MARK: Geometry

public enum CoordinateSpace { case global, local }

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public protocol CoordinateSpaceProtocol {}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public struct GlobalCoordinateSpace: CoordinateSpaceProtocol {}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension CoordinateSpaceProtocol where Self == GlobalCoordinateSpace {
    public static var global: GlobalCoordinateSpace { fatalError() }
}

public struct GeometryProxy {
    @available(iOS, deprecated: 100000) @available(macOS, deprecated: 100000)
    @available(tvOS, deprecated: 100000) @available(watchOS, deprecated: 100000)
    @_disfavoredOverload public func frame(in coordinateSpace: CoordinateSpace) -> CGRect { fatalError() }

    @available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
    public func frame(in coordinateSpace: some CoordinateSpaceProtocol) -> CGRect { fatalError() }
}

public struct GeometryReader<Content: View>: View {
    public var body: Never { fatalError() }
    public init(@ViewBuilder content: @escaping (GeometryProxy) -> Content) {}
}

// MARK: Layout

public struct Alignment: Sendable {
    public static var center: Alignment { fatalError() }
}

public struct HorizontalAlignment: Sendable {
    public static var center: HorizontalAlignment { fatalError() }
}

public struct VerticalAlignment: Sendable {
    public static var center: VerticalAlignment { fatalError() }
}

public enum Axis: Sendable {
    case horizontal, vertical

    public struct Set: Sendable {
        public static var horizontal: Axis.Set { fatalError() }
        public static var vertical: Axis.Set { fatalError() }
    }
}

public enum Edge: Sendable {
    public struct Set: Sendable {
        public static var all: Edge.Set { fatalError() }
    }
}

public struct EdgeInsets: Sendable {
    public init() {}
}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
public struct SafeAreaRegions: Sendable {
    public static var all: SafeAreaRegions { fatalError() }
}

extension View {
    public nonisolated func scaledToFit() -> some View { fatalError() }
    public nonisolated func padding(_ edges: Edge.Set = .all, _ length: CGFloat? = nil) -> some View {
        fatalError()
    }

    @available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
    public nonisolated func ignoresSafeArea(_ regions: SafeAreaRegions = .all, edges: Edge.Set = .all)
        -> some View
    { fatalError() }

    @available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
    public nonisolated func containerRelativeFrame(_ axes: Axis.Set, alignment: Alignment = .center)
        -> some View
    { fatalError() }
}

extension View {
    @_disfavoredOverload public nonisolated func background<Background: View>(
        _ background: Background, alignment: Alignment = .center
    ) -> some View { fatalError() }

    @available(iOS 15, macOS 12, tvOS 15, watchOS 8, *)
    public nonisolated func background<V: View>(alignment: Alignment = .center, @ViewBuilder content: () -> V)
        -> some View
    { fatalError() }

    @available(iOS 15, macOS 12, tvOS 15, watchOS 8, *)
    public nonisolated func background<S: ShapeStyle>(_ style: S, ignoresSafeAreaEdges edges: Edge.Set = .all)
        -> some View
    { fatalError() }
}

// MARK: Containers

public struct ForEach<Data: RandomAccessCollection, ID: Hashable, Content> {}
extension ForEach: View where Content: View {
    public var body: Never { fatalError() }
}

extension ForEach where Content: View {
    public init(
        _ data: Data, id: KeyPath<Data.Element, ID>, @ViewBuilder content: @escaping (Data.Element) -> Content
    ) {}
}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
public struct PinnedScrollableViews: Sendable {
    public init() {}
}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
public struct LazyHStack<Content: View>: View {
    public var body: Never { fatalError() }
    public nonisolated init(
        alignment: VerticalAlignment = .center, spacing: CGFloat? = nil,
        pinnedViews: PinnedScrollableViews = .init(), @ViewBuilder content: () -> Content
    ) {}
}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
public struct LazyVStack<Content: View>: View {
    public var body: Never { fatalError() }
    public nonisolated init(
        alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
        pinnedViews: PinnedScrollableViews = .init(), @ViewBuilder content: () -> Content
    ) {}
}

public struct ScrollView<Content: View>: View {
    public var body: Never { fatalError() }
    public nonisolated init(_ axes: Axis.Set = .vertical, @ViewBuilder content: () -> Content) {}
    public nonisolated init(
        _ axes: Axis.Set = .vertical, showsIndicators: Bool = true, @ViewBuilder content: () -> Content
    ) {}
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public protocol ScrollTargetBehavior {}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
public struct PagingScrollTargetBehavior: ScrollTargetBehavior {}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension ScrollTargetBehavior where Self == PagingScrollTargetBehavior {
    public static var paging: PagingScrollTargetBehavior { fatalError() }
}

@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension View {
    public nonisolated func scrollTargetBehavior(_ behavior: some ScrollTargetBehavior) -> some View {
        fatalError()
    }
    public nonisolated func scrollTargetLayout(isEnabled: Bool = true) -> some View { fatalError() }
}

@available(watchOS 7, *)
public struct TabView<SelectionValue: Hashable, Content: View>: View {
    public var body: Never { fatalError() }
    public nonisolated init(@ViewBuilder content: () -> Content) where SelectionValue == Int {}
}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
@MainActor @preconcurrency public protocol TabViewStyle {}

@available(iOS 14, tvOS 14, watchOS 7, *) @available(macOS, unavailable)
public struct PageTabViewStyle: TabViewStyle {}

@available(iOS 14, tvOS 14, watchOS 7, *) @available(macOS, unavailable)
extension TabViewStyle where Self == PageTabViewStyle {
    @MainActor @preconcurrency public static var page: PageTabViewStyle { fatalError() }
}

@available(iOS 14, macOS 11, tvOS 14, watchOS 7, *)
extension View {
    public nonisolated func tabViewStyle<S: TabViewStyle>(_ style: S) -> some View { fatalError() }
}

// MARK: Colors and images

public protocol ShapeStyle: Sendable {}

public struct Color: Hashable, ShapeStyle {
    public enum RGBColorSpace: Sendable { case sRGB }

    public static let clear = Color(red: 0, green: 0, blue: 0, opacity: 0)

    public init(
        _ colorSpace: RGBColorSpace = .sRGB, red: Double, green: Double, blue: Double, opacity: Double = 1
    ) {}
}

extension Color: View {
    public var body: Never { fatalError() }
}

public struct Gradient: Sendable {
    public init(colors: [Color]) {}
}

public struct Image: Equatable, Sendable {
    public enum Orientation: Sendable { case up }
    public enum ResizingMode: Sendable { case tile, stretch }

    public init(decorative cgImage: CGImage, scale: CGFloat, orientation: Orientation = .up) {}
    public func resizable(capInsets: EdgeInsets = EdgeInsets(), resizingMode: ResizingMode = .stretch)
        -> Image
    { fatalError() }

    @available(macOS 11, *)
    public init(systemName: String) {}

    #if os(macOS)
        public init(nsImage: NSImage) {}
    #else
        public init(uiImage: UIImage) {}
    #endif
}

extension Image: View {
    public var body: Never { fatalError() }
}

// MARK: Drawing

public struct Path: Equatable, Sendable {
    public init() {}
    public mutating func move(to end: CGPoint) {}
    public mutating func addLine(to end: CGPoint) {}
    public mutating func addQuadCurve(to end: CGPoint, control: CGPoint) {}
    public mutating func addCurve(to end: CGPoint, control1: CGPoint, control2: CGPoint) {}
    public mutating func closeSubpath() {}
    public func trimmedPath(from: CGFloat, to: CGFloat) -> Path { fatalError() }
}

public struct FillStyle: Sendable {
    public init(eoFill: Bool = false, antialiased: Bool = true) {}
}

public struct StrokeStyle: Sendable {
    public init(
        lineWidth: CGFloat = 1, lineCap: CGLineCap = .butt, lineJoin: CGLineJoin = .miter,
        miterLimit: CGFloat = 10, dash: [CGFloat] = [], dashPhase: CGFloat = 0
    ) {}
}

@available(iOS 15, macOS 12, tvOS 15, watchOS 8, *)
public struct GraphicsContext {
    public struct GradientOptions: Sendable {
        public init() {}
    }

    public struct Shading: Sendable {
        public static func color(_ color: Color) -> Shading { fatalError() }
        public static func linearGradient(
            _ gradient: Gradient, startPoint: CGPoint, endPoint: CGPoint,
            options: GradientOptions = GradientOptions()
        ) -> Shading { fatalError() }
    }

    public func fill(_ path: Path, with shading: Shading, style: FillStyle = FillStyle()) {}
    public func stroke(_ path: Path, with shading: Shading, style: StrokeStyle) {}
}

public enum ColorRenderingMode: Sendable { case nonLinear }

@available(iOS 15, macOS 12, tvOS 15, watchOS 8, *)
public struct Canvas<Symbols: View>: View {
    public var body: Never { fatalError() }
    public nonisolated init(
        opaque: Bool = false, colorMode: ColorRenderingMode = .nonLinear, rendersAsynchronously: Bool = false,
        renderer: @escaping (inout GraphicsContext, CGSize) -> Void
    ) where Symbols == EmptyView {}
}
