import CFixtureLibraries
import Foundation

/// Writes and reads JPEG files by calling libjpeg directly.
struct JPEGFixture: CustomStringConvertible {
    enum Space { case gray, ycc, rgb, cmyk, ycck }

    var space = Space.ycc
    var quality = 92
    var sampling = (across: 2, down: 2)
    var isProgressive = false
    var optimizes = false
    var restartInterval = 0
    var segments: [(marker: Int32, body: [UInt8])] = []

    var description: String {
        "\(space) q\(quality) \(sampling) progressive: \(isProgressive) optimized: \(optimizes) restart: \(restartInterval)"
    }

    /// For CMYK, the picture's four channels are the samples as stored.
    func encode(_ picture: Picture) -> [UInt8] {
        var (jpeg, errors) = (jpeg_compress_struct(), jpeg_error_mgr())
        var (output, size): (UnsafeMutablePointer<UInt8>?, UInt) = (nil, 0)
        let channels = space == .gray ? 1 : (space == .cmyk || space == .ycck ? 4 : 3)
        var samples = picture.samples(channels)
        withUnsafeMutablePointer(to: &errors) { errors in
            withUnsafeMutablePointer(to: &output) { output in
                withUnsafeMutablePointer(to: &size) { size in
                    jpeg.err = jpeg_std_error(errors)
                    jpeg_CreateCompress(&jpeg, JPEG_LIB_VERSION, MemoryLayout<jpeg_compress_struct>.size)
                    jpeg_mem_dest(&jpeg, output, size)
                    configure(&jpeg, picture: picture, channels: channels)
                    jpeg_start_compress(&jpeg, 1)
                    for (marker, body) in segments {
                        jpeg_write_marker(&jpeg, marker, body, UInt32(body.count))
                    }
                    samples.withUnsafeMutableBufferPointer { samples in
                        for y in 0..<picture.height {
                            var row = samples.baseAddress?.advanced(by: y * picture.width * channels)
                            jpeg_write_scanlines(&jpeg, &row, 1)
                        }
                    }
                    jpeg_finish_compress(&jpeg)
                    jpeg_destroy_compress(&jpeg)
                }
            }
        }
        defer { free(output) }
        return Array(UnsafeBufferPointer(start: output, count: Int(size)))
    }

    private func configure(_ jpeg: inout jpeg_compress_struct, picture: Picture, channels: Int) {
        (jpeg.image_width, jpeg.image_height) = (UInt32(picture.width), UInt32(picture.height))
        jpeg.input_components = Int32(channels)
        jpeg.in_color_space = [1: JCS_GRAYSCALE, 3: JCS_RGB][channels] ?? JCS_CMYK
        jpeg_set_defaults(&jpeg)
        jpeg_set_colorspace(
            &jpeg, [.gray: JCS_GRAYSCALE, .ycc: JCS_YCbCr, .rgb: JCS_RGB, .cmyk: JCS_CMYK][space] ?? JCS_YCCK)
        jpeg_set_quality(&jpeg, Int32(quality), 0)
        if space == .ycc || space == .gray {
            (jpeg.comp_info[0].h_samp_factor, jpeg.comp_info[0].v_samp_factor) = (
                Int32(sampling.across), Int32(sampling.down)
            )
        }
        (jpeg.optimize_coding, jpeg.restart_interval) = (optimizes ? 1 : 0, UInt32(restartInterval))
        if isProgressive { jpeg_simple_progression(&jpeg) }
    }

    /// libjpeg's default decode of a sound gray or color file.
    static func decode(_ bytes: [UInt8]) -> Picture {
        var (jpeg, errors) = (jpeg_decompress_struct(), jpeg_error_mgr())
        var samples: [UInt8] = []
        withUnsafeMutablePointer(to: &errors) { errors in
            bytes.withUnsafeBufferPointer { bytes in
                jpeg.err = jpeg_std_error(errors)
                jpeg_CreateDecompress(&jpeg, JPEG_LIB_VERSION, MemoryLayout<jpeg_decompress_struct>.size)
                jpeg_mem_src(&jpeg, bytes.baseAddress, UInt(bytes.count))
                jpeg_read_header(&jpeg, 1)
                jpeg.out_color_space = JCS_RGB
                jpeg_start_decompress(&jpeg)
                var line = [UInt8](repeating: 0, count: 3 * Int(jpeg.output_width))
                while jpeg.output_scanline < jpeg.output_height {
                    line.withUnsafeMutableBufferPointer { line in
                        var row = line.baseAddress
                        jpeg_read_scanlines(&jpeg, &row, 1)
                    }
                    samples += line
                }
                jpeg_destroy_decompress(&jpeg)
            }
        }
        let width = Int(jpeg.output_width)
        return Picture(width, Int(jpeg.output_height)) { x, y in
            let first = 3 * (y * width + x)
            return [samples[first], samples[first + 1], samples[first + 2], 255]
        }
    }

    /// A profile as APP2 segments of at most `size` bytes.
    static func segments(profile: [UInt8], size: Int = 60_000) -> [(marker: Int32, body: [UInt8])] {
        let starts = Array(stride(from: 0, to: profile.count, by: size))
        return starts.enumerated().map { index, start in
            (
                0xe2,
                join(
                    ascii("ICC_PROFILE\0"), [UInt8(index + 1), UInt8(starts.count)],
                    Array(profile[start...].prefix(size)))
            )
        }
    }
}

extension Picture {
    var jpeg: [UInt8] { JPEGFixture().encode(self) }
}

extension [UInt8] {
    /// Where each occurrence of a JPEG marker starts.
    func offsets(ofMarker marker: UInt8) -> [Int] {
        indices.dropLast().filter { self[$0] == 0xff && self[$0 + 1] == marker }
    }
}
