/// Chooses the `PageLook` of each page in view, from its own colors or its neighbors', and tracks the fades.
///
/// An app may make one change in several steps, such as a deletion and then a new offset. The states in
/// between are never drawn, so each scene is derived from the last one that may have been shown.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor
final class FrameComposer<ID: Hashable & Sendable> {
    typealias Settings = LiveGallery<ID>.Settings

    private struct Scene {
        var settings: Settings
        var position: PagePosition
        /// The pages in view, and any that are still fading, since a change of order may bring them back.
        var pages: [ID: FadingPage] = [:]
        var crossfade: Fade?
        /// The last current picture that had a color of its own.
        var lastColoredID: ID?

        /// The pictures that have a share in the color.
        var idsInView: [ID] {
            (position.fraction > 0 ? [position.page, position.next] : [position.page]).compactMap(settings.id)
        }

        func frame(at time: Duration) -> LiveFrame {
            func shown(_ page: Int) -> FadingPage {
                settings.id(ofPage: page).flatMap { pages[$0] }
                    ?? FadingPage(restingAt: settings.fallbackLook)
            }
            let isFading =
                crossfade?.isOver(at: time) == false || pages.values.contains { $0.isFading(at: time) }
            return LiveFrame(
                page: shown(position.page), next: shown(position.next), fraction: position.fraction,
                space: settings.look.space, crossfade: isFading ? crossfade : nil, time: isFading ? time : nil
            )
        }
    }

    private let store: LookStore<ID>
    private let loads: LoadQueue<ID>
    private var scene: Scene
    /// The last scene that may have been shown. It is nil during setup, when nothing needs to fade.
    private var shown: Scene?
    private var isSceneShown: Bool = false

    init(settings: Settings, store: LookStore<ID>, loads: LoadQueue<ID>) {
        scene = Scene(settings: settings, position: .start)
        self.store = store
        self.loads = loads
    }

    /// Records that the scene may be on screen. Call it when a color is read, and after each main-actor turn.
    func markShown() { isSceneShown = true }

    func frame(at time: Duration) -> LiveFrame { scene.frame(at: time) }

    /// Updates the position while it stays between the same two pages.
    func slide(to position: PagePosition) { scene.position = position }

    /// Builds a new scene, in which the pages in view fade toward their latest known colors.
    func aim(at position: PagePosition, in settings: Settings, isFollowing: Bool, time: Duration) {
        if isSceneShown { shown = scene }
        isSceneShown = false
        var new = Scene(
            settings: settings, position: position, crossfade: shown?.crossfade,
            lastColoredID: shown?.lastColoredID)
        if let id = settings.id(ofPage: position.current), ownLook(of: id, in: settings) != nil {
            new.lastColoredID = id
        }
        new.pages = shown?.pages.filter { $0.value.isFading(at: time) } ?? [:]
        for page in [position.page, position.next] {
            guard let id = settings.id(ofPage: page) else { continue }
            let look = nearestLook(toPage: page, in: settings) ?? substituteLook(for: id, in: new)
            new.pages[id] = shown?.pages[id] ?? FadingPage(restingAt: look)
            new.pages[id]?.turn(to: look, at: time, in: settings.look.space)
        }
        if let shown, wouldSnap(from: shown, to: new, isFollowing: isFollowing) {
            new.crossfade = Fade(origin: shown.frame(at: time).look, start: time)
        }
        scene = new
    }

    /// Whether the settings have changed in a way that no page's own fade covers.
    private func wouldSnap(from old: Scene, to new: Scene, isFollowing: Bool) -> Bool {
        let before = old.settings
        let after = new.settings
        if before.look.space != after.look.space { return true }
        if before.ids == after.ids { return after.ids.isEmpty && before.fallbackLook != after.fallbackLook }
        if before.ids.isEmpty || !old.idsInView.allSatisfy(after.ids.contains) { return true }
        // When following centers, a newly inserted picture in view needs a crossfade. Under an offset it
        // shows at once, as after a jump.
        return isFollowing && !new.idsInView.allSatisfy(before.ids.contains)
    }

    private func ownLook(of id: ID, in settings: Settings) -> PageLook? {
        store.look(of: id, style: settings.look.style)?.toned(settings.look.tone)
    }

    /// The page's own look, or else the blend of its nearest neighbors that have one.
    private func nearestLook(toPage page: Int, in settings: Settings) -> PageLook? {
        func nearest(toward step: Int) -> (distance: Double, look: PageLook)? {
            for distance in 0...Settings.loadingReach {
                let id = settings.id(ofPage: page + step * distance)
                if let id, let look = ownLook(of: id, in: settings) { return (Double(distance), look) }
            }
            return nil
        }
        guard let before = nearest(toward: -1) else { return nearest(toward: 1)?.look }
        guard before.distance > 0, let after = nearest(toward: 1) else { return before.look }
        let fraction = before.distance / (before.distance + after.distance)
        return before.look.blended(with: after.look, fraction: fraction, in: settings.look.space)
    }

    /// The look of a page with no colors nearby. Fast scrolling outruns the loads, so the last color stays
    /// until the load ends, and the fallback does not flash.
    private func substituteLook(for id: ID, in scene: Scene) -> PageLook {
        guard !loads.hasAnswer(for: id), let last = scene.lastColoredID else {
            return scene.settings.fallbackLook
        }
        return ownLook(of: last, in: scene.settings) ?? scene.settings.fallbackLook
    }
}
