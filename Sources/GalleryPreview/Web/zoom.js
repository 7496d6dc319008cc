// Shows the current picture's largest thumbnail in a scrolling layer, after a pinch, a double tap or a key.
(() => {
  "use strict";

  const DOUBLE_TAP_MS = 350;
  const TAP_REACH = 24; // In pixels.
  const TAP_SCALE = 2.5;
  const SHARP_DENSITY = 1.5; // So many of a picture's pixels to the point look sharp on any screen.
  const KEY_SCALE = 1.5;
  const WHEEL_SCALE = 1.01; // For each pixel of a wheel event, which is how a trackpad's pinch comes.
  // The zoom limit is the larger of these multiples: of the picture's size in its page, and of its pixels.
  const LARGEST_SCALE = 4;
  const LARGEST_PIXEL = 2;

  const { view } = gallerybg;
  const root = document.documentElement;
  const layer = document.getElementById("zoom");
  if (!layer) return;
  const large = new Image();
  const middle = () => ({ x: innerWidth / 2, y: innerHeight / 2 });
  const isZoomed = () => root.classList.contains("zoomed");
  const shownPicture = () => view.isPaging() && view.current()?.querySelector("img");
  let small; // The picture in its page.
  let pinch; // The distance between two fingers.
  let press; // Where the pointer went down.
  let tap;

  function open(picture) {
    small = picture;
    large.alt = small.alt;
    large.src = small.src;
    // The loaded thumbnail is a backdrop until the largest loads, except where it would show through.
    large.style.backgroundImage = small.closest(".cutout") ? "" : `url("${small.currentSrc}")`;
    large.style.aspectRatio = small.closest(".frame").style.getPropertyValue("--ratio");
    layer.append(large);
    root.classList.add("zoomed");
    layer.focus({ preventScroll: true });
  }

  function close() {
    if (!isZoomed()) return;
    root.classList.remove("zoomed");
    large.remove();
    view.gallery.classList.add("entered");
    view.gallery.focus({ preventScroll: true });
  }

  // Zooms by `factor`, and keeps the spot of the picture at `point` in place.
  function zoom(factor, point = middle()) {
    const picture = shownPicture();
    if (!picture || (!isZoomed() && factor <= 1)) return;
    const before = (isZoomed() ? large : picture).getBoundingClientRect();
    if (!isZoomed()) open(picture);
    const least = small.getBoundingClientRect().width;
    const most = Math.max(LARGEST_SCALE * least, LARGEST_PIXEL * small.getAttribute("width"));
    const width = Math.min(before.width * factor, most);
    if (width <= least + 1 && factor < 1) return close();
    large.style.width = `${width}px`;
    const scale = width / before.width;
    layer.scrollTo((point.x - before.left) * scale - point.x, (point.y - before.top) * scale - point.y);
  }

  // Zooms in or closes. A panorama grows until it fills the window's height, or would look blurred.
  function toggle(point) {
    const picture = shownPicture();
    if (isZoomed() || !picture) return close();
    const sharpHeight = picture.getAttribute("height") / Math.min(devicePixelRatio, SHARP_DENSITY);
    const filling = Math.min(innerHeight, sharpHeight) / picture.getBoundingClientRect().height;
    zoom(picture.closest(".panorama") ? Math.max(filling, TAP_SCALE) : TAP_SCALE, point);
  }

  function pressed(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || (event.key === "Escape" && !isZoomed())) return;
    const larger = () => zoom(KEY_SCALE);
    const action = { "+": larger, "=": larger, "-": () => zoom(1 / KEY_SCALE), z: toggle, 0: close, Escape: close }[event.key];
    if (!action || !view.isPaging()) return;
    event.preventDefault();
    action();
  }

  function touched(event) {
    const [first, second] = event.touches;
    const before = pinch;
    pinch = second && view.isPaging() ? Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) : undefined;
    if (!pinch) return;
    if (event.cancelable) event.preventDefault();
    press = undefined;
    if (before) zoom(pinch / before, { x: (first.clientX + second.clientX) / 2, y: (first.clientY + second.clientY) / 2 });
  }

  function wheeled(event) {
    if (!event.ctrlKey || !shownPicture()) return;
    event.preventDefault();
    zoom(Math.min(Math.max(WHEEL_SCALE ** -event.deltaY, 1 / KEY_SCALE), KEY_SCALE), event);
  }

  // Detects a double tap, since not every browser has an event for it.
  function released(event) {
    const isNear = (other) => other && Math.hypot(event.x - other.x, event.y - other.y) < TAP_REACH;
    if (!isNear(press) || !view.isPaging() || !event.target.closest(".frame, #zoom")) return;
    const isSecond = isNear(tap) && event.timeStamp - tap.timeStamp < DOUBLE_TAP_MS;
    tap = isSecond ? undefined : event;
    if (isSecond) toggle(event);
  }

  document.getElementById("magnify").addEventListener("click", () => toggle());
  layer.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons) layer.scrollBy(-event.movementX, -event.movementY);
  });
  // In the paging view, the link around a picture is only for visitors without JavaScript.
  view.gallery.addEventListener("click", (event) => view.isPaging() && event.target.closest(".frame") && event.preventDefault());
  addEventListener("pointerdown", (event) => {
    press = event;
  });
  addEventListener("pointerup", released);
  addEventListener("keydown", pressed, true);
  addEventListener("wheel", wheeled, { passive: false });
  for (const type of ["touchstart", "touchmove", "touchend"]) addEventListener(type, touched, { passive: false });
  addEventListener("popstate", close);
  document.getElementById("close")?.addEventListener("click", (event) => {
    if (isZoomed()) event.preventDefault();
    close();
  });
  // The browser's own zoom would only enlarge the small thumbnail, so the largest replaces it.
  visualViewport.addEventListener("resize", () => {
    if (visualViewport.scale > 1 && shownPicture()) shownPicture().removeAttribute("srcset");
  });
})();
