// What every page has: keyboard shortcuts, and forms that are sent once.

/** By the key's place, not its letter, so that shortcuts work in a Cyrillic layout too. */
document.addEventListener("keydown", (event) => {
  const control = event.target.closest("input:not([type=checkbox]), select, textarea");
  if (control || event.altKey || event.repeat) return;
  const place = event.code.replace(/^Numpad(?=\d)/, "Digit").replace("NumpadEnter", "Enter");
  const code = event.ctrlKey || event.metaKey ? `Ctrl+${place}` : place;
  if (code === "Enter" && event.target.closest("a, button, summary, input")) return;
  const shortcut = document.querySelector(`[data-key~="${CSS.escape(code)}"]`);
  if (shortcut) {
    event.preventDefault();
    shortcut.click();
  }
});

// A second press while the first is on its way would meet the first one's change as a conflict.
let sending = false;
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (sending || (question && !confirm(question))) {
    event.preventDefault();
    return;
  }
  sending = true;
  setTimeout(() => (sending = false), 5000);
});
addEventListener("pageshow", () => (sending = false));

document.querySelector(".toast .dismiss")?.addEventListener("click", (event) => {
  event.target.closest(".toast").remove();
});

// A part of the page that shows work under way is fetched anew until that is over.
async function refresh() {
  const live = document.querySelector("[data-live]");
  if (!live) return;
  if (!document.hidden && !live.querySelector(":checked")) {
    const page = await fetch(location.href).then((answer) => answer.text(), () => "");
    const fresh = new DOMParser().parseFromString(page, "text/html").getElementById(live.id);
    if (fresh && !fresh.isEqualNode(live) && !live.querySelector(":checked")) live.replaceWith(fresh);
  }
  setTimeout(refresh, 1500);
}
setTimeout(refresh, 500);
