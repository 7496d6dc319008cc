/// How an image's pixels become one color. Every method weights a pixel by its alpha.
public enum ColorMethod: String, CaseIterable, Codable, Sendable {
    /// The mean of the sRGB values. Half black and half white gives level 127.5.
    case mean
    /// The root mean square of the sRGB values. Half black and half white gives level 180.3.
    case rms
    /// The mean in linear light. Half black and half white gives level 187.5.
    case linear
    /// The mean of the largest cluster of similar pixels, out of five or the size of the palette.
    case dominant
}
