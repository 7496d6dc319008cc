/// A 3×3 matrix, for moving between color spaces.
package struct Matrix3: Sendable {
    package let top: SIMD3<Double>
    package let middle: SIMD3<Double>
    package let bottom: SIMD3<Double>

    package init(rows top: SIMD3<Double>, _ middle: SIMD3<Double>, _ bottom: SIMD3<Double>) {
        self.top = top
        self.middle = middle
        self.bottom = bottom
    }

    package init(diagonal: SIMD3<Double>) {
        self.init(rows: SIMD3(diagonal.x, 0, 0), SIMD3(0, diagonal.y, 0), SIMD3(0, 0, diagonal.z))
    }

    package var transposed: Matrix3 {
        Matrix3(
            rows: SIMD3(top.x, middle.x, bottom.x), SIMD3(top.y, middle.y, bottom.y),
            SIMD3(top.z, middle.z, bottom.z))
    }

    /// The inverse. Its entries are not finite when there is none.
    package var inverse: Matrix3 {
        func cross(_ a: SIMD3<Double>, _ b: SIMD3<Double>) -> SIMD3<Double> {
            SIMD3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
        }
        let determinant = (top * cross(middle, bottom)).sum()
        return Matrix3(
            rows: cross(middle, bottom) / determinant, cross(bottom, top) / determinant,
            cross(top, middle) / determinant
        ).transposed
    }

    package static func * (matrix: Matrix3, vector: SIMD3<Double>) -> SIMD3<Double> {
        SIMD3((matrix.top * vector).sum(), (matrix.middle * vector).sum(), (matrix.bottom * vector).sum())
    }

    package static func * (left: Matrix3, right: Matrix3) -> Matrix3 {
        let columns = right.transposed
        return Matrix3(rows: columns * left.top, columns * left.middle, columns * left.bottom)
    }
}
