// The declarations that Apple's Swift overlay adds to the C headers, as far as gallerybg uses them.
// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation
@_exported import Darwin

public var errno: Int32 {
    get { __error().pointee }
    set { __error().pointee = newValue }
}

public func open(_ path: UnsafePointer<CChar>, _ flags: Int32) -> Int32 { fatalError() }
public func open(_ path: UnsafePointer<CChar>, _ flags: Int32, _ mode: mode_t) -> Int32 { fatalError() }
