import Observation

/// An observable value that tells its observers only of real changes.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
final class Watched<Value: Equatable> {
    private let signal = Signal()
    /// The value, read without registering an observation, so that a view does not come to depend on it.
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

/// The object that observers track. It is not generic, since a generic type's key paths allocate on each use.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
private final class Signal: Observable {
    let registrar = ObservationRegistrar()
    let keyPath: KeyPath<Signal, Bool> = \.isSet
    private let isSet: Bool = true
}
