import Glibc

/// One program serves every target, so that the libraries are compiled once. `tools/fuzz` names the target.
private let target = String(cString: getenv("GALLERYBG_FUZZ_TARGET"))

@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
    switch target {
    case "bmp": fuzzBMP(start, count)
    case "formats": fuzzFormats(start, count)
    case "heif": fuzzHEIF(start, count)
    case "jpeg": fuzzJPEG(start, count)
    case "jxl": fuzzJXL(start, count)
    case "manifest": fuzzManifest(start, count)
    case "path": fuzzPath(start, count)
    case "png": fuzzPNG(start, count)
    default: fatalError("there is no target named \(target)")
    }
}
