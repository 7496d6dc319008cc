/// The detail that block means hide, as estimated without sampling. All are standard deviations, in levels.
package struct BlockDetail {
    /// The deviation of a pixel from the mean of its block.
    package let luma: Double
    package let chroma: Double
    /// The deviation of a block's luma from nearby blocks'. In a photograph, it is seldom much below `luma`.
    package let contrast: Double
}
