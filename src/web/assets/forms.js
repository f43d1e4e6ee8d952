// Ticking rows, dropping files, ordering pages, and copying a secret.

function countTicks() {
  const count = document.querySelector("#ticked output");
  if (count) count.value = document.querySelectorAll("[form=ticked]:checked").length;
}
countTicks();

/** Said before sending, because a browser that is refused halfway shows only a broken connection. */
function checkSize(input) {
  const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
  input.setCustomValidity(size > Number(input.dataset.most) ? input.dataset.tooLarge : "");
  return input.reportValidity();
}

function upload(input) {
  if (!input.files.length || !checkSize(input)) return;
  input.form.classList.add("sending");
  input.form.submit();
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const tick of document.querySelectorAll("[form=ticked]")) tick.checked = target.checked;
  }
  if (target.matches(".drop input")) upload(target);
  else if (target.matches("[data-most]")) checkSize(target);
  countTicks();
});

// The whole page takes a drop, or a near miss would open the file in its place.
const zone = document.querySelector(".drop");
if (zone) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    zone.elements.file.files = event.dataTransfer.files;
    upload(zone.elements.file);
  });
  addEventListener("pageshow", () => zone.classList.remove("sending"));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-shift], [data-copy]");
  if (button?.dataset.shift) {
    const leaf = button.closest(".leaf");
    if (button.dataset.shift === "earlier") leaf.previousElementSibling?.before(leaf);
    else leaf.nextElementSibling?.after(leaf);
    button.focus();
  } else if (button) {
    // Unlike the clipboard API, this works over plain HTTP.
    document.querySelector("#secret").select();
    if (document.execCommand("copy")) button.textContent = button.dataset.copy;
  }
});
