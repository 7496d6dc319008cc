import GalleryCodecs
import GalleryColor

/// A thumbnail's samples before they are turned upright and converted.
struct Draft {
    /// Planes that are shrunk together. A draft has either `rgba` or some of the others.
    enum Layer {
        /// Red, green and blue times alpha, and alpha unless the picture is opaque.
        case rgba
        case luma
        case chroma
        /// Chroma at half the size, as most formats take it.
        case halvedChroma
    }

    let frame: ThumbnailFrame
    var layers: [Layer: Planes] = [:]
    /// Whether any of the picture's largest thumbnails has visible transparency.
    var isTransparent: Bool = false

    /// Shrinks the draft to a smaller frame. `header` describes the decoder's pixels.
    func shrunk(to smaller: ThumbnailFrame, in header: ImageHeader) -> Draft {
        var draft = Draft(frame: smaller, isTransparent: isTransparent)
        for (layer, planes) in layers {
            draft.layers[layer] = planes.resized(
                to: smaller.grid(in: header, isHalved: layer == .halvedChroma))
        }
        return draft
    }
}
