// The rows of an album or of the overview, and the switch between an album's rows and its paging view.
(() => {
  "use strict";

  // The background goes from one picture's color to another's in about this much of a window's height.
  const SCREENS_A_COLOR = 0.7;

  const { view } = gallerybg;
  const { gallery, figures, isOverview } = view;
  const scroller = document.scrollingElement;
  let lookout;
  let reach = "0px";
  let leftAt = 0; // How far the rows were scrolled when a picture was opened.

  function load(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && !view.isPaging()) target.querySelector('img[loading="lazy"]')?.setAttribute("loading", "eager");
    }
  }

  // Loads the pictures in the window. After the visitor's first input, it loads the next screens too.
  function watch() {
    lookout?.disconnect();
    lookout = new IntersectionObserver(load, { rootMargin: reach });
    for (const figure of figures) lookout.observe(figure);
  }

  // Blends the background as the rows scroll. It uses only every few pictures, since all would flicker.
  function follow() {
    if (view.isPaging()) return;
    const distance = scroller.scrollHeight - scroller.clientHeight;
    const changes = Math.max(distance / innerHeight / SCREENS_A_COLOR, 1);
    const stride = Math.max(Math.floor((figures.length - 1) / changes), 1);
    const share = Math.max(scroller.scrollTop, 0) / Math.max(distance, innerHeight * SCREENS_A_COLOR);
    const place = share * Math.max(Math.ceil((figures.length - 1) / stride), 0);
    view.blend(stride * Math.floor(place), stride * Math.ceil(place), place % 1);
  }

  function showRows() {
    const figure = view.isPaging() && view.current();
    view.close();
    for (const link of gallery.querySelectorAll(".frame a[tabindex]")) if (!isOverview) link.removeAttribute("tabindex");
    if (figure) {
      scroller.scrollTop = leftAt;
      figure.scrollIntoView({ block: "nearest" });
      setTimeout(() => {
        history.scrollRestoration = "auto";
      });
      figure.querySelector("a")?.focus({ preventScroll: true });
    }
    watch();
    follow();
  }

  // Redirects #page-N to the album that has that picture. Such links date from before the site had albums.
  function leaveForPicture(id) {
    let number = Number(/^page-(\d+)$/.exec(id)?.[1]);
    for (const figure of figures) {
      const size = Number(figure.dataset.size);
      if (number <= size) return location.replace(`${figure.querySelector("a").href}#page-${number}`);
      number -= size;
    }
    if (document.readyState !== "loading") view.noteIfGone(id);
  }

  function followAddress() {
    const id = view.idInAddress();
    if (isOverview) leaveForPicture(id);
    if (id && !isOverview) view.open(id);
    else showRows();
  }

  function clicked(event) {
    const figure = event.target.closest(".frame a")?.closest("figure");
    if (!figure || isOverview || view.isPaging() || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    leftAt = scroller.scrollTop;
    // Going back should show the picture last seen, so the browser must not restore the scroll position.
    history.scrollRestoration = "manual";
    history.pushState({ isOpened: true }, "", view.addressOf([...figures].indexOf(figure)));
    view.open(figure.dataset.link);
    // The gallery takes the keyboard focus, but shows a focus ring only after the Tab key.
    gallery.classList.add("entered");
    gallery.focus({ preventScroll: true });
  }

  // Returns to the rows, unless this event has just closed the zoom.
  function close(event) {
    if (event.defaultPrevented) return;
    if (history.state?.isOpened) return history.back();
    history.replaceState(null, "", view.home);
    showRows();
  }

  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]).filter((node) => node.tagName === "FIGURE");
    for (const figure of added) lookout?.observe(figure);
    if (added.includes(figures[0])) follow();
  }).observe(gallery, { childList: true });
  gallery.addEventListener("click", clicked);
  gallery.addEventListener("browsing", () => {
    reach = "150%";
    watch();
  });
  gallery.addEventListener("gone", () => {
    history.replaceState(null, "", view.home);
    showRows();
  });
  document.getElementById("close")?.addEventListener("click", close);
  addEventListener("keydown", (event) => event.key === "Escape" && view.isPaging() && close(event));
  addEventListener("popstate", followAddress);
  addEventListener("scroll", follow);
  addEventListener("resize", follow);
  addEventListener("DOMContentLoaded", isOverview ? followAddress : follow);
  followAddress();
})();
