// Picks a drill's round and counts first answers. Python wrote every question and reason.
(() => {
  const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

  function connect(drill) {
    const round = drill.querySelector(".tl-round");
    const status = drill.querySelector("[role=status]");
    const rounds = [round, ...drill.querySelectorAll("template")].map((each) => each.innerHTML);
    let current = Math.floor(Math.random() * rounds.length);

    function showScore() {
      const count = (selector) => round.querySelectorAll(selector).length;
      const score = {
        total: count(".tl-card"),
        answered: count("[data-first]"),
        right: count("[data-first=right]"),
      };
      const text = status.dataset[score.answered === score.total ? "finished" : "running"];
      status.textContent = text.replace(/\{(\w+)\}/g, (field, name) => score[name]);
    }

    function nextRound() {
      current = (current + 1) % rounds.length;
      round.innerHTML = rounds[current];
      showScore();
    }

    round.addEventListener("change", ({ target }) => {
      const right = target.closest("label").nextElementSibling.matches(".tl-right");
      target.closest(".tl-card").dataset.first ??= right ? "right" : "wrong";
      showScore();
    });

    // Arrow keys choose a radio button as they reach it, which would spend the first try.
    round.addEventListener("keydown", (event) => {
      const { target, key } = event;
      if (target.type !== "radio" || event.altKey || event.ctrlKey || event.metaKey) return;
      if (key === "Enter") {
        event.preventDefault();
        target.click();
      } else if (key in STEPS && !target.closest("[data-first]")) {
        event.preventDefault();
        const options = [...target.form.elements.answer];
        options.at((options.indexOf(target) + STEPS[key]) % options.length).focus();
      }
    });

    drill.querySelector(".tl-button")?.addEventListener("click", () => {
      nextRound();
      round.focus({ preventScroll: true });
      round.scrollIntoView();
    });
    nextRound();
    drill.classList.add("tl-ready");
  }

  document.querySelectorAll(".tl-drill:not(.tl-ready)").forEach(connect);
})();
