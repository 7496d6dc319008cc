// gallerybg: the background follows the scroll.
// `gallerybg script` strips indentation and whole-line comments, and the rest must gzip to under 4,000 bytes.
// A color is [red, green, blue, alpha] in sRGB, from 0 to 1. A stop is the offset at which a slide rests.
(() => {
  // The side of the ambient field's canvas, in pixels. The browser stretches it over its target.
  const SIDE = 48;
  // A scroll after a longer pause measures again, since layout can change without telling any observer.
  const PAUSE_MS = 250;
  // Black and white text have the same WCAG contrast on a color of this luminance.
  const MID_GRAY = 0.17913;
  // Crowded stops are spread apart to the mean distance between stops, divided by this.
  const GAPS = 3;
  // The parts of the DOM's property names for the horizontal axis, and then for the vertical one.
  const AXES = [
    { start: "Left", end: "Right", size: "Width", overflow: "overflowX" },
    { start: "Top", end: "Bottom", size: "Height", overflow: "overflowY" },
  ];
  const root = document.documentElement;
  // The handle of each attached gallery.
  const handles = new Map();
  // The slot of each slotted element, since assignedSlot is null under a closed shadow root.
  const slots = new WeakMap();
  const parser = document.createElement("meta");
  const style = getComputedStyle;
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  // Colors

  // The browser parses the color. Mixing it with itself makes the answer sRGB, whatever the notation.
  function parse(color) {
    if (!parser.isConnected) document.head.append(parser);
    parser.style.color = `color-mix(in srgb, ${color}, ${color})`;
    const parts = style(parser).color.match(/-?[\d.]+(e-\d+)?/g);
    // The browser leaves out an opaque color's alpha, so 1 is appended.
    return [...parts, 1].slice(0, 4).map((part) => clamp(part, 0, 1));
  }

  function hex(color) {
    const parts = color.slice(0, color[3] < 1 ? 4 : 3);
    return `#${parts.map((part) => Math.round(255 * part).toString(16).padStart(2, "0")).join("")}`;
  }

  function mix(first, last, share, space) {
    if (!share) return first;
    // Browsers disagree on the hue of a gray (three equal bytes), so a gray is mixed in Oklab.
    const name = space === "oklch" && /#(..)\1\1/.test(hex(first) + hex(last)) ? "oklab" : space;
    return parse(`color-mix(in ${name}, ${hex(first)}, ${hex(last)} ${100 * share}%)`);
  }

  function textOn(color) {
    // A translucent color is taken to lie over white, as it does on a page with no other background.
    const blend = color.map((part) => 1 - color[3] * (1 - part));
    // The sRGB transfer function, then WCAG's relative luminance.
    const parts = blend.map((part) => (part > 0.04045 ? ((part + 0.055) / 1.055) ** 2.4 : part / 12.92));
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] > MID_GRAY ? "#000000" : "#ffffff";
  }

  // Draws nine colors, three to a row, with a smoothstep between neighbors.
  function paintField(canvas, colors) {
    const image = new ImageData(SIDE, SIDE);
    const blend = (index, color) => {
      const distance = (2 * index + 1) / SIDE;
      const first = Math.floor(distance);
      const share = distance - first;
      return color(first) + (color(first + 1) - color(first)) * share * share * (3 - 2 * share);
    };
    for (const index of image.data.keys()) {
      const x = Math.floor(index / 4) % SIDE;
      const y = Math.floor(index / 4 / SIDE);
      image.data[index] = 255 * blend(y, (row) => blend(x, (column) => colors[3 * row + column][index % 4]));
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
  }

  // Geometry

  // An element and its ancestors in the layout, nearest first, through slots and shadow roots.
  function ancestors(box) {
    if (!box) return [];
    return [box, ...ancestors(box.assignedSlot ?? slots.get(box) ?? box.parentElement ?? box.parentNode?.host)];
  }

  // What is drawn for an element: itself, its children under display: contents, or nothing if it is hidden.
  const boxes = (box) => (box.getClientRects().length ? [box] : [...box.children].flatMap(boxes));
  // An element's CSS zoom, times that of all its ancestors.
  const zoom = (box) => ancestors(box).reduce((scale, box) => scale * (style(box).zoom ?? 1), 1);
  const range = (box, axis) => box[`scroll${axis.size}`] - box[`client${axis.size}`];

  // An element's low and high edge, in the window's pixels.
  function span(box, axis) {
    const parts = boxes(box).flatMap((box) => {
      // A browser with no currentCSSZoom divides a page position by the zoom, then subtracts the offset.
      const scale = box.currentCSSZoom ? 1 : zoom(box);
      const start = (scale - 1) * document.scrollingElement[`scroll${axis.start}`];
      return [axis.start, axis.end].map((side) => start + scale * box.getBoundingClientRect()[side.toLowerCase()]);
    });
    return [Math.min(...parts), Math.max(...parts)];
  }

  // The nearest ancestor that scrolls in the direction that the slides run, and that axis.
  function findScroller(slides) {
    for (const box of ancestors(slides[0]).slice(1)) {
      // If the root's overflow is visible, the body's overflow applies to the page instead.
      if (box === document.body && style(root).overflow === "visible") continue;
      const scroller = box === root ? document.scrollingElement : box;
      const [x, y] = AXES.map((axis) => {
        const distance = Math.min(...span(slides.at(-1), axis).map((side, index) => Math.abs(side - span(slides[0], axis)[index])));
        const overflow = box === root ? "auto" : style(box)[axis.overflow];
        // Hidden overflow may be scrolled by a script, but when it hides only a little it is just a crop.
        const scrolls = /auto|scroll/.test(overflow) || (overflow === "hidden" && 2 * range(box, axis) > distance);
        return scrolls ? Math.min(distance, range(scroller, axis)) : 0;
      });
      if (x > 1 || y > 1) return [scroller, AXES[x > y ? 0 : 1]];
    }
    return [];
  }

  // Clamps stops to the scroll range, and spreads those that this crowds at an end, so that each slide's
  // color is reached. PageStops in Swift has the same rule.
  function findStops(rests, end) {
    const stops = rests.map((rest) => clamp(rest, 0, end));
    const gap = (stops.at(-1) - stops[0]) / (stops.length - 1) / GAPS;
    for (let index = 1; stops[0] !== rests[0] && stops[index] - stops[index - 1] < gap; index++) {
      stops[index] = stops[index - 1] + gap;
    }
    for (let index = stops.length - 1; stops.at(-1) !== rests.at(-1) && stops[index] - stops[index - 1] < gap; index--) {
      stops[index - 1] = stops[index] - gap;
    }
    return stops;
  }

  // Returns a function that gives the scroll position, in pages.
  function findPosition(slides) {
    const [scroller, axis] = findScroller(slides);
    if (!scroller) return () => 0;
    const isPage = scroller === document.scrollingElement;
    const size = scroller[`client${axis.size}`];
    const end = range(scroller, axis);
    // Offsets are negative where the slides run left or up, whichever style makes them.
    const sign = span(slides[0], axis)[0] > span(slides.at(-1), axis)[0] ? -1 : 1;

    // Under zoom, the scroller's pixels are not the window's.
    const scale = isPage ? 1 : zoom(scroller);
    const start = isPage ? 0 : span(scroller, axis)[0] / scale + scroller[`client${axis.start}`];

    // scroll-snap-align names the block axis, then the inline one. Its "start" goes by the writing mode.
    const { writingMode, direction } = style(isPage ? document.body : scroller);
    // Only horizontal-tb has horizontal lines. Lines of sideways-lr run up, and those of *-rl stack leftward.
    const isInline = (axis === AXES[0]) === /tb/.test(writingMode);
    const isReversed = isInline ? /rtl/.test(direction) !== /s-lr/.test(writingMode) : /rl/.test(writingMode);
    const alignment = (box) => style(box).scrollSnapAlign.split(" ").at(isInline ? -1 : 0);

    // A computed length is "auto", pixels, a percentage, or a calc() that sums those two.
    const length = (box, name) => {
      const parts = style(box)[name].replace("- ", "-").match(/-?[\d.]+%?/g) ?? [];
      return parts.reduce((length, part) => length + parseFloat(part) * (/%/.test(part) ? size / 100 : zoom(box) / scale), 0);
    };
    const rests = slides.map((slide) => {
      // What snaps may be the slide, a child that stands in for it, or a wrapper.
      const around = [...boxes(slide), ...ancestors(slide)];
      const aligned = around.slice(0, around.indexOf(scroller)).find((box) => alignment(box) !== "none") ?? slide;
      const [low, high] = span(aligned, axis).map((side) => side / scale - start);
      const gap = (side) => length(aligned, `scrollMargin${side}`) + length(scroller, `scrollPadding${side}`);
      // How far to scroll to align the low edge, and the high one.
      const rests = [low - gap(axis.start), high + gap(axis.end) - size];
      if (isReversed) rests.reverse();
      const rest = { start: rests[0], end: rests[1] }[alignment(aligned)] ?? (rests[0] + rests[1]) / 2;
      return sign * (rest + scroller[`scroll${axis.start}`]);
    });
    const stops = findStops(rests, end);

    return () => {
      let distance = sign * scroller[`scroll${axis.start}`];
      // The scroll range is rounded, so its last pixel may be out of reach. The pixel before it counts double
      // to make up for that without a jump.
      distance += clamp(distance - end + 2, 0, 1);
      if (distance <= stops[0]) return 0;
      const index = stops.findIndex((stop) => stop > distance);
      return index < 0 ? stops.length - 1 : index - (stops[index] - distance) / (stops[index] - stops[index - 1]);
    };
  }

  // How far a gallery is from the middle of the window. Of those that share a target, the nearest paints it.
  function distanceTo(box) {
    const [low, high] = span(box, AXES[1]);
    return low === high ? Infinity : Math.abs(clamp(innerHeight / 2, low, high) - innerHeight / 2);
  }

  // Galleries

  function findTarget(element, target) {
    if (target) return target.style ? target : (document.querySelector(target) ?? root);
    return ancestors(element).find((box) => box.matches('[data-gallerybg-target=""]'))
      ?? document.querySelector('[data-gallerybg-target=""]:not([data-gallerybg])')
      ?? root;
  }

  function attach(element, options = {}) {
    handles.get(element)?.detach();
    const name = options.space ?? element.dataset.gallerybgSpace;
    const space = { linear: "srgb-linear", oklab: "oklab", oklch: "oklch" }[name] ?? "srgb";
    const target = findTarget(element, options.target ?? element.dataset.gallerybgTarget);
    const canvas = document.createElement("canvas");
    canvas.className = "gallerybg-field";
    canvas.width = SIDE;
    canvas.height = SIDE;
    canvas.style = "inset:0;width:100%;height:100%;z-index:-1;pointer-events:none";
    canvas.style.position = target === root ? "fixed" : "absolute";
    // Once setProgress has been called, its progress replaces the measured position.
    let slides, position, progress;
    let scrolledAt = 0;

    // A slide's color, or that of one cell of its field. A slide with none takes the blend of its neighbors.
    function colorOf(page, cell) {
      const own = (slide) => {
        const color = slide.dataset.ambient?.match(/#\w+/g)?.[cell] ?? slide.dataset.color;
        return CSS.supports("color", color) && parse(color);
      };
      const color = own(slides[page]);
      if (color) return color;
      const before = slides.slice(0, page).findLastIndex(own);
      const after = slides.findIndex((slide, index) => index > page && own(slide));
      if (before < 0 || after < 0) return own(slides[Math.max(before, after, 0)]) || [0, 0, 0, 0];
      return mix(own(slides[before]), own(slides[after]), (page - before) / (after - before), space);
    }

    // Paints the target, unless a nearer gallery shares it. A gallery that is being moved always paints.
    function paint(isMoved) {
      const isRival = ([box, handle]) => handle.target === target && distanceTo(box) < distanceTo(element);
      if (!slides.length || (!isMoved && [...handles].some(isRival))) return canvas.remove();
      const distance = progress ?? position();
      const page = options.loop
        ? ((distance % slides.length) + slides.length) % slides.length || 0
        : clamp(distance, 0, slides.length - 1);
      const first = Math.floor(page);
      const blend = (cell) => mix(colorOf(first, cell), colorOf((first + 1) % slides.length, cell), page - first, space);
      const color = blend();
      if (slides.some((slide) => slide.dataset.ambient)) {
        paintField(canvas, [...Array(9).keys()].map(blend));
        if (!canvas.isConnected) (target === root ? document.body : target).append(canvas);
      } else canvas.remove();
      target.style.setProperty("--gallerybg-color", hex(color));
      target.style.setProperty("--gallerybg-text", textOn(color));
      options.onchange?.({ page, color: hex(color), text: textOn(color) });
    }

    // The slides in a box, with those that its slots bring in. The box is watched for edits from then on.
    function findSlides(box, slot) {
      const selector = `${options.slides ?? "[data-color]"},slot`;
      changes.observe(box, { subtree: true, childList: true, attributeFilter: ["data-color", "data-ambient", "dir"] });
      if (!box.assignedSlot) slots.set(box, slot);
      const parts = slot && box.matches(selector) ? [box] : [...box.querySelectorAll(selector)];
      return parts.flatMap((slot) => slot.assignedElements?.().flatMap((box) => findSlides(box, slot)) ?? slot);
    }

    function update() {
      slides = findSlides(element);
      for (const box of [root, element, ...slides, ...slides.flatMap(boxes)]) resizes.observe(box);
      slides = slides.filter((slide) => progress !== undefined || boxes(slide).length);
      // A scroll event does not leave its shadow root. Adding the same listener again does nothing.
      for (const box of ancestors(slides[0])) {
        box.getRootNode().addEventListener("scroll", onScroll, { capture: true, signal: controller.signal });
      }
      // A sticky slide may be away from its resting place, so it is measured as static.
      const sticky = slides.flatMap(boxes)
        .filter((box) => style(box).position === "sticky")
        .map((box) => [box, box.style.position]);
      for (const [box] of sticky) box.style.position = "static";
      position = findPosition(slides);
      for (const [box, position] of sticky) box.style.position = position;
      paint();
      // Discard any edits that onchange made to the gallery, so that they start no further update.
      changes.takeRecords();
    }

    function onScroll(event) {
      if (event.target !== document && !ancestors(slides[0]).includes(event.target)) return;
      if (event.timeStamp - scrolledAt > PAUSE_MS) update();
      paint(event.target !== document);
      scrolledAt = event.timeStamp;
    }

    const resizes = new ResizeObserver(update);
    const changes = new MutationObserver(update);
    const controller = new AbortController();
    // The controller serves as the listener's options, so aborting its signal removes the listener.
    addEventListener("resize", update, controller);
    element.addEventListener("slotchange", update, controller);
    const handle = {
      target,
      setProgress(page) {
        const before = progress;
        progress = +page || 0;
        if (controller.signal.aborted) return;
        if (before === undefined) update();
        paint(true);
      },
      detach() {
        if (controller.signal.aborted) return;
        controller.abort();
        handles.delete(element);
        resizes.disconnect();
        changes.disconnect();
        canvas.remove();
        target.style.setProperty("--gallerybg-color", "");
        target.style.setProperty("--gallerybg-text", "");
      },
    };
    handles.set(element, handle);
    update();
    return handle;
  }

  // Attaches to the marked galleries in a document, and in its open shadow roots.
  function start(root) {
    for (const box of root.querySelectorAll("[data-gallerybg]")) if (!handles.get(box)) attach(box);
    for (const box of root.querySelectorAll("*")) if (box.shadowRoot) start(box.shadowRoot);
  }
  window.gallerybg = { attach };
  document.readyState === "loading" ? addEventListener("DOMContentLoaded", () => start(document)) : start(document);
})();
