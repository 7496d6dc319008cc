// The controls of a gallery page. It runs as the gallery opens, before any figure has arrived, so the slots of
// the indicator are what tells it how many pages there will be. gallerybg.js gives it the position and the colors.
(() => {
  "use strict";
  const FARTHEST_GLIDE = 3; // In pages. A longer move jumps, so that the pictures on the way need not load.
  const SETTLING_MS = 200;
  const WHEEL_PAUSE_MS = 150; // A longer gap between wheel events starts a new gesture.
  const WHEEL_REPEAT_MS = 400;
  const WHEEL_NOTCH = 40;

  const byId = (id) => document.getElementById(id);
  const gallery = byId("gallery");
  const figures = gallery.children;
  const slots = [...byId("slots").children];
  const last = slots.length - 1;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const theme = document.querySelector('meta[name="theme-color"]');
  const setProperty = (name, value) => document.body.style.setProperty(name, value);

  let position = 0;
  let current; // The nearest page.
  let target; // The page that a move is headed for.
  let awaited; // A page that was asked for before it arrived.
  let settling;
  let width = gallery.clientWidth;
  let isBrowsing = false;

  function announce(page) {
    if (page === current) return;
    // Only the current slot is a tab stop, so that a long gallery does not trap the keyboard.
    const hadFocus = slots.includes(document.activeElement);
    slots[current]?.removeAttribute("aria-current");
    slots[current]?.setAttribute("tabindex", -1);
    figures[current]?.querySelector("figcaption")?.setAttribute("tabindex", -1);
    figures[page]?.querySelector("figcaption")?.removeAttribute("tabindex");
    current = page;
    slots[page].setAttribute("aria-current", "true");
    slots[page].setAttribute("tabindex", 0);
    if (hadFocus) slots[page].focus({ preventScroll: true });
    byId("count").textContent = `${page + 1} of ${slots.length}`;
    byId("previous").setAttribute("aria-disabled", page === 0);
    byId("next").setAttribute("aria-disabled", page === last);
  }

  // The first view costs one picture. The neighbors load as soon as the visitor shows any interest.
  function loadPictures() {
    const reach = isBrowsing ? 1 : 0;
    for (let page = Math.floor(position + 0.01) - reach; page <= Math.ceil(position - 0.01) + reach; page++) {
      const picture = figures[page]?.querySelector('img[loading="lazy"]');
      if (picture) picture.loading = "eager";
    }
  }

  // The blob and the wipes are paused animations that take a second a page.
  function drawTransition() {
    const page = Math.floor(position);
    const nearest = slots[Math.round(position)].dataset;
    setProperty("--leaving", slots[page].dataset.hex);
    setProperty("--coming", slots[Math.min(page + 1, last)].dataset.hex);
    setProperty("--nearest", nearest.hex);
    setProperty("--nearest-text", nearest.text);
    for (const animation of document.getAnimations()) {
      if (["blob", "slots", "shape"].includes(animation.animationName)) animation.currentTime = 1000 * position;
    }
  }

  function settle() {
    target = undefined;
    if (current > 0 || location.hash) history.replaceState(null, "", slots[current].hash);
  }

  function follow({ page, color }) {
    if (awaited !== undefined) {
      if (figures[awaited]) show(awaited, "instant");
      return;
    }
    if (width !== gallery.clientWidth) {
      // Not every browser snaps back to the same page after a resize.
      width = gallery.clientWidth;
      if (getComputedStyle(gallery).scrollSnapType !== "none") return show(target ?? current ?? 0, "instant");
    }
    const hasMoved = page !== position;
    position = page;
    theme.content = color;
    announce(Math.round(page));
    drawTransition();
    loadPictures();
    if (hasMoved) settleSoon();
  }

  function settleSoon() {
    clearTimeout(settling);
    settling = setTimeout(settle, SETTLING_MS);
  }

  function show(page, behavior = calm.matches || Math.abs(page - current) > FARTHEST_GLIDE ? "instant" : "smooth") {
    target = Math.min(Math.max(page, 0), last);
    awaited = figures[target] ? undefined : target;
    document.body.classList.toggle("waiting", awaited !== undefined);
    if (awaited === undefined) gallery.scrollTo({ left: target * gallery.getBoundingClientRect().width, behavior });
    if (awaited !== undefined || behavior === "instant") {
      position = target;
      theme.content = slots[target].dataset.hex;
      announce(target);
      drawTransition();
      loadPictures();
    }
    settleSoon();
  }

  const step = (count) => show((target ?? current) + count);

  function showPageInURL() {
    const page = slots.findIndex((slot) => slot.hash === (location.hash || slots[0].hash));
    if (page >= 0 && page !== current) show(page, "instant");
  }

  // Such a caption scrolls by itself.
  function isLongCaption(element) {
    const caption = element.closest("figcaption");
    return caption && caption.scrollHeight > caption.clientHeight + 1;
  }

  function pressed(event) {
    const count = {
      ArrowRight: 1,
      ArrowDown: 1,
      PageDown: 1,
      ArrowLeft: -1,
      ArrowUp: -1,
      PageUp: -1,
      Home: -last,
      End: last,
      " ": event.target.matches("button") ? 0 : event.shiftKey ? -1 : 1,
    }[event.key];
    if (!count || (isLongCaption(event.target) && !/Left|Right/.test(event.key)) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(count);
  }

  // An upright wheel turns a page a notch. A trackpad's fading run of events turns only one.
  const wheel = { turnedAt: -Infinity, movedAt: -Infinity, delta: 0 };
  function wheeled(event) {
    const delta = Math.abs(event.deltaY);
    const now = event.timeStamp;
    if (event.ctrlKey || event.shiftKey || delta <= Math.abs(event.deltaX)) return;
    if (isLongCaption(event.target)) return;
    event.preventDefault();
    const isRepeat = now - wheel.turnedAt > WHEEL_REPEAT_MS && delta >= Math.max(wheel.delta, WHEEL_NOTCH);
    if (now - wheel.movedAt > WHEEL_PAUSE_MS || isRepeat) {
      wheel.turnedAt = now;
      step(Math.sign(event.deltaY));
    }
    wheel.movedAt = now;
    wheel.delta = delta;
  }

  function loaded({ target: picture }) {
    const frame = picture.parentElement;
    frame.classList.add("loaded");
    // Some browsers ignore the rotation that a linked WebP or PNG asks for.
    const ratio = picture.naturalWidth / picture.naturalHeight;
    if (ratio > 1 !== frame.style.getPropertyValue("--ratio") > 1) frame.style.setProperty("--ratio", ratio);
  }

  function startBrowsing() {
    isBrowsing = true;
    if (awaited === undefined) loadPictures();
  }

  document.currentScript.remove();
  document.documentElement.classList.add("scripted");
  slots.forEach((slot, page) => {
    slot.tabIndex = -1;
    slot.addEventListener("click", (event) => {
      event.preventDefault();
      show(page);
    });
  });
  byId("previous").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  gallery.addEventListener("load", loaded, true);
  calm.addEventListener("change", drawTransition);
  addEventListener("keydown", pressed);
  addEventListener("wheel", wheeled, { passive: false });
  addEventListener("hashchange", showPageInURL);
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(type, startBrowsing, { once: true, passive: true });
  }
  announce(0);
  drawTransition();
  showPageInURL();
  gallerybg.attach(gallery, { onchange: follow });
})();
