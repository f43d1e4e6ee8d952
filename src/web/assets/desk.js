// The review desk: typing finds a category, and the choices show whom the clerk picked.

/** Without case, accents and apostrophes, which Uzbek is typed with in many ways. */
const folded = (text) => text.toLowerCase().normalize("NFD").replace(/[\p{M}'`ʻʼ‘’]/gu, "");

function findCategories(finder) {
  const field = finder.querySelector("input");
  const categories = [...finder.querySelectorAll("button")];
  const shown = () => categories.filter((category) => !category.hidden);
  let current;

  function point(category) {
    current?.classList.remove("current");
    current = category;
    current?.classList.add("current");
    current?.scrollIntoView({ block: "nearest" });
  }

  field.addEventListener("input", () => {
    const words = folded(field.value).split(/\s+/).filter(Boolean);
    const holdsAll = (text) => words.every((word) => folded(text).includes(word));
    for (const category of categories) category.hidden = !holdsAll(category.dataset.names);
    // A match in the name that is shown comes before one in another language.
    const best = shown().find((category) => holdsAll(category.textContent)) ?? shown()[0];
    point(words.length ? best : undefined);
  });

  field.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) point(shown()[shown().indexOf(current) + step] ?? current);
    else if (event.key === "Enter") current?.click();
    else if (event.key === "Escape") {
      field.value = "";
      field.dispatchEvent(new Event("input"));
      field.blur();
    } else return;
    event.preventDefault();
  });

  // Safari gives a clicked button no focus, so the list would close under the pointer.
  finder.querySelector(".found").addEventListener("mousedown", (event) => event.preventDefault());

  document.addEventListener("keydown", (event) => {
    const isLetter = /^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (isLetter && !event.target.closest("input, select, textarea")) field.focus();
  });
}

function pickPerson(form) {
  const { assignee } = form.elements;
  const give = form.querySelector(".give");
  const show = () => {
    give.disabled = !assignee.value;
    for (const label of form.querySelectorAll("[data-goes-to]")) {
      label.textContent = assignee.value ? assignee.selectedOptions[0].text : label.dataset.goesTo;
    }
  };
  assignee.addEventListener("change", show);
  show();
}

// Under a picture there is room for only a few lines, so they are those of the first phrase.
const mark = document.querySelector(".transcript mark:not(.word)");
mark?.parentElement.scrollTo(0, mark.offsetTop - 2 * mark.offsetHeight);

const decision = document.querySelector("#decision");
if (decision) {
  findCategories(decision.querySelector(".finder"));
  pickPerson(decision);
}
