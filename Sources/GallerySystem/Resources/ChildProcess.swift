internal import CGalleryShims
import GalleryColor

#if canImport(Darwin)
    import Darwin
#elseif canImport(Glibc)
    import Glibc
#elseif canImport(Musl)
    import Musl
#endif

/// Another program, for work that can neither be stopped nor kept within limits inside this one.
package struct ChildProcess {
    package enum Ending: Equatable {
        case succeeded(output: [UInt8])
        case failed(complaint: String)
        /// The program crashed, as most do when they reach their memory or stack limit.
        case crashed
        case timedOut
    }

    /// A server often runs with a short `PATH`, or with none.
    private static let usualFolders: String = "/usr/local/bin:/usr/bin:/opt/homebrew/bin"
    private static let stackKilobytes: Int = 32 << 10
    /// A fixed thread count, whatever the machine, since each thread's stack counts against the memory limit.
    private static let threads: Int = 4

    private let program: String
    private let arguments: [String]

    package init(_ program: String, arguments: [String]) {
        self.program = program
        self.arguments = arguments
    }

    /// Finds a program. Relative folders in `PATH` are skipped, since the current one may hold uploads.
    package static func path(of program: String) -> String? {
        let folders = (getenv("PATH").map { String(cString: $0) } ?? "") + ":" + usualFolders
        let paths = folders.split(separator: ":").filter { $0.hasPrefix("/") }.map { "\($0)/\(program)" }
        return paths.first { access($0, X_OK) == 0 }
    }

    /// Runs the program on `input` and waits for it. It is killed on timeout or cancellation.
    package func run(input: [UInt8], seconds: Int, memoryBytes: Int, cancellation: Cancellation?)
        throws(ImageError) -> Ending
    {
        // `posix_spawn` cannot set limits, so a shell does. The CPU time limit ends an orphaned child.
        let script = """
            { ulimit -d \(memoryBytes >> 10); ulimit -t \(Self.threads * seconds); \
            ulimit -s \(Self.stackKilobytes); ulimit -c 0; } 2>/dev/null
            export RAYON_NUM_THREADS=\(Self.threads)
            exec "$0" "$@"
            """
        let words = (["/bin/sh", "-c", script, Self.path(of: program) ?? program] + arguments).map {
            strdup($0)
        }
        defer { for word in words { free(word) } }
        let flag = cancellation?.rawFlag.assumingMemoryBound(to: gb_flag.self)
        let result = gb_run_child(words + [nil], input, input.count, Int32(seconds), flag)
        defer { free(result.output) }
        try cancellation?.check()

        switch result.ending {
        case GB_CHILD_SUCCEEDED where result.output_size > 0:
            return .succeeded(
                output: Array(UnsafeBufferPointer(start: result.output, count: result.output_size)))
        case GB_CHILD_SUCCEEDED, GB_CHILD_FAILED:
            let complaint = withUnsafeBytes(of: result.complaint) {
                String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
            }
            return .failed(complaint: complaint.trimmed)
        case GB_CHILD_CRASHED: return .crashed
        case GB_CHILD_STOPPED: return .timedOut
        default:
            throw ImageError(.outOfResources, "cannot run \(program): \(SystemError(number: result.error))")
        }
    }
}
