// What every page has: keyboard shortcuts, and forms that are sent once.

/** By the key's place, not its letter, so that shortcuts work in a Cyrillic layout too. */
document.addEventListener("keydown", (event) => {
  const control = event.target.closest("input:not([type=checkbox]), select, textarea");
  if (control || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const code = event.code.replace(/^Numpad(?=\d)/, "Digit").replace("NumpadEnter", "Enter");
  if (code === "Enter" && event.target.closest("a, button, summary")) return;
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

// On a phone the menu and the tabs scroll sideways.
for (const current of document.querySelectorAll(":is(.menu nav, .tabs) [aria-current]")) {
  current.parentElement.scrollLeft = current.offsetLeft - (innerWidth - current.offsetWidth) / 2;
}
document.documentElement.dataset.ready = "";
