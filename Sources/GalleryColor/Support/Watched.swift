import Observation

/// An observable value that tells its observers only of real changes.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
final class Watched<Value: Equatable> {
    private let signal = Signal()
    /// The value, for code that a view must not come to depend on.
    private(set) var unobserved: Value

    init(_ value: Value) { unobserved = value }

    var value: Value {
        get {
            signal.registrar.access(signal, keyPath: signal.keyPath)
            return unobserved
        }
        set {
            guard newValue != unobserved else { return }
            signal.registrar.withMutation(of: signal, keyPath: signal.keyPath) { unobserved = newValue }
        }
    }
}

/// It is not generic, since a key path into a generic type is allocated at each use.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
private final class Signal: Observable {
    let registrar = ObservationRegistrar()
    let keyPath: KeyPath<Signal, Bool> = \.isSet
    private let isSet: Bool = true
}
