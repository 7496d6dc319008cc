// Redraws an ambient background at the window's size, with dithering, once it stops changing. Scaled up from
// a small canvas, a dark field changes by one level every few centimeters, which shows as bands.
(() => {
  "use strict";

  const RESTING_MS = 120;
  const LONGEST_SIDE = 2560;
  const NOISE_SIZE = 2 * LONGEST_SIDE; // Each row takes its noise from another place.

  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const noise = Float32Array.from({ length: NOISE_SIZE }, () => Math.random() - Math.random());
  let resting;

  // For a place from 0 to 1: the cell before it, and the smoothstep to the next, as in gallerybg.js.
  function ease(place) {
    const first = place < 0.5 ? 0 : 1;
    const share = 2 * place - first;
    return [first, share * share * (3 - 2 * share)];
  }

  // Drawing blocks the page for a moment, so it waits until the pictures in view have loaded.
  function drawSoon() {
    clearTimeout(resting);
    resting = setTimeout(() => {
      const isOnItsWay = (image) => image.loading !== "lazy" && !image.complete;
      if (document.readyState === "loading" || [...document.images].some(isOnItsWay)) drawSoon();
      else draw();
    }, RESTING_MS);
  }

  function draw() {
    const small = document.querySelector(".gallerybg-field");
    if (!small) return;
    canvas.width = small.width;
    canvas.height = small.height;
    context.drawImage(small, 0, 0);
    const known = context.getImageData(0, 0, small.width, small.height).data;
    // A browser that resists fingerprinting returns random bytes, so there the small canvas stays.
    if (known.some((level, index) => (index & 3) === 3 && level < 255)) return;
    // The nine colors are read back from the small canvas's corners, edge midpoints and center.
    const places = [0, small.width / 2, small.width - 1];
    const cell = (row, column, channel) => known[4 * (places[row] * small.width + places[column]) + channel];
    const scale = Math.min(LONGEST_SIDE / Math.max(innerWidth, innerHeight), 1);
    const width = Math.ceil(innerWidth * scale);
    const height = Math.ceil(innerHeight * scale);
    const lines = [0, 1, 2].map((row) =>
      Float32Array.from({ length: 4 * width }, (_, index) => {
        const [column, share] = ease(((index >> 2) + 0.5) / width);
        return cell(row, column, index & 3) * (1 - share) + cell(row, column + 1, index & 3) * share;
      }),
    );
    const image = new ImageData(width, height);
    const pixels = image.data;
    for (let y = 0; y < height; y++) {
      const [row, share] = ease((y + 0.5) / height);
      const [above, below] = [lines[row], lines[row + 1]];
      const shift = Math.floor(Math.random() * (NOISE_SIZE - width));
      for (let index = 0, place = 4 * width * y; index < 4 * width; index++, place++) {
        const grain = (index & 3) === 3 ? 0 : noise[shift + (index >> 2)];
        pixels[place] = above[index] + (below[index] - above[index]) * share + grain;
      }
    }
    canvas.width = width;
    canvas.height = height;
    context.putImageData(image, 0, 0);
    document.body.append(canvas);
  }

  canvas.id = "field";
  gallerybg.view.gallery.addEventListener("colorchange", () => {
    canvas.remove();
    drawSoon();
  });
})();
