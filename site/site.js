// Every page is complete without this. It adds the theme switch, and sorting and filtering that the address records.
(() => {
  const root = document.documentElement;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const query = new URLSearchParams(location.search);
  root.classList.add("scripted");

  // A browser may forbid storage, and then the choice lasts for one page.
  function storedTheme(theme) {
    try {
      if (theme) localStorage.setItem("podium-theme", theme);
      return localStorage.getItem("podium-theme");
    } catch {
      return null;
    }
  }
  root.dataset.theme = storedTheme() ?? "";

  function switchTheme() {
    const dark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
    storedTheme(root.dataset.theme);
  }

  function record(name, value) {
    if (value) query.set(name, value);
    else query.delete(name);
    const address = new URL(location.href);
    address.search = query;
    history.replaceState(null, "", address);
    carryQuery();
  }

  /** Switching the metric or the board keeps the sorting and the filters. */
  function carryQuery() {
    for (const link of all("a[data-keep]")) link.search = query;
  }

  /** `order` is a column's key, after a minus for descending. Cells without a figure come last either way. */
  function sort(table, order) {
    const headers = [...table.tHead.rows[0].cells];
    const descending = order.startsWith("-");
    const column = headers.findIndex(({ dataset }) => dataset.key === order.replace(/^-/, ""));
    if (column < 0) return;
    for (const header of headers) header.removeAttribute("aria-sort");
    headers[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
    const byText = "text" in headers[column].dataset;
    const rows = [...table.tBodies[0].rows].map((row) => {
      const { dataset, textContent } = row.cells[column];
      return { row, value: byText ? textContent.trim() : Number.parseFloat(dataset.value ?? textContent) };
    });
    const compare = byText ? new Intl.Collator("en", { numeric: true }).compare : (a, b) => a - b;
    rows.sort(
      (a, b) => Number.isNaN(a.value) - Number.isNaN(b.value) || compare(a.value, b.value) * (descending ? -1 : 1),
    );
    table.tBodies[0].append(...rows.map(({ row }) => row));
  }

  function makeSortable(table) {
    const name = table.dataset.sort;
    for (const header of all("th[data-key]", table)) {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.append(...header.childNodes);
      header.append(button);
      button.addEventListener("click", () => {
        const now = header.getAttribute("aria-sort");
        const descending = now ? now === "ascending" : header.dataset.better === "higher";
        const order = (descending ? "-" : "") + header.dataset.key;
        sort(table, order);
        record(name, order);
      });
    }
    sort(table, query.get(name) ?? "");
  }

  function makeFilters(form) {
    const { q, show } = form.elements;
    function filter() {
      const words = q.value
        .toLowerCase()
        .split(",")
        .map((word) => word.trim())
        .filter(Boolean);
      for (const row of all("tr[data-name]")) {
        const named = words.length === 0 || words.some((word) => row.dataset.name.toLowerCase().includes(word));
        row.hidden = !named || (show.value !== "" && !row.dataset.groups.split(" ").includes(show.value));
      }
      const rows = all("tr[data-name]", form.closest("section"));
      form.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
    }
    q.value = query.get("q") ?? "";
    show.value = query.get("show") ?? "";
    if (show.selectedIndex < 0) show.value = "";
    filter();
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      filter();
      record(target.name, target.value);
    });
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelector("#theme")?.addEventListener("click", switchTheme);
    all("table[data-sort]").forEach(makeSortable);
    all("form.filters").forEach(makeFilters);
    carryQuery();
    // A site built without its address learns it here, for the badge and the citation.
    if (location.protocol.startsWith("http"))
      for (const span of all("[data-address]")) span.textContent = new URL(span.dataset.address, location.href);
  });
})();
