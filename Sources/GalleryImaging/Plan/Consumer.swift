import GalleryCodecs
import GalleryColor

/// Takes a picture's pixels and makes something of them: a measurement, or thumbnails.
protocol Consumer: AnyObject {
    /// The decode that the consumer needs next.
    var need: Need { get }

    /// Whether it measures, in which case its decodes' warnings and truncation go into the record.
    var isGauge: Bool { get }

    /// The memory that it takes during a pass, beyond a few rows.
    var workingBytes: Int { get }

    /// Forgets all pixels so far.
    func startPass(at scale: DecodedScale)
    func add(_ run: inout DecodedRun, at placement: RunPlacement)
    /// Ends the pass, and sets `need`.
    func finishPass() throws(ImageError)

    /// The planes that it takes from a survey in place of pixels, if any.
    var wantedPlanes: [PlaneRequest] { get }
    func add(_ rows: PlaneRows, for request: PlaneRequest)
}

extension Consumer {
    var wantedPlanes: [PlaneRequest] { [] }
    func add(_ rows: PlaneRows, for request: PlaneRequest) {}
}

enum Need: Equatable {
    case survey(Survey.Request)
    case everyPixel
    case nothing
}
