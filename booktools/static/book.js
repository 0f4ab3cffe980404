// The page around the lessons: the light-or-dark button, scrolling boxes and the language switch.
(() => {
  const root = document.documentElement;

  document.querySelector(".book-theme")?.addEventListener("click", () => {
    const mode = root.dataset.theme === "dark" ? "light" : "dark";
    Object.assign(root.dataset, { mode, theme: mode });
    localStorage.setItem("mode", mode);
  });

  // A box that scrolls must be a tab stop, or a keyboard cannot reach what it hides.
  const boxes = document.querySelectorAll(
    "article :is(pre, .math, .output.text_html, .pst-scrollable-table-container, dt.sig)",
  );
  const markScrollingBoxes = () => {
    for (const box of boxes) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  };
  const observer = new ResizeObserver(markScrollingBoxes);
  boxes.forEach((box) => observer.observe(box));
  addEventListener("load", () => window.MathJax?.startup?.promise.then(markScrollingBoxes));

  // Headings have the same anchors in both editions.
  document.querySelector(".book-language")?.addEventListener("click", (event) => {
    event.currentTarget.hash = location.hash;
  });

  // Search fetches each page for its excerpt, which a browser refuses to do from disk.
  if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
})();
