// Marks self-test questions. A marked form sends "answered", which the site uses to keep the answer.
(() => {
  if (window.nonparamQuiz) return;

  const DECIMAL = String.raw`[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?`;
  const TYPED = new RegExp(`^(${DECIMAL})(?:/(${DECIMAL}))?(%)?$`);

  /** A typed number as {value}, or as {problem} if it cannot be read for sure. */
  function readNumber(typed) {
    const text = typed
      .replace(/(\d)([¼-¾⅐-⅞⁰¹²³⁴-⁹])/g, "$1 $2") // 1½ and 2³ must not become 11/2 and 23
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[−–—‐]/g, "-")
      .replace(/⁄/g, "/")
      .replace(/\s*([-+.,/%])\s*/g, "$1")
      .trim();
    if (!text) return { problem: "Type a number first." };
    const [, top, bottom = "1", percent] = text.match(TYPED) ?? [];
    if (!top) return { problem: `“${typed}” does not read as one number. Try 0.25, 1/4 or 25%.` };
    const unclear = [top, bottom].find((part) => /^[+-]?[1-9]\d{0,2},\d{3}$/.test(part));
    if (unclear) {
      const [whole, decimal] = ["", "."].map((mark) => unclear.replace(",", mark));
      return { problem: `${unclear} could mean ${whole} or ${decimal}. Please type one of those.` };
    }
    const [above, below] = [top, bottom].map((part) => Number(part.replace(",", ".")));
    const value = above / below / (percent ? 100 : 1);
    return Number.isFinite(value) ? { value } : { problem: "That is not a finite number." };
  }

  function showOnly(form, reply) {
    for (const other of form.querySelectorAll(".reply")) other.hidden = other !== reply;
    reply?.classList.remove("revealed");
  }

  /** Show the reply to the form's answer. Returns whether it is right; null if there is no answer. */
  function mark(form) {
    const { value: text, type } = form.elements.answer;
    const { value, problem } =
      type === "text" ? readNumber(text) : text ? { value: +text } : { problem: "Choose one first." };
    if (problem) {
      const notice = form.querySelector(".notice");
      notice.textContent = problem;
      showOnly(form, notice);
      return null;
    }
    const fits = ({ dataset }) =>
      Math.abs(value - dataset.value) <= (dataset.tolerance ?? 0) * 1.000001 ||
      dataset.rounded?.split(" ").some((rounded) => Math.abs(value / rounded - 1) < 1e-9);
    const reply =
      [...form.querySelectorAll("[data-value]")].find(fits) ?? form.querySelector("[data-otherwise]");
    showOnly(form, reply);
    return reply.classList.contains("right");
  }

  const onForm = (type, act) =>
    document.addEventListener(type, (event) => {
      const form = event.target.closest?.("form.self-test");
      if (form) act(form, event);
    }, true);

  onForm("submit", (form, event) => {
    event.preventDefault();
    form.dispatchEvent(new CustomEvent("answered", { detail: { passed: mark(form) } }));
  });
  onForm("keydown", (form, event) => {
    if (event.ctrlKey || event.metaKey || event.isComposing) return; // Ctrl+S must still save
    event.stopPropagation(); // or JupyterLab would take the key as a command
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    // JupyterLab cancels the step by which a browser would submit the form itself.
    event.preventDefault();
    form.requestSubmit();
  });
  onForm("input", (form) => showOnly(form, null));
  onForm("click", (form, event) => {
    if (!event.target.matches("[data-reveal]")) return;
    const right = form.querySelector(".right");
    showOnly(form, right);
    right.classList.add("revealed");
  });

  window.nonparamQuiz = { mark };
})();
