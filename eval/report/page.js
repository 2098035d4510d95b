const dialog = document.querySelector("dialog");
const filter = document.querySelector("#filter");

function sortBy(heading) {
  const descending = heading.ariaSort === "ascending";
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";
  const body = heading.closest("table").tBodies[0];
  const keyOf = ({ cells }) => {
    const cell = cells[heading.cellIndex];
    return cell.dataset.order ?? cell.textContent.replaceAll(",", "");
  };
  const rows = [...body.rows].sort((a, b) => keyOf(a).localeCompare(keyOf(b), "en", { numeric: true }));
  body.append(...(descending ? rows.reverse() : rows));
}

function showMatches() {
  const { task, suite, category, set, result } = Object.fromEntries(new FormData(filter));
  const rows = [...document.querySelectorAll("#grid tbody tr")];
  for (const row of rows) {
    row.hidden = !(
      row.cells[0].textContent.includes(task.trim().toLowerCase()) &&
      (!suite || row.dataset.suite === suite) &&
      (!category || row.dataset.category === category) &&
      (!set || row.dataset.set === set) &&
      (!result || row.querySelector(`[data-result="${result}"]`))
    );
  }
  filter.querySelector("output").value =
    `${rows.filter((row) => !row.hidden).length} of ${rows.length} tasks`;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("th button")) sortBy(target.parentElement);
  if (target.matches(".run")) {
    dialog.lastElementChild.replaceChildren(target.nextElementSibling.content.cloneNode(true));
    dialog.showModal();
  }
});
filter.addEventListener("input", showMatches);
filter.addEventListener("submit", (event) => event.preventDefault());
showMatches();
