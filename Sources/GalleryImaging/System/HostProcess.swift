internal import CGalleryShims

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// The running process. Only a program's entry point should use this; the library never does.
package enum HostProcess {
    /// The arguments after the program's name, as bytes, since file names need not be UTF-8.
    package static var arguments: [[UInt8]] {
        (1..<max(Int(CommandLine.argc), 1)).compactMap { index in
            CommandLine.unsafeArgv[index].map { Array(UnsafeRawBufferPointer(start: $0, count: strlen($0))) }
        }
    }

    package static func variable(_ name: String) -> String? { getenv(name).map { String(cString: $0) } }

    /// Sets up signals and standard error as a command-line tool needs them.
    package static func prepare() {
        gb_handle_signals()
        gb_mute_libraries()
    }

    /// Keeps memory within the budget, however many jobs there are.
    package static func prepare(forJobs jobs: Int) { gb_tune_allocator(Int32(clamping: jobs)) }

    /// Ends at once, without running destructors that a worker thread could still be racing.
    package static func end(status: Int32) -> Never { _exit(status) }
}
