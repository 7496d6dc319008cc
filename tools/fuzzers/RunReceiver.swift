import GalleryCodecs
import GalleryColor
import GalleryImaging

/// Hands every run of pixels to a closure.
private final class RunReceiver: Consumer {
    let need = Need.everyPixel
    let workingBytes: Int = 0
    let isGauge: Bool = true
    let receive: (PixelRun, RunPlacement) -> Void

    init(_ receive: @escaping (PixelRun, RunPlacement) -> Void) { self.receive = receive }

    func startPass(at scale: DecodedScale) {}
    func add(_ run: inout DecodedRun, at placement: RunPlacement) { receive(run.pixels, placement) }
    func finishPass() {}
}

extension PixelPipeline {
    convenience init(header: ImageHeader, receive: @escaping (PixelRun, RunPlacement) -> Void) {
        self.init(header: header, consumers: [RunReceiver(receive)])
    }
}
