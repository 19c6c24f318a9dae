// Keeps the answers to self-test questions. exercises/quiz.js does the marking.

for (const form of document.querySelectorAll("form.self-test")) {
  const field = form.elements.answer;

  function show({ text, passed }) {
    form.reset();
    for (const reply of form.querySelectorAll(".reply")) reply.hidden = true;
    field.value = text;
    if (passed === null) return;
    // A later edition of the book may mark the same answer differently.
    const verdict = nonparamQuiz.mark(form);
    if (verdict !== passed) answer.store(withAnswer(answer.record, text, verdict));
  }

  function preview(text) {
    const option = [...form.querySelectorAll("[type=radio]")].find(({ value }) => value === text);
    return element("blockquote", {}, option?.nextElementSibling.cloneNode(true) ?? text);
  }

  const markHolder = form.querySelector("legend");
  const answer = new SavedAnswer(form, { blank: "", markHolder, show, preview });
  form.addEventListener("input", () => answer.edited(field.value));
  form.addEventListener("answered", ({ detail }) => answer.checked(field.value, detail.passed));
  // A preview made before MathJax has finished would show raw TeX.
  answer.list.addEventListener("toggle", () => answer.list.open && typeset(answer.list));
  answer.load();
}
