/// Where the pixels of a run lie in the stored image.
package struct RunPlacement: Equatable {
    package var x: Int
    package var y: Int
    /// The distance in columns between pixels. Interlaced images deliver every `step`th pixel.
    package var step: Int
    /// The side of the square that each pixel stands for, which is more than 1 in a reduced picture.
    package var size: Int

    package init(x: Int = 0, y: Int, step: Int = 1) {
        self.x = x
        self.y = y
        self.step = step
        size = 1
    }

    /// A run of a reduced picture, whose pixels stand for adjacent squares with sides of `size`.
    package init(x: Int, y: Int, size: Int) {
        self.init(x: x, y: y, step: size)
        self.size = size
    }
}
