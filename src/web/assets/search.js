// Puts a document's key terms and similar documents in place of the link to them.

for (const card of document.querySelectorAll("[data-related]")) {
  const response = await fetch(card.querySelector("a").href).catch(() => null);
  if (!response?.ok) continue;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  card.replaceWith(page.querySelector("#related") ?? card);
}
