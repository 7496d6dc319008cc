internal import CGalleryShims
import GalleryColor
import GallerySystem

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// The running process. Only the command, and never the library, changes signals and other global settings.
enum HostProcess {
    /// The arguments after the program's name, as bytes, since file names need not be UTF-8.
    static var arguments: [[UInt8]] {
        (1..<max(Int(CommandLine.argc), 1)).compactMap { index in
            CommandLine.unsafeArgv[index].map { Array(UnsafeRawBufferPointer(start: $0, count: strlen($0))) }
        }
    }

    static func variable(_ name: String) -> String? { getenv(name).map { String(cString: $0) } }

    /// Sets up signals and standard error as a command-line tool needs them.
    static func prepare() {
        gb_handle_signals()
        gb_mute_libraries()
    }

    /// Gives each job a thread, and keeps memory within the budget however many there are.
    static func prepare(forJobs jobs: Int) {
        gb_tune_allocator(Int32(clamping: jobs))
        Scheduler.shared.limit = Threads.affordable(jobs)
    }

    /// Names the file to remove if the process is interrupted.
    static func removeOnInterrupt(_ path: ImagePath?) {
        gb_set_temporary_file((try? path?.terminated()) ?? [0])
    }

    /// Ends at once, without running destructors that a worker thread could still be racing.
    static func end(status: Int32) -> Never { _exit(status) }
}
