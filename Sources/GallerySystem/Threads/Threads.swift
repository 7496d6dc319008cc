internal import CGalleryShims

/// Starts threads, and reports when it cannot. Dispatch would instead wait forever for a thread.
package enum Threads {
    private final class Work {
        let run: @Sendable () -> Void

        init(_ run: @escaping @Sendable () -> Void) { self.run = run }
    }

    /// What a job may need outside the memory budget: its stack, its allocator's arena, and its rows.
    private static let bytesAJob: Int = 96 << 20

    /// Runs `body` on a new thread. Returns false if none can be had.
    package static func start(_ body: @escaping @Sendable () -> Void) -> Bool {
        let work = Unmanaged.passRetained(Work(body))
        let hasStarted = gb_start_thread(
            { Unmanaged<Work>.fromOpaque($0!).takeRetainedValue().run() }, work.toOpaque())
        if !hasStarted { work.release() }
        return hasStarted
    }

    package static func sleep(milliseconds: Int) { gb_sleep(Int32(milliseconds)) }

    /// How many of `jobs` threads fit in half of the memory that the process's limits leave, which may be
    /// none. The other half is for whole images.
    package static func affordable(_ jobs: Int) -> Int {
        min(jobs, Int(clamping: gb_memory_room()) / 2 / bytesAJob)
    }
}
