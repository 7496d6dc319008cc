internal import CGalleryShims
import GalleryColor

/// A C library that loads on first use, or a program. Without it, only the work that needs it fails.
package final class OptionalLibrary: Sendable {
    /// The result of loading. The reason is the dynamic loader's message, and may be empty.
    private typealias Outcome = (availability: gb_availability, reason: String)

    package let name: String
    /// The Debian packages that hold the library and its headers.
    private let runtime: String
    private let headers: String
    private let load: @Sendable () -> UInt32
    private let isProgram: Bool
    private let known = Monitor<Outcome?>(nil)

    /// `load` is the shim's loading function, and returns the raw value of its `gb_availability`.
    package init(_ name: String, runtime: String, headers: String, load: @escaping @Sendable () -> UInt32) {
        self.name = name
        self.runtime = runtime
        self.headers = headers
        self.load = load
        isProgram = false
    }

    package init(program: String, runtime: String) {
        name = program
        self.runtime = runtime
        headers = runtime
        load = { (ChildProcess.path(of: program) == nil ? GB_NOT_INSTALLED : GB_LOADED).rawValue }
        isProgram = true
    }

    /// The same library with another shim's loading function.
    package func loaded(by load: @escaping @Sendable () -> UInt32) -> OptionalLibrary {
        OptionalLibrary(name, runtime: runtime, headers: headers, load: load)
    }

    /// Whether the library can be used. Asking loads it.
    package var isAvailable: Bool { outcome.availability == GB_LOADED }

    /// Why the library cannot be used, with what to install on Debian or Ubuntu. Nil if it is available.
    package var problem: ImageError? {
        let outcome = outcome
        let reason = outcome.reason.isEmpty ? "" : " (\(outcome.reason))"
        return switch outcome.availability {
        case GB_LOADED:
            nil
        case GB_NO_DESCRIPTORS:
            ImageError(.outOfResources, "\(name) cannot be loaded: too many open files\(reason)")
        case GB_NO_ROOM:
            ImageError(.outOfResources, "\(name) cannot be loaded: there is not enough memory\(reason)")
        case GB_NOT_BUILT:
            ImageError(
                .missingLibrary,
                "this build was made without \(name); install \(headers) and rebuild from clean")
        case GB_TOO_OLD:
            ImageError(.missingLibrary, "the installed \(name) is too old\(reason); upgrade \(runtime)")
        case GB_NOT_INSTALLED where isProgram:
            ImageError(.missingLibrary, "\(name) is not on the PATH; install \(runtime)")
        default:
            ImageError(
                .missingLibrary, "\(name) cannot be loaded\(reason); install \(runtime) (or \(headers))")
        }
    }

    /// Throws unless the library is available. `work` completes the words "cannot …".
    package func require(for work: String) throws(ImageError) {
        if let problem { throw ImageError(problem.code, "cannot \(work): \(problem.message)") }
    }

    private var outcome: Outcome {
        known.update { known in
            let outcome = known ?? (gb_availability(load()), String(cString: gb_library_failure()))
            // A shortage may be temporary, so it is not cached.
            if outcome.availability != GB_NO_DESCRIPTORS, outcome.availability != GB_NO_ROOM {
                known = outcome
            }
            return outcome
        }
    }
}
