/// The part of the page's style that is the same for every gallery.
enum PageStyle {
    static let layout: String = """
        * { box-sizing: border-box; margin: 0; }
        html, body { height: 100%; overflow: hidden; overscroll-behavior: none; }
        body { font: 15px/20px system-ui, sans-serif; timeline-scope: --gallery; }
        #base, #cover, #gallery { position: fixed; inset: 0; }
        #base { display: none; }
        #gallery {
          display: flex; overflow: auto hidden; outline: none; scrollbar-width: none;
          overscroll-behavior-x: contain; scroll-snap-type: x mandatory; scroll-timeline: --gallery x;
        }
        #gallery::-webkit-scrollbar { display: none; }
        figure {
          flex: 0 0 100%; min-width: 0; display: flex; flex-direction: column; padding: 24px 24px 52px;
          scroll-snap-align: center; scroll-snap-stop: always; content-visibility: auto;
        }
        figure > div { flex: 1; display: grid; place-content: center; container-type: size; }
        img {
          width: min(100cqw, 100cqh * var(--ratio)); height: min(100cqh, 100cqw / var(--ratio));
          border-radius: 14px; -webkit-user-drag: none;
        }
        /* The background is the picture's own color, so without an edge a plain one would vanish. */
        img { box-shadow: 0 0 0 1px color-mix(in srgb, currentColor 14%, #0000); }
        img.cutout {
          box-shadow: none;
          filter: drop-shadow(0 0 1px var(--edge)) drop-shadow(0 2px 4px color-mix(in srgb, var(--edge) 45%, #0000));
        }
        p {
          width: min(100cqw, 420px); padding: 40px 24px; border: 1.5px dashed; border-radius: 14px;
          text-align: center; overflow-wrap: anywhere;
        }
        p strong { display: block; margin-bottom: 6px; font-size: 17px; font-weight: 600; }
        figcaption, footer::before, #logo { border-radius: 14px; background: var(--paper); }
        figcaption {
          display: flex; align-self: center; gap: 12px; max-width: 100%; margin-top: 12px; padding: 4px 12px; white-space: nowrap;
        }
        figcaption b { overflow: hidden; text-overflow: ellipsis; font-weight: 600; }
        figcaption span { font-variant-numeric: tabular-nums; }
        footer { position: fixed; inset: auto 0 10px; height: 40px; pointer-events: none; }
        footer::before { content: ""; position: absolute; inset: 6px 0; width: var(--row); margin: auto; }
        nav {
          position: relative; width: var(--row); height: 100%; margin: auto; overflow: clip; pointer-events: auto;
          mask-image: linear-gradient(90deg, #0000, #000 10px, #000 calc(100% - 10px), #0000);
        }
        nav:has(a:only-child) { display: none; }
        #slots { display: flex; width: max-content; height: 100%; padding-left: var(--lead-in); }
        #slots a {
          display: grid; place-content: center; width: var(--pitch); color: inherit; border-radius: 12px;
          outline-offset: -2px; -webkit-tap-highlight-color: transparent;
        }
        #slots a::before { content: ""; width: 7px; height: 7px; border-radius: 50%; background: currentColor; opacity: .45; }
        #slots a:hover::before { opacity: 1; }
        #slots a:focus-visible { outline: 2px solid; }
        #gallery:focus-visible figure > div > * { outline: 2px solid; outline-offset: 4px; }
        #blob { position: absolute; inset-block: 13px; border-radius: 7px; background: currentColor; pointer-events: none; }
        #logo { position: absolute; left: 20px; bottom: 0; padding: 4px; }
        #logo svg { display: block; width: 32px; height: 32px; }
        #logo svg + svg { display: none; }
        #logo [fill="#000000"] { fill: currentColor; }
        #logo [stroke] { stroke: currentColor; }
        @media (prefers-reduced-motion: reduce) {
          #logo svg { display: none; }
          #logo svg + svg { display: block; }
        }

        /* The script holds each animation at the scroll position, where the browser cannot. */
        body, #base, #cover, #field, #gallery, footer, #slots, #blob { animation: 1000s linear both paused; }
        @supports (animation-timeline: scroll()) and (timeline-scope: none) {
          html:not(.scripted) :is(body, #base, #cover, #field, #gallery, footer, #slots, #blob) {
            animation-duration: auto; animation-play-state: running; animation-timeline: --gallery;
          }
        }
        """
}
