// gallerybg: the background follows the scroll.
(() => {
  "use strict";
  const FIELD_SIDE = 48;
  const PAUSE_MS = 250;
  const root = document.documentElement;
  const handles = new Map();
  const probe = document.createElement("meta");
  const style = (element) => getComputedStyle(element);
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  function resolve(color) {
    if (!probe.isConnected) document.head.append(probe);
    probe.style.color = `color-mix(in srgb, ${color}, ${color})`;
    const [red, green, blue, alpha = 1] = style(probe).color.match(/-?[\d.]+(e[-+]?\d+)?/g);
    return [red, green, blue, alpha].map((part) => clamp(part, 0, 1));
  }

  const byte = (part) => Math.round(255 * part).toString(16).padStart(2, "0");
  const hex = (color) => `#${color.slice(0, color[3] < 1 ? 4 : 3).map(byte).join("")}`;
  const isGray = ([red, green, blue]) => red === green && green === blue;

  function mix(from, to, share, space) {
    if (!share) return from;
    // Browsers disagree on a gray's hue.
    const name = space === "oklch" && (isGray(from) || isGray(to)) ? "oklab" : space;
    return resolve(`color-mix(in ${name}, ${hex(from)}, ${hex(to)} ${100 * share}%)`);
  }

  function textOn(color) {
    const [red, green, blue] = color.map((part) => (part > 0.04045 ? ((part + 0.055) / 1.055) ** 2.4 : part / 12.92));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.17913 ? "#000000" : "#ffffff";
  }

  function drawField(canvas, cells) {
    const image = new ImageData(FIELD_SIDE, FIELD_SIDE);
    const ease = (pixel, at) => {
      const place = (2 * pixel + 1) / FIELD_SIDE;
      const first = Math.floor(place);
      const share = place - first;
      return at(first) + (at(first + 1) - at(first)) * share * share * (3 - 2 * share);
    };
    image.data.forEach((_, index) => {
      const x = (index >> 2) % FIELD_SIDE;
      const y = Math.floor(index / 4 / FIELD_SIDE);
      image.data[index] = 255 * ease(y, (row) => ease(x, (column) => cells[3 * row + column][index % 4]));
    });
    canvas.getContext("2d").putImageData(image, 0, 0);
  }

  const AXES = [
    { start: "Left", end: "Right", size: "Width", overflow: "overflowX", reversed: "row-reverse" },
    { start: "Top", end: "Bottom", size: "Height", overflow: "overflowY", reversed: "column-reverse" },
  ];
  const span = (element, axis) => [axis.start, axis.end].map((side) => element.getBoundingClientRect()[side.toLowerCase()]);
  const range = (box, axis) => box[`scroll${axis.size}`] - box[`client${axis.size}`];

  // The nearest thing that scrolls the way the slides run.
  function findScroller(first, last) {
    for (let box = first.parentElement; box; box = box.parentElement) {
      if (box === document.body && style(root).overflow === "visible") continue;
      const scroller = box === root ? document.scrollingElement : box;
      const [across, down] = AXES.map((axis) => {
        const spread = Math.min(...span(last, axis).map((edge, side) => Math.abs(edge - span(first, axis)[side])));
        const overflow = box === root ? "auto" : style(box)[axis.overflow];
        const scrolls = /auto|scroll/.test(overflow) || (overflow === "hidden" && 2 * range(box, axis) > spread);
        return scrolls ? Math.min(spread, range(scroller, axis)) : 0;
      });
      if (across > 1 || down > 1) return [scroller, AXES[across > down ? 0 : 1]];
    }
  }

  // Gives a function for the position in pages.
  function measure(slides) {
    const [scroller, axis] = (slides.length && findScroller(slides[0], slides.at(-1))) || [];
    if (!scroller) return () => 0;
    const isPage = scroller === document.scrollingElement;
    const isAcross = axis === AXES[0];
    const look = style(isPage ? document.body : scroller);
    const sign = (isAcross && look.direction === "rtl") !== (!isPage && look.flexDirection === axis.reversed) ? -1 : 1;
    const offset = () => scroller[`scroll${axis.start}`];
    const size = scroller[`client${axis.size}`];
    const origin = isPage ? 0 : span(scroller, axis)[0] + scroller[`client${axis.start}`];
    const length = (element, name) => {
      const parts = style(element)[name].replace(/([-+]) /g, "$1").match(/-?[\d.]+%?/g) ?? [];
      return parts.reduce((sum, part) => sum + parseFloat(part) * (part.endsWith("%") ? size / 100 : 1), 0);
    };
    const alignment = (element) => style(element).scrollSnapAlign.split(" ").at(isAcross ? -1 : 0);
    const end = range(scroller, axis);
    const stops = slides.map((slide) => {
      let snapped = slide;
      while (snapped !== scroller && alignment(snapped) === "none") snapped = snapped.parentElement;
      if (snapped === scroller) snapped = slide;
      const [low, high] = span(snapped, axis);
      const gap = (side) => length(snapped, `scrollMargin${side}`) + length(scroller, `scrollPadding${side}`);
      const rests = [low - gap(axis.start), high + gap(axis.end) - size];
      if (isAcross && look.direction === "rtl") rests.reverse();
      const rest = { start: rests[0], end: rests[1] }[alignment(snapped)] ?? (rests[0] + rests[1]) / 2;
      return clamp(sign * (rest - origin + offset()), 0, end);
    });
    return () => {
      const distance = sign * offset() > end - 1 ? end : sign * offset();
      if (distance <= stops[0]) return 0;
      const next = stops.findIndex((stop) => stop > distance);
      return next < 0 ? stops.length - 1 : next - (stops[next] - distance) / (stops[next] - stops[next - 1]);
    };
  }

  function findTarget(element, target = element.dataset.gallerybgTarget) {
    if (target) return target.style ? target : (document.querySelector(target) ?? root);
    const marked = '[data-gallerybg-target=""]';
    return element.closest(marked) ?? document.querySelector(`${marked}:not([data-gallerybg])`) ?? root;
  }

  // The nearest gallery has a shared target.
  function remoteness(element) {
    const [top, bottom] = span(element, AXES[1]);
    return top === bottom ? Infinity : Math.max(top - innerHeight / 2, innerHeight / 2 - bottom, 0);
  }

  function attach(element, options = {}) {
    handles.get(element)?.detach();
    const wanted = options.space ?? element.dataset.gallerybgSpace;
    const space = { linear: "srgb-linear", oklab: "oklab", oklch: "oklch" }[wanted] ?? "srgb";
    const target = findTarget(element, options.target);
    const canvas = document.createElement("canvas");
    canvas.className = "gallerybg-field";
    canvas.width = canvas.height = FIELD_SIDE;
    canvas.style.cssText = "inset:0;width:100%;height:100%;z-index:-1;pointer-events:none";
    canvas.style.position = target === root ? "fixed" : "absolute";
    let slides, position, progress;
    let scrolledAt = 0;

    function colorOf(page, cell) {
      const own = (slide) => {
        const color = slide.dataset.ambient?.match(/#\w+/g)?.[cell] ?? slide.dataset.color;
        return CSS.supports("color", color) && resolve(color);
      };
      const color = own(slides[page]);
      if (color) return color;
      const before = slides.slice(0, page).findLastIndex(own);
      const after = slides.findIndex((slide, index) => index > page && own(slide));
      if (before < 0 || after < 0) return before === after ? [0, 0, 0, 0] : own(slides[Math.max(before, after)]);
      return mix(own(slides[before]), own(slides[after]), (page - before) / (after - before), space);
    }

    function paint(isMoved) {
      const count = slides.length;
      const isRival = ([other, handle]) => handle.target === target && remoteness(other) < remoteness(element);
      if (!count || (!isMoved && [...handles].some(isRival))) return canvas.remove();
      const place = progress ?? position();
      const page = options.loop ? ((place % count) + count) % count || 0 : clamp(place, 0, count - 1);
      const first = Math.floor(page);
      const blend = (cell) => mix(colorOf(first, cell), colorOf((first + 1) % count, cell), page - first, space);
      const color = blend();
      if (slides.some((slide) => slide.dataset.ambient)) {
        drawField(canvas, Array.from({ length: 9 }, (_, cell) => blend(cell)));
        if (!canvas.isConnected) (target === root ? document.body : target).append(canvas);
      } else canvas.remove();
      target.style.setProperty("--gallerybg-color", hex(color));
      target.style.setProperty("--gallerybg-text", textOn(color));
      options.onchange?.({ page, color: hex(color), text: textOn(color) });
    }

    function refresh() {
      slides = [...element.querySelectorAll(options.slides ?? "[data-color]")];
      for (const slide of slides) sizes.observe(slide);
      slides = slides.filter((slide) => progress !== undefined || slide.getClientRects().length);
      // A stuck slide is not where it rests.
      const stuck = slides.filter((slide) => style(slide).position === "sticky").map((slide) => [slide.style, slide.style.position]);
      for (const [own] of stuck) own.position = "static";
      position = measure(slides);
      for (const [own, before] of stuck) own.position = before;
      paint();
      changes.takeRecords(); // An onchange may edit the gallery.
    }
    function scrolled(event) {
      if (!event.target.contains(slides[0] ?? null)) return;
      if (event.timeStamp - scrolledAt > PAUSE_MS) refresh();
      paint(event.target !== document);
      scrolledAt = event.timeStamp;
    }

    const sizes = new ResizeObserver(refresh);
    const changes = new MutationObserver(refresh);
    const listening = new AbortController();
    changes.observe(element, { subtree: true, childList: true, attributeFilter: ["data-color", "data-ambient", "dir"] });
    addEventListener("scroll", scrolled, { capture: true, signal: listening.signal });
    addEventListener("resize", refresh, { signal: listening.signal });
    const handle = {
      target,
      setProgress(page) {
        const isFirst = progress === undefined;
        progress = Number(page) || 0;
        if (listening.signal.aborted) return;
        if (isFirst) refresh();
        paint(true);
      },
      detach() {
        if (listening.signal.aborted) return;
        listening.abort();
        handles.delete(element);
        sizes.disconnect();
        changes.disconnect();
        canvas.remove();
        for (const name of ["color", "text"]) target.style.removeProperty(`--gallerybg-${name}`);
      },
    };
    handles.set(element, handle);
    sizes.observe(root);
    sizes.observe(element);
    refresh();
    return handle;
  }

  function start() {
    for (const element of document.querySelectorAll("[data-gallerybg]")) if (!handles.has(element)) attach(element);
  }
  window.gallerybg = { attach };
  document.readyState === "loading" ? addEventListener("DOMContentLoaded", start) : start();
})();
