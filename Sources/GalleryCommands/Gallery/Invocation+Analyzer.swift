import GalleryColor
import GalleryImaging
import GalleryOptions

extension Invocation {
    /// Makes the command's analyzer, and sets up the process for its number of jobs.
    func makeAnalyzer(console: Console, including extras: Set<Extra>) throws -> GalleryAnalyzer {
        HostProcess.prepare(forJobs: jobs)
        var analyzer = analyzer(including: extras)
        // A dry run writes nothing, and opening a cache may create it.
        guard !has(SiteOptions.dryRun) else { return analyzer }
        analyzer.cache = try self[MeasuringOptions.cache].flatMap(console.openCache)
        return analyzer
    }
}
