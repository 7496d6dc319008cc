import Foundation
import Testing

/// The built executable, run as a child process with pipes for its standard streams.
final class Child {
    #if os(macOS)
        /// On macOS the tests are a bundle, which another program runs.
        private static let products = Bundle(for: Child.self).bundleURL.deletingLastPathComponent()
    #else
        private static let products = Bundle.main.bundleURL
    #endif
    static let executable = products.appendingPathComponent("gallerybg").path

    let process = Process()
    let input = Pipe()
    let output = Pipe()
    let errors = Pipe()

    /// `wrapper` is a command that runs the rest of its arguments, such as `prlimit --nofile=5`.
    init(_ line: String, in folder: Folder, wrapper: String = "") throws {
        process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        process.arguments = "\(wrapper) \(Self.executable) \(line)".split(separator: " ").map(String.init)
        process.currentDirectoryURL = URL(fileURLWithPath: folder.path)
        (process.standardInput, process.standardOutput, process.standardError) = (input, output, errors)
        try process.run()
    }

    /// Sends a line, and waits for what comes back.
    func ask(_ line: String) throws -> String {
        try input.fileHandleForWriting.write(contentsOf: ascii(line + "\n"))
        return String(decoding: output.fileHandleForReading.availableData, as: UTF8.self)
    }

    func rest(of pipe: Pipe) throws -> String {
        String(decoding: try pipe.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
    }

    /// Waits for the end of a run that prints little to standard error.
    func finish() throws -> (status: Int32, output: String, errors: String) {
        let printed = (try rest(of: output), try rest(of: errors))
        process.waitUntilExit()
        return (process.terminationStatus, printed.0, printed.1)
    }

    /// A wrapper that drops root's capabilities and sets the real user to one with no other processes, so
    /// that permissions and resource limits apply. It is empty for other users, whom those bind already.
    static let unprivileged =
        geteuid() == 0 ? "setpriv --ruid=64123 --bounding-set=-all --inh-caps=-all" : ""
}
