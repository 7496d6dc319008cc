import GalleryColor

/// What a decoder may ask of the job that runs it.
package protocol DecodingHost: AnyObject {
    /// The color space of the samples. A decoder that learns more may change it before its first pixels.
    var color: SourceColor { get set }

    /// Waits for memory beyond a few rows, and holds the reservation until the job ends or asks again.
    func reserveMemory(bytes: Int) throws(ImageError)

    /// The sink, if any, that wants the picture from a surveyor. That takes a header with a `planeFormat`.
    var picture: (any PixelSink)? { get }

    /// Leaves `picture` to a later decode, while the survey goes on.
    func abandonPicture()

    func checkCancellation() throws(ImageError)

    func warn(_ warning: ImageWarning)
}

/// Takes a picture's pixels a run at a time, in any order, each pixel once.
package protocol PixelSink: DecodingHost {
    /// The whole picture, as it is stored.
    var canvas: PixelArea { get }

    func add(_ samples: SampleRun, at placement: RunPlacement) throws(ImageError)

    /// The planes that this sink takes from a surveyor in place of pixels. With none, it takes pixels.
    var wantedPlanes: [PlaneRequest] { get }

    func add(_ rows: PlaneRows, for request: PlaneRequest) throws(ImageError)

    /// Adds pixels that are transparent, in any color space.
    func addClear(count: Int, at placement: RunPlacement) throws(ImageError)
}

extension PixelSink {
    /// Adds the transparent part of the canvas that a first frame leaves uncovered.
    func addClear(around frame: PixelArea) throws(ImageError) {
        guard frame != canvas else { return }
        let sides = [0..<frame.x.lowerBound, frame.x.upperBound..<canvas.x.upperBound]
        for y in canvas.y {
            for gap in frame.y.contains(y) ? sides : [canvas.x] where !gap.isEmpty {
                try addClear(count: gap.count, at: RunPlacement(x: gap.lowerBound, y: y))
            }
        }
    }
}

/// Borrowed pixels as a decoder has them, before any color conversion.
///
/// Invariant: `count * layout.pixelBytes` bytes at `start` are readable for as long as the run is in use.
package struct SampleRun {
    package let start: UnsafeRawPointer
    package let count: Int
    package let layout: SampleLayout
}
