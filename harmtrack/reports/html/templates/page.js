"use strict";

// Cells sort on data-value where they have one. An empty value goes last in both directions.
// `rows` is in the page's first order, which ties keep whatever was clicked before.
function sortBy(header, rows) {
  const table = header.closest("table");
  const current = header.getAttribute("aria-sort");
  const ascending = current ? current === "descending" : header.dataset.first === "ascending";
  const compare = (...both) => {
    const cells = both.map((row) => row.cells[header.cellIndex]);
    const [a, b] = cells.map((cell) => cell.dataset.value ?? cell.textContent.trim());
    if (a === "" || b === "") return (a === "") - (b === "");
    const order = "value" in cells[0].dataset ? a - b : a.localeCompare(b, "en", { numeric: true });
    return ascending ? order : -order;
  };
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  table.tBodies[0].append(...[...rows].sort(compare));
}

// A long response scrolls within its box, and the evidence may be anywhere in it.
function showEvidence(article) {
  for (const mark of article.querySelectorAll(".text mark")) {
    const box = mark.parentElement;
    const below = mark.offsetTop + mark.offsetHeight > box.clientHeight;
    box.scrollTop = below ? mark.offsetTop - box.clientHeight / 4 : 0;
  }
}

// A search ignores case, and the difference between curly and straight quotation marks.
function searchable(text) {
  return text.toLowerCase().replace(/[‘’ʼ]/g, "'").replace(/[“”]/g, '"');
}

// An article must hold every word of the search. A select keeps the articles whose attribute
// data-NAME lists its value.
function addFilters(view, position) {
  const PAGE = 25;
  const more = view.querySelector(".more");
  const articles = [...view.querySelectorAll("article")];
  const texts = articles.map((article) => searchable(article.textContent));
  // The history keeps how many are shown, so that Back can return to the same place.
  let limit = history.state?.[position] ?? PAGE;

  function show(most) {
    limit = most;
    history.replaceState({ ...history.state, [position]: limit }, "");
    update();
  }

  function update() {
    const search = view.querySelector("[name=words]").value.trim();
    const words = searchable(search).split(/\s+/);
    const chosen = [...view.querySelectorAll("select")].filter((select) => select.value);
    let matches = 0;
    articles.forEach((article, index) => {
      const lists = ({ name, value }) => article.getAttribute(`data-${name}`).split(" ").includes(value);
      const match = words.every((word) => texts[index].includes(word)) && chosen.every(lists);
      article.hidden = !match || ++matches > limit;
      article.classList.toggle("match", match);
    });
    more.hidden = matches <= limit;
    // The controls are not printed, so this line says what they are set to.
    const filters = chosen.map((s) => `${s.labels[0].firstChild.data}: ${s.selectedOptions[0].text}`);
    if (search) filters.unshift(`Search: ${search}`);
    const said = filters.length ? ` (${filters.join("; ")})` : "";
    view.querySelector("output").value = `${matches} of ${articles.length} match${said}`;
    articles.filter((article) => !article.hidden).forEach(showEvidence);
  }

  view.addEventListener("input", () => show(PAGE));
  more.addEventListener("click", () => show(limit * 4));
  // After Back, a browser refills the controls without an input event, some only after pageshow.
  addEventListener("pageshow", () => setTimeout(update));
  update();
}

for (const button of document.querySelectorAll("th button")) {
  const rows = [...button.closest("table").tBodies[0].rows];
  button.addEventListener("click", () => sortBy(button.parentElement, rows));
}
document.querySelectorAll(".flips, .notables, .changes").forEach(addFilters);
