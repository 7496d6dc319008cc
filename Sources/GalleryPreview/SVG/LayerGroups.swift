import GalleryMotion

/// Finds neighboring layers that keep their shapes and are painted alike in every frame. Their paint can then
/// be animated once, which keeps an icon of thousands of paths small.
struct LayerGroups {
    private let first: [MotionFrame.Layer]
    /// For each layer, whether it could share a group with the layer before it in every frame so far.
    private var joinsPrevious: [Bool]

    init(first frame: MotionFrame) {
        first = frame.layers
        joinsPrevious = first.indices.map { $0 > 0 }
        narrow(by: frame)
    }

    mutating func narrow(by frame: MotionFrame) {
        var previous: MotionFrame.Paint?
        for index in first.indices {
            let paint = index < frame.layers.count ? fixedPaint(of: frame.layers[index], at: index) : nil
            if paint == nil || paint != previous { joinsPrevious[index] = false }
            previous = paint
        }
    }

    /// The layers of a frame in groups, most of which have one layer.
    func ranges(layerCount: Int) -> [Range<Int>] {
        let starts = (0..<layerCount).filter { $0 >= joinsPrevious.count || !joinsPrevious[$0] }
        return zip(starts, starts.dropFirst() + [layerCount]).map { $0..<$1 }
    }

    /// A layer's fill, if it still has the shape that it had at first.
    private func fixedPaint(of layer: MotionFrame.Layer, at index: Int) -> MotionFrame.Paint? {
        if case .stroke = layer.paint { return nil }
        return layer.path == first[index].path && layer.fillRule == first[index].fillRule ? layer.paint : nil
    }
}
