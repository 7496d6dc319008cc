// The paging view. It runs before any figure has been parsed. gallerybg.js blends the colors. `view` is its
// interface for the page's other scripts.
gallerybg.view = (() => {
  "use strict";

  const FARTHEST_GLIDE = 3; // In pages. A longer move jumps, so that the pictures on the way need not load.
  const SETTLING_MS = 200;
  const WHEEL_PAUSE_MS = 150; // A longer gap between wheel events starts a new gesture.
  const WHEEL_REPEAT_MS = 400;
  const WHEEL_NOTCH = 40;

  const byId = (id) => document.getElementById(id);
  const root = document.documentElement;
  const gallery = byId("gallery");
  const isOverview = document.body.classList.contains("overview");
  // An overview has headings between its figures.
  const figures = isOverview ? gallery.getElementsByTagName("figure") : gallery.children;
  const count = Number(gallery.dataset.count);
  const last = count - 1;
  // A page with embedded pictures loads slowly, so it lists each page's background and text color first.
  const listedColors = gallery.dataset.colors?.split(" ");
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const theme = document.querySelector('meta[name="theme-color"]');
  const folder = location.pathname.replace(/[^/]*$/, "");
  const home = location.pathname + location.search;
  const setProperty = (name, value) => document.body.style.setProperty(name, value);
  const isPaging = () => root.classList.contains("paging");
  const isListening = () => isPaging() && !root.classList.contains("zoomed");
  const countText = (page) => `${page + 1} ${gallery.dataset.of} ${count}`;
  const tell = (type, detail) => gallery.dispatchEvent(new CustomEvent(type, { detail }));
  const slots = Array.from({ length: count }, makeSlot);
  // gallerybg.js measures all of its slides whenever one arrives or a scroll begins, which takes too long for
  // a thousand. So it gets only two, which stand in for the figures that the background is between.
  const pair = document.createElement("div");
  pair.innerHTML = "<i data-color></i><i data-color></i>";
  const background = gallerybg.attach(pair, { space: gallery.dataset.gallerybgSpace, onchange: painted });
  const arrivals = new MutationObserver(arrived);

  let position = 0;
  let current; // The nearest page.
  let target; // The page that a move is headed for.
  let awaited; // The id of a picture that was asked for before it arrived.
  let settling;
  let width;
  let isBrowsing = false;

  function makeSlot(_, page) {
    const slot = document.createElement("a");
    slot.href = `#page-${page + 1}`;
    slot.ariaLabel = countText(page);
    slot.tabIndex = -1;
    slot.addEventListener("click", (event) => {
      event.preventDefault();
      show(page);
    });
    return slot;
  }

  function colorsOf(page) {
    if (listedColors) return listedColors.slice(2 * page, 2 * page + 2);
    const look = figures[page]?.style;
    return look ? [look.getPropertyValue("--own"), look.getPropertyValue("--own-text")] : [theme.content, "inherit"];
  }

  // Sets the background between two pages. A page that has not arrived counts as the last one that has.
  function blend(from, to, share) {
    if (!figures.length) return;
    for (const [index, page] of [from, to].entries()) {
      const { color, ambient = "" } = figures[Math.min(page, figures.length - 1)].dataset;
      const slide = pair.children[index].dataset;
      if (slide.color !== color || slide.ambient !== ambient) Object.assign(slide, { color, ambient });
    }
    background.setProgress(share);
  }

  function painted({ color }) {
    theme.content = color;
    tell("colorchange");
  }

  function announce(page) {
    const caption = figures[page]?.querySelector("figcaption");
    const words = [...(caption?.childNodes ?? [])].map((part) => part.textContent).join(" ");
    if (byId("spoken").textContent !== words) byId("spoken").textContent = words;
    caption?.removeAttribute("tabindex");
    byId("tools").classList.toggle("wide", !!figures[page]?.querySelector(".panorama"));
    if (page === current) return;
    // Only the current slot is a tab stop, so that a long gallery does not trap the keyboard.
    const hadFocus = slots.includes(document.activeElement);
    slots[current]?.removeAttribute("aria-current");
    slots[current]?.setAttribute("tabindex", -1);
    figures[current]?.querySelector("figcaption")?.setAttribute("tabindex", -1);
    current = page;
    slots[page].setAttribute("aria-current", "true");
    slots[page].setAttribute("tabindex", 0);
    if (hadFocus) slots[page].focus({ preventScroll: true });
    byId("count").textContent = countText(page);
    byId("previous").setAttribute("aria-disabled", page === 0);
    byId("next").setAttribute("aria-disabled", page === last);
  }

  function writeDate(figure) {
    const time = figure?.querySelector("time:not(.written)");
    if (!time) return;
    time.className = "written";
    time.textContent = new Date(time.dateTime).toLocaleDateString(root.lang, { dateStyle: "long", timeZone: "UTC" });
  }

  // Loads a figure's picture at the size of a page.
  function prepare(figure) {
    const picture = figure?.querySelector("img");
    if (picture?.dataset.sizes) picture.sizes = picture.dataset.sizes;
    if (picture?.loading === "lazy") picture.loading = "eager";
    picture?.closest("a")?.setAttribute("tabindex", -1);
    writeDate(figure);
  }

  // Chromium waits only for pictures that are still lazy when beforeprint ends. Other browsers may need them
  // made eager, so that comes afterward.
  function prepareToPrint() {
    for (const figure of figures) writeDate(figure);
    setTimeout(() => {
      for (const picture of gallery.querySelectorAll("img")) picture.loading = "eager";
    });
  }

  // Loads the current picture. After the visitor's first input, it loads the next and previous ones too.
  function loadPictures() {
    const reach = isBrowsing ? 1 : 0;
    for (let page = Math.floor(position + 0.01) - reach; page <= Math.ceil(position - 0.01) + reach; page++) {
      prepare(figures[page]);
    }
  }

  // The page indicator's blob and the wipes are paused animations, in which one second is one page.
  function drawTransition() {
    const page = Math.floor(position);
    const [nearest, nearestText] = colorsOf(Math.round(position));
    setProperty("--leaving", colorsOf(page)[0]);
    setProperty("--coming", colorsOf(Math.min(page + 1, last))[0]);
    setProperty("--nearest", nearest);
    setProperty("--nearest-text", nearestText);
    for (const animation of document.getAnimations()) {
      if (["blob", "slots", "shape"].includes(animation.animationName)) animation.currentTime = 1000 * position;
    }
  }

  function moveTo(page) {
    position = page;
    loadPictures();
    if (awaited === undefined) blend(Math.floor(page), Math.ceil(page), page % 1);
    announce(Math.round(page));
    drawTransition();
  }

  // A page's URL: the picture's own HTML file, which has the link preview, or else a fragment. A page that is
  // opened from disk cannot change its path.
  function addressOf(page) {
    const id = figures[page]?.dataset.link;
    if (id && "pages" in gallery.dataset && location.protocol !== "file:") return `${folder}${id}.html`;
    return `${home}#${id ?? `page-${page + 1}`}`;
  }

  function settle() {
    target = undefined;
    const isPlainStart = current === 0 && !location.hash && !figures[0]?.dataset.link;
    if (isPaging() && awaited === undefined && !isPlainStart) history.replaceState(history.state, "", addressOf(current));
  }

  function settleSoon() {
    clearTimeout(settling);
    settling = setTimeout(settle, SETTLING_MS);
  }

  function follow() {
    if (!isPaging() || awaited !== undefined || !gallery.clientWidth) return;
    if (width !== gallery.clientWidth) {
      // Not every browser snaps back to the same page after a resize.
      width = gallery.clientWidth;
      if (getComputedStyle(gallery).scrollSnapType !== "none") return show(target ?? current ?? 0, "instant");
    }
    const page = Math.min(Math.max(gallery.scrollLeft / gallery.getBoundingClientRect().width, 0), last);
    if (page !== position) settleSoon();
    moveTo(page);
  }

  function arrived() {
    if (!isPaging()) return;
    if (awaited === undefined) moveTo(position);
    else showPictureWithID(awaited);
  }

  function wait(id) {
    awaited = id;
    document.body.classList.toggle("waiting", id !== undefined);
  }

  function show(page, behavior = calm.matches || Math.abs(page - current) > FARTHEST_GLIDE ? "instant" : "smooth") {
    target = Math.min(Math.max(page, 0), last);
    // A figure has been parsed completely once the next one has begun.
    const hasArrived = figures[target + 1] || document.readyState !== "loading" || target === 0;
    wait(hasArrived ? undefined : `page-${target + 1}`);
    if (hasArrived) gallery.scrollTo({ left: target * gallery.getBoundingClientRect().width, behavior });
    if (!hasArrived || behavior === "instant") {
      theme.content = colorsOf(target)[0];
      moveTo(target);
    }
    settleSoon();
  }

  const step = (pages) => show((target ?? current) + pages);

  // Shows a note if an id names neither a picture nor any other element, and hides the note otherwise.
  function noteIfGone(id, isFound) {
    const isGone = !!id && !isFound && !byId(id);
    byId("gone").hidden = !isGone;
    if (isGone) tell("gone");
  }

  function showPictureWithID(id) {
    const number = /^page-(\d+)$/.exec(id)?.[1];
    const page = number ? number - 1 : [...figures].findIndex((figure) => figure.dataset.link === id);
    if (page < 0 && id && document.readyState === "loading") return wait(id);
    const isFound = page >= 0 && page < count;
    show(isFound ? page : 0, "instant");
    noteIfGone(id, isFound);
  }

  function idInAddress() {
    const isPictureFile = location.pathname !== home.split("?")[0];
    return location.hash.slice(1) || (isPictureFile ? (/([^/]*)\.html$/.exec(location.pathname)?.[1] ?? "") : "");
  }

  // Opens the paging view at the picture with this id.
  function open(id) {
    root.classList.replace("rows", "paging");
    width = gallery.clientWidth;
    showPictureWithID(id);
  }

  // Whether an element is in a caption or an introduction that is long enough to scroll by itself.
  function isLongCaption(element) {
    const caption = element.closest("figcaption, .introduction");
    return caption && caption.scrollHeight > caption.clientHeight + 1;
  }

  function toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else root.requestFullscreen?.();
  }

  function pressed(event) {
    if (!isPaging() || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "f") toggleFullScreen();
    gallery.classList.toggle("entered", event.key !== "Tab" && gallery.classList.contains("entered"));
    const pages = {
      ArrowRight: 1,
      ArrowDown: 1,
      PageDown: 1,
      ArrowLeft: -1,
      ArrowUp: -1,
      PageUp: -1,
      Home: -last,
      End: last,
      " ": event.target.matches("button, summary") ? 0 : event.shiftKey ? -1 : 1,
    }[event.key];
    if (!pages || !isListening() || (isLongCaption(event.target) && !/Left|Right/.test(event.key))) return;
    event.preventDefault();
    step(pages);
  }

  // A vertical wheel turns one page for each notch. A trackpad's run of momentum events turns only one.
  const wheel = { turnedAt: -Infinity, movedAt: -Infinity, delta: 0 };
  function wheeled(event) {
    const delta = Math.abs(event.deltaY);
    const now = event.timeStamp;
    if (!isListening() || event.ctrlKey || event.shiftKey || delta <= Math.abs(event.deltaX)) return;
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
    const frame = picture.closest(".frame");
    // The placeholder stays until the picture can be drawn.
    const reveal = () => frame.classList.add("loaded");
    picture.decode().then(reveal, reveal);
    // Some browsers ignore the rotation that a linked WebP or PNG asks for.
    const ratio = picture.naturalWidth / picture.naturalHeight;
    const isTurned = !picture.srcset && !isOverview && ratio > 1 !== frame.style.getPropertyValue("--ratio") > 1;
    if (isTurned) frame.style.setProperty("--ratio", ratio);
  }

  function startBrowsing() {
    isBrowsing = true;
    if (isPaging() && awaited === undefined) loadPictures();
    tell("browsing");
  }

  function finishedArriving() {
    arrivals.disconnect();
    arrived();
    settleSoon();
  }

  function close() {
    root.classList.replace("paging", "rows");
    wait(undefined);
  }

  document.currentScript.remove();
  root.classList.add("scripted");
  byId("slots")?.append(...slots);
  byId("previous")?.addEventListener("click", () => step(-1));
  byId("next")?.addEventListener("click", () => step(1));
  byId("full")?.addEventListener("click", toggleFullScreen);
  if (!document.fullscreenEnabled) byId("full")?.remove();
  arrivals.observe(gallery, { childList: true, subtree: true });
  new ResizeObserver(follow).observe(gallery);
  gallery.addEventListener("scroll", follow);
  gallery.addEventListener("load", loaded, true);
  calm.addEventListener("change", drawTransition);
  addEventListener("keydown", pressed);
  addEventListener("wheel", wheeled, { passive: false });
  addEventListener("DOMContentLoaded", finishedArriving);
  addEventListener("beforeprint", prepareToPrint);
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(type, startBrowsing, { once: true, passive: true });
  }
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => noteIfGone(""));
  // On a page with rows, grid.js decides when the paging view opens.
  if (isPaging()) {
    addEventListener("hashchange", () => open(idInAddress()));
    open(idInAddress());
  }
  const shown = () => figures[current];
  return { gallery, figures, isOverview, home, open, close, isPaging, idInAddress, addressOf, blend, noteIfGone, current: shown };
})();
