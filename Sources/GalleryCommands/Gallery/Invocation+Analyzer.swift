import GalleryColor
import GalleryImaging
import GalleryOptions

extension Invocation {
    /// The command's analyzer, in a process that is made ready for its jobs.
    func makeAnalyzer(console: Console, including extras: Set<Extra>) throws -> GalleryAnalyzer {
        HostProcess.prepare(forJobs: jobs)
        var analyzer = analyzer(including: extras)
        // Opening a cache may create it.
        guard !has(SiteOptions.dryRun) else { return analyzer }
        analyzer.cache = try self[MeasuringOptions.cache].flatMap(console.openCache)
        return analyzer
    }
}
