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

    /// Whether a progressive file gives each component DC scans of its own.
    var separatesComponents = false
    var isArithmetic = false

    var description: String {
        "\(space) q\(quality) \(sampling) progressive: \(isProgressive) optimized: \(optimizes) restart: \(restartInterval)"
    }

    /// For CMYK, the picture's four channels are the samples as stored.
    func encode(_ picture: Picture) -> [UInt8] {
        encode(samples: picture.samples(channels), width: picture.width, height: picture.height)
    }

    private var channels: Int { space == .gray ? 1 : (space == .cmyk || space == .ycck ? 4 : 3) }

    func encode(samples: [UInt8], width: Int, height: Int) -> [UInt8] {
        var (jpeg, errors) = (jpeg_compress_struct(), jpeg_error_mgr())
        var (output, size): (UnsafeMutablePointer<UInt8>?, UInt) = (nil, 0)
        var samples = samples
        withUnsafeMutablePointer(to: &errors) { errors in
            withUnsafeMutablePointer(to: &output) { output in
                withUnsafeMutablePointer(to: &size) { size in
                    jpeg.err = jpeg_std_error(errors)
                    jpeg_CreateCompress(&jpeg, JPEG_LIB_VERSION, MemoryLayout<jpeg_compress_struct>.size)
                    jpeg_mem_dest(&jpeg, output, size)
                    configure(&jpeg, width: width, height: height)
                    jpeg_start_compress(&jpeg, 1)
                    for (marker, body) in segments {
                        jpeg_write_marker(&jpeg, marker, body, UInt32(body.count))
                    }
                    samples.withUnsafeMutableBufferPointer { samples in
                        for y in 0..<height {
                            var row = samples.baseAddress?.advanced(by: y * width * channels)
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

    private func configure(_ jpeg: inout jpeg_compress_struct, width: Int, height: Int) {
        (jpeg.image_width, jpeg.image_height) = (UInt32(width), UInt32(height))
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
        jpeg.arith_code = isArithmetic ? 1 : 0
        if isProgressive { jpeg_simple_progression(&jpeg) }
        guard separatesComponents else { return }
        // Overwrite libjpeg's default scan script, which has room for ten scans.
        let script = UnsafeMutablePointer(mutating: jpeg.scan_info!)
        for (index, (first, last, high, low)) in [(0, 0, 0, 1), (1, 63, 0, 0), (0, 0, 1, 0)].enumerated() {
            for component in 0..<3 {
                script[3 * index + component] = jpeg_scan_info(
                    comps_in_scan: 1, component_index: (Int32(component), 0, 0, 0), Ss: Int32(first),
                    Se: Int32(last), Ah: Int32(high), Al: Int32(low))
            }
        }
        jpeg.num_scans = 9
    }

    private static func reading<Value>(
        _ bytes: [UInt8], _ body: (UnsafeMutablePointer<jpeg_decompress_struct>) -> Value
    ) -> Value {
        var (jpeg, errors) = (jpeg_decompress_struct(), jpeg_error_mgr())
        return withUnsafeMutablePointer(to: &errors) { errors in
            bytes.withUnsafeBufferPointer { bytes in
                jpeg.err = jpeg_std_error(errors)
                jpeg_CreateDecompress(&jpeg, JPEG_LIB_VERSION, MemoryLayout<jpeg_decompress_struct>.size)
                defer { jpeg_destroy_decompress(&jpeg) }
                jpeg_mem_src(&jpeg, bytes.baseAddress, UInt(bytes.count))
                jpeg_read_header(&jpeg, 1)
                return body(&jpeg)
            }
        }
    }

    /// The DC values that libjpeg reads, MCU by MCU.
    static func dcValues(_ bytes: [UInt8]) -> [Int16] {
        reading(bytes) { jpeg in
            let (arrays, count) = (jpeg_read_coefficients(jpeg)!, Int(jpeg.pointee.num_components))
            let common = UnsafeMutableRawPointer(jpeg).assumingMemoryBound(to: jpeg_common_struct.self)
            let luma = jpeg.pointee.comp_info[0]
            let (across, down) = count == 1 ? (1, 1) : (Int(luma.h_samp_factor), Int(luma.v_samp_factor))
            func value(_ component: Int, x: Int, y: Int) -> Int16 {
                jpeg.pointee.mem.pointee.access_virt_barray(common, arrays[component], UInt32(y), 1, 0)![0]![
                    x
                ].0
            }
            var values: [Int16] = []
            for row in 0..<(Int(luma.height_in_blocks) + down - 1) / down {
                for column in 0..<(Int(luma.width_in_blocks) + across - 1) / across {
                    values += (0..<across * down).map {
                        value(0, x: column * across + $0 % across, y: row * down + $0 / across)
                    }
                    values += (1..<count).map { value($0, x: column, y: row) }
                }
            }
            return values
        }
    }

    /// libjpeg's default decode of an undamaged gray or color file.
    static func decode(_ bytes: [UInt8]) -> Picture {
        reading(bytes) { jpeg in
            jpeg.pointee.out_color_space = JCS_RGB
            jpeg_start_decompress(jpeg)
            let width = Int(jpeg.pointee.output_width)
            var line = [UInt8](repeating: 0, count: 3 * width)
            return Picture(width, Int(jpeg.pointee.output_height)) { x, _ in
                if x == 0 {
                    line.withUnsafeMutableBufferPointer { line in
                        var row = line.baseAddress
                        jpeg_read_scanlines(jpeg, &row, 1)
                    }
                }
                return [line[3 * x], line[3 * x + 1], line[3 * x + 2], 255]
            }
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
