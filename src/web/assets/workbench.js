// The rule editor follows the typing; phrases are accepted in place; a group is ticked at once.

const TYPING_PAUSE_MS = 250;

/** The server's answer as nodes. It throws where that is a redirect or an error page. */
async function ask(path, body, signal) {
  const response = await fetch(path, { method: "POST", body, signal, redirect: "error" });
  if (!response.ok) throw new Error(response.statusText);
  const template = document.createElement("template");
  template.innerHTML = await response.text();
  return template.content;
}

function startEditor(form) {
  const { text, sample } = form.elements;
  const gutter = form.querySelector(".gutter");
  const fields = () => new URLSearchParams(new FormData(form));
  const running = new Map();
  let unsaved = "unsaved" in form.dataset;
  let pause;

  /** Puts each part of the answer where its id is. A newer question of a kind cancels the older. */
  async function refresh(path, body, partId) {
    running.get(path)?.abort();
    const request = new AbortController();
    running.set(path, request);
    try {
      const answer = await ask(path, body, request.signal);
      for (const part of [...answer.children]) document.getElementById(part.id)?.replaceWith(part);
      return answer;
    } catch {
      if (request.signal.aborted) return null;
      const failure = Object.assign(document.createElement("p"), { className: "banner bad" });
      failure.textContent = form.dataset.failed;
      document.getElementById(partId).replaceChildren(failure);
      return null;
    }
  }

  async function slowly(path, body, partId) {
    document.getElementById(partId).ariaBusy = "true";
    const answer = await refresh(path, body, partId);
    document.getElementById(partId).ariaBusy = null;
    return answer;
  }

  function numberLines() {
    const count = text.value.split("\n").length;
    while (gutter.children.length > count) gutter.lastChild.remove();
    for (let line = gutter.children.length + 1; line <= count; line++) {
      gutter.appendChild(document.createElement("span")).textContent = line;
    }
  }

  function markFaults() {
    for (const number of gutter.querySelectorAll("[class]")) number.removeAttribute("class");
    for (const link of form.querySelectorAll("#faults [data-line]")) {
      const tone = link.closest(".bad") ? "bad" : "warn";
      gutter.children[link.dataset.line - 1]?.classList.add(tone);
    }
  }

  function select(line) {
    const lines = text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, before) => sum + before.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    text.scrollTop = (line - 4) * gutter.firstChild.offsetHeight;
  }

  const check = () => refresh("/rules/check", fields(), "faults").then(markFaults);

  form.addEventListener("input", ({ target }) => {
    if (target.type === "file") return;
    if (target !== sample) {
      unsaved = true;
      running.get("/rules/replay")?.abort();
      form.querySelector("#replay .stack")?.classList.add("stale");
    }
    numberLines();
    clearTimeout(pause);
    pause = setTimeout(check, TYPING_PAUSE_MS);
  });
  form.querySelector("#sample-file").addEventListener("change", async ({ target }) => {
    if (!target.files.length) return;
    const body = new FormData();
    body.set("file", target.files[0]);
    const read = (await slowly("/rules/sample", body, "trial"))?.querySelector("output");
    if (read) {
      sample.value = read.textContent;
      check();
    }
  });
  form.addEventListener("click", (event) => {
    if (event.target.id === "run-replay") slowly("/rules/replay", fields(), "replay");
    if (event.target.dataset.line) {
      event.preventDefault();
      select(Number(event.target.dataset.line));
    }
  });
  form.addEventListener("keydown", (event) => {
    if (event.code === "KeyS" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  form.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  text.addEventListener("scroll", () => (gutter.scrollTop = text.scrollTop));

  numberLines();
  markFaults();
  const linked = location.hash.match(/^#line-(\d+)$/);
  if (linked) select(Number(linked[1]));
}

const editor = document.querySelector("form#editor");
if (editor) startEditor(editor);

for (const form of document.querySelectorAll("form.phrase")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form, event.submitter));
    body.delete("tab");
    const next = form.closest("tr").nextElementSibling?.querySelector("button");
    form.inert = true;
    try {
      form.replaceWith(await ask(form.action, body));
      next?.focus({ preventScroll: true });
    } catch {
      // The page that loads says what is wrong, or asks to sign in again.
      location.reload();
    }
  });
}

for (const form of document.querySelectorAll("form.group")) {
  const all = form.querySelector(".all");
  const boxes = [...form.querySelectorAll("[name=document]")];
  form.addEventListener("change", ({ target }) => {
    if (target === all) for (const box of boxes) box.checked = all.checked;
    all.checked = boxes.every((box) => box.checked);
    all.indeterminate = !all.checked && boxes.some((box) => box.checked);
  });
}
