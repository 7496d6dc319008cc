internal import CGalleryInterface
import GalleryColor
import GalleryOptions
import GallerySystem

// The functions in this target are documented in gallerybg.h.

/// A list of C strings.
public typealias TextList = UnsafePointer<UnsafePointer<CChar>?>
/// Where a function puts the object that it makes.
public typealias HandleResult = UnsafeMutablePointer<UnsafeMutableRawPointer?>

/// Runs the body of a C function, and turns what it throws into a status and the thread's last error.
func call(_ body: () throws -> Void) -> UInt32 {
    gb_enter_call()
    defer { gb_leave_call() }
    do {
        try body()
        return GALLERYBG_OK.rawValue
    } catch let error as ImageError {
        gb_set_last_error(error.description)
        return (error.code == .canceled ? GALLERYBG_CANCELED : GALLERYBG_BAD_IMAGE).rawValue
    } catch {
        gb_set_last_error((error as? UsageError)?.message ?? "\(error)")
        return GALLERYBG_BAD_ARGUMENT.rawValue
    }
}

/// Runs the body of a C function that makes an object, and puts that in `result`. The caller then owns it.
func call(making result: HandleResult?, _ make: () throws -> AnyObject) -> UInt32 {
    call {
        let result = try required(result, "the result")
        result.pointee = nil
        result.pointee = Unmanaged.passRetained(try make()).toOpaque()
    }
}

func required<Pointer>(_ pointer: Pointer?, _ name: String) throws(UsageError) -> Pointer {
    guard let pointer else { throw UsageError("\(name) is a null pointer") }
    return pointer
}

/// Invariant: a non-null handle came from `call(making:)` with an object of this type, and is not freed.
func object<Object: AnyObject>(_ type: Object.Type, at handle: UnsafeRawPointer?, _ name: String)
    throws(UsageError) -> Object
{
    Unmanaged<Object>.fromOpaque(try required(handle, name)).takeUnretainedValue()
}

func release(_ handle: UnsafeRawPointer?) {
    guard let handle else { return }
    _ = call { Unmanaged<AnyObject>.fromOpaque(handle).release() }
}

extension Invocation {
    /// Parses options from a list of C strings that ends in a null pointer.
    init(_ list: TextList?, options: [any AnyOption]) throws(UsageError) {
        var arguments: [Argument] = []
        while let word = list?[arguments.count] { arguments.append(Argument(terminated: word)) }
        guard let invocation = try Invocation(parsing: arguments[...], options: options) else {
            throw UsageError("unknown option '--help'")
        }
        try invocation.refuseOperands()
        self = invocation
    }
}
