import GalleryColor

/// The page's script. It holds no data and computes no color: it pages, and stands in for scroll-driven animation.
enum PageScript {
    static let source: String = """
        "use strict";
        const gallery = document.getElementById("gallery");
        const slots = [...document.querySelectorAll("#slots a")];
        const calm = matchMedia("(prefers-reduced-motion: reduce)");
        const last = slots.length - 1;
        const scripted = !CSS.supports("animation-timeline", "scroll()") || !CSS.supports("timeline-scope", "none");
        document.documentElement.classList.toggle("scripted", scripted);

        let current, target, settling;
        let width = gallery.clientWidth;
        function follow() {
          if (width !== gallery.clientWidth) {
            // Not every browser snaps back to the same page after a resize.
            width = gallery.clientWidth;
            const snaps = getComputedStyle(gallery).scrollSnapType !== "none";
            if (snaps) gallery.scrollTo({ left: (target ?? current) * gallery.scrollWidth / slots.length, behavior: "instant" });
          }
          const progress = Math.min(Math.max(gallery.scrollLeft / (gallery.scrollWidth - gallery.clientWidth || 1), 0), 1);
          if (scripted) for (const animation of document.getAnimations()) animation.currentTime = progress * 1e6;
          const page = Math.round(progress * last);
          if (page !== current) {
            // Only the current slot is a tab stop, so that a long gallery does not trap the keyboard.
            const hadFocus = slots.includes(document.activeElement);
            slots[current]?.removeAttribute("aria-current");
            slots[current]?.setAttribute("tabindex", -1);
            slots[current = page]?.setAttribute("aria-current", "true");
            slots[page]?.setAttribute("tabindex", 0);
            if (hadFocus) slots[page].focus({ preventScroll: true });
          }
          clearTimeout(settling);
          settling = setTimeout(() => (target = undefined), 200);
        }
        function show(page) {
          target = Math.min(Math.max(page, 0), last);
          const behavior = calm.matches || Math.abs(target - current) > 12 ? "instant" : "smooth";
          gallery.scrollTo({ left: target * gallery.scrollWidth / slots.length, behavior });
          follow();
        }
        const step = (count) => show((target ?? current) + count);

        slots.forEach((slot, page) => {
          slot.tabIndex = -1;
          slot.addEventListener("click", (event) => { event.preventDefault(); show(page); });
        });
        addEventListener("keydown", (event) => {
          const count = {
            ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": event.shiftKey ? -1 : 1,
            ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -last, End: last,
          }[event.key];
          if (!count || event.altKey || event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          step(count);
        });
        // An upright wheel turns a page a notch. A trackpad's fading run of events turns only one.
        let turnedAt = -Infinity, wheeledAt = -Infinity, lastDelta = 0;
        addEventListener("wheel", (event) => {
          const delta = Math.abs(event.deltaY), now = event.timeStamp;
          if (event.ctrlKey || event.shiftKey || delta <= Math.abs(event.deltaX)) return;
          event.preventDefault();
          if (now - wheeledAt > 150 || (now - turnedAt > 400 && delta >= Math.max(lastDelta, 40))) {
            turnedAt = now;
            step(Math.sign(event.deltaY));
          }
          wheeledAt = now;
          lastDelta = delta;
        }, { passive: false });
        gallery.addEventListener("scroll", follow, { passive: true });
        addEventListener("resize", follow);
        calm.addEventListener("change", follow);
        follow();
        """
}
