import Foundation
import GalleryColor
import GallerySystem
import Testing

struct ChildProcessTests {
    private func run(
        _ script: String, input: [UInt8] = [], seconds: Int = 600, cancellation: Cancellation? = nil
    ) throws
        -> ChildProcess.Ending
    {
        try ChildProcess("sh", arguments: ["-c", script]).run(
            input: input, seconds: seconds, memoryBytes: 1 << 30, cancellation: cancellation)
    }

    @Test func itIsFedAndReadAtOnce() throws {
        var random = SeededRandom(1)
        let input = random.bytes(1 << 20)
        #expect(try run("cat", input: input) == .succeeded(output: input))
    }

    @Test func itMayEndWithoutReadingItsInput() throws {
        let input = [UInt8](repeating: 0, count: 8 << 20)
        #expect(try run("echo no >&2; exit 1", input: input) == .failed(complaint: "no"))
        #expect(try run("kill -KILL $$", input: input) == .crashed)
    }

    @Test func itIsGoneOnceItsTimeIsUp() throws {
        #expect(try run("exec sleep 9999", seconds: 1) == .timedOut)
    }

    @Test func itIsGoneOnceTheWorkIsCanceled() throws {
        let folder = try Folder()
        let file = folder["pid"]
        let cancellation = Cancellation()
        Thread.detachNewThread {
            while !FileManager.default.fileExists(atPath: file) { usleep(1000) }
            cancellation.request()
        }
        #expect(throws: Cancellation.error) {
            try run(
                "echo $$ >\(file).new; mv \(file).new \(file); exec sleep 9999", cancellation: cancellation)
        }
        #expect(kill(try #require(pid_t(try folder.text("pid").trimmed)), 0) == -1)
    }

    @Test(.needsLinux, .needs(.gif)) func aLibraryThatFailsToLoadGivesTheLoadersReason() throws {
        let folder = try Folder(["libgif.so.7": ascii("not a library"), "a.gif": ascii("GIF89a")])
        let run = try Child("analyze a.gif", in: folder, wrapper: "LD_LIBRARY_PATH=\(folder.path)").finish()
        #expect(run.errors.contains("libgif.so.7: file too short"))
    }
}
