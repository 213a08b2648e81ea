"use strict";

// Cells sort on data-value where they have one. An empty value goes last in both directions.
function sortBy(header) {
  const table = header.closest("table");
  const current = header.getAttribute("aria-sort");
  const ascending = current ? current === "descending" : header.dataset.first === "ascending";
  const compare = (...rows) => {
    const cells = rows.map((row) => row.cells[header.cellIndex]);
    const [a, b] = cells.map((cell) => cell.dataset.value ?? cell.textContent.trim());
    if (a === "" || b === "") return (a === "") - (b === "");
    const order = "value" in cells[0].dataset ? a - b : a.localeCompare(b, "en", { numeric: true });
    return ascending ? order : -order;
  };
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  table.tBodies[0].append(...[...table.tBodies[0].rows].sort(compare));
}

// A long response scrolls within its box, and the evidence may be anywhere in it.
function showEvidence(article) {
  for (const mark of article.querySelectorAll(".text mark")) {
    const box = mark.parentElement;
    const below = mark.offsetTop + mark.offsetHeight > box.clientHeight;
    box.scrollTop = below ? mark.offsetTop - box.clientHeight / 4 : 0;
  }
}

// A select keeps the articles whose attribute data-NAME lists its value.
function addFilters(view) {
  const PAGE = 25;
  const more = view.querySelector(".more");
  const articles = [...view.querySelectorAll("article")];
  const texts = articles.map((article) => article.textContent.toLowerCase());
  let limit = PAGE;

  function update() {
    const words = view.querySelector("[name=words]").value.trim().toLowerCase();
    const chosen = [...view.querySelectorAll("select")].filter((select) => select.value);
    let matches = 0;
    articles.forEach((article, index) => {
      const lists = ({ name, value }) => article.getAttribute(`data-${name}`).split(" ").includes(value);
      const match = texts[index].includes(words) && chosen.every(lists);
      article.hidden = !match || ++matches > limit;
      article.classList.toggle("match", match);
    });
    more.hidden = matches <= limit;
    view.querySelector("output").value = `${matches} of ${articles.length} match`;
    articles.filter((article) => !article.hidden).forEach(showEvidence);
  }

  view.addEventListener("input", () => {
    limit = PAGE;
    update();
  });
  more.addEventListener("click", () => {
    limit *= 4;
    update();
  });
  // After Back, a browser refills the controls without an input event, some only after pageshow.
  addEventListener("pageshow", () => setTimeout(update));
  update();
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
document.querySelectorAll(".flips, .notables, .changes").forEach(addFilters);
