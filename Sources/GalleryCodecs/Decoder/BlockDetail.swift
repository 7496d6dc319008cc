/// What a surveyor can tell of the detail that block means hide, without sampling. All are deviations, in levels.
package struct BlockDetail {
    /// Of a pixel from the mean of its block.
    package let luma: Double
    package let chroma: Double
    /// Of a block's luma from that of the blocks nearby. In a photograph, it is seldom much smaller than `luma`.
    package let contrast: Double
}
