// Lets an element fill the screen. A CSS class does the work, because an iPhone lets only videos
// take the whole screen.
import { element } from "./dom.js";

export class FullScreen {
  /** @type {HTMLElement | null} */
  gap = null;
  top = 0;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} button
   */
  constructor(root, button) {
    this.root = root;
    this.button = button;
    root.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.restore();
    });
    document.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.gap) this.toggle();
    });
  }

  toggle() {
    if (!this.gap) this.enter();
    else if (document.fullscreenElement) document.exitFullscreen();
    else this.restore();
  }

  enter() {
    const { top, height } = this.root.getBoundingClientRect();
    this.top = top;
    const { margin } = getComputedStyle(this.root);
    // It keeps the element's room, or the page behind would close up.
    this.gap = element("div", { style: `height: ${height}px; margin: ${margin}` });
    this.root.before(this.gap);
    this.root.classList.add("full-screen");
    this.button.textContent = "Leave full screen";
    this.root.requestFullscreen?.().catch(() => {});
  }

  restore() {
    if (!this.gap) return;
    this.gap.remove();
    this.gap = null;
    this.root.classList.remove("full-screen");
    this.button.textContent = "Full screen";
    // The window may still be changing size, and the phone may have been turned meanwhile.
    const scrollBack = () => {
      const top = Math.min(this.top, innerHeight / 2);
      scrollBy({ top: this.root.getBoundingClientRect().top - top, behavior: "instant" });
    };
    scrollBack();
    addEventListener("resize", scrollBack, { signal: AbortSignal.timeout(1000) });
  }
}
