// Every page is complete without this. It adds the theme switch, copy buttons, and sorting and filtering that the address records.
(() => {
  const root = document.documentElement;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  let query = new URLSearchParams(location.search);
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

  /** Switching the metric or the board keeps the filters. The order is the new page's own. */
  function carryQuery() {
    const kept = new URLSearchParams([...query].filter(([name]) => name === "q" || name === "show"));
    for (const link of all("a[data-keep], a.name, .heat thead a")) link.search = kept;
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
      return { row, value: byText ? row.dataset.name : Number.parseFloat(dataset.value ?? textContent) };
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

  const word = (name) => (/^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`);

  /** A whole name picks just that method, even one with a comma in it. Anything else picks all that contain it. */
  function matching(typed, names) {
    const parts = typed.split(",");
    const found = [];
    for (let from = 0, to; from < parts.length; from = to) {
      const upTo = (end) => parts.slice(from, end).join().trim();
      to = parts.findLastIndex((_, at) => at >= from && names.includes(upTo(at + 1))) + 1 || from + 1;
      const [text, lowered] = [upTo(to), upTo(to).toLowerCase()];
      const tests = [
        (name) => name === text,
        (name) => name.toLowerCase() === lowered,
        (name) => name.toLowerCase().includes(lowered),
      ];
      if (text) found.push(tests.map((test) => names.filter(test)).find(({ length }) => length > 0) ?? []);
    }
    return found.length > 0 ? found.flat() : names;
  }

  function makeFilters(form) {
    const { q, add, show } = form.elements;
    const rows = all("tr[data-name]", form.closest("section"));
    const names = rows.map(({ dataset }) => dataset.name);
    add.append(
      ...names.toSorted(new Intl.Collator("en", { numeric: true }).compare).map((name) => new Option(name, name)),
    );
    function filter() {
      const named = matching(q.value, names);
      for (const row of all("tr[data-name]"))
        row.hidden =
          !named.includes(row.dataset.name) ||
          (show.value !== "" && !row.dataset.groups.split(" ").includes(show.value));
      const shown = rows.filter((row) => !row.hidden).map(({ dataset }) => dataset.name);
      form.querySelector("output").value = `${shown.length} of ${rows.length} shown`;
      form.querySelector(".filtered").hidden = shown.length === rows.length || shown.length === 0;
      const code = form.querySelector("[data-command]");
      code.textContent = [code.dataset.command, ...shown.map((name) => `--only ${word(name)}`)].join(" ");
    }
    function restore() {
      query = new URLSearchParams(location.search);
      q.value = query.get("q") ?? "";
      show.value = query.get("show") ?? "";
      if (show.selectedIndex < 0) show.value = "";
      filter();
      carryQuery();
    }
    restore();
    // After Back, the browser puts its own memory into the fields.
    for (const event of ["pageshow", "popstate"]) addEventListener(event, () => setTimeout(restore));
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", () => {
      if (add.value) q.value = [q.value.replace(/[\s,]+$/, ""), add.value].filter(Boolean).join(", ");
      add.value = "";
      filter();
      for (const { name, value } of [q, show]) record(name, value);
    });
  }

  function addCopyButton(code) {
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "copy",
      textContent: "Copy",
    });
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      // Without https a page may not use the clipboard, so the text is selected for the reader to copy.
      const copied = await navigator.clipboard?.writeText(code.textContent).then(
        () => true,
        () => false,
      );
      if (!copied) getSelection().selectAllChildren(code);
      button.textContent = copied ? "Copied" : "Selected";
      setTimeout(() => button.replaceChildren("Copy"), 2000);
    });
    const frame = Object.assign(document.createElement("div"), { className: "copyable" });
    code.parentElement.replaceWith(frame);
    frame.append(code.parentElement, button);
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelector("#theme")?.addEventListener("click", switchTheme);
    all("table[data-sort]").forEach(makeSortable);
    all("form[role=search]").forEach(makeFilters);
    all("pre > code").forEach(addCopyButton);
    // A browser takes what lies behind a pinned column or heading for visible.
    document.addEventListener("focusin", ({ target }) => {
      const [frame, cell] = [target.closest(".scroll"), target.closest("th, td")];
      const pinned = cell?.parentElement.querySelector(".pinned");
      if (!frame || !pinned || pinned === cell || cell.cellIndex < pinned.cellIndex) return;
      frame.style.scrollPaddingLeft = `${pinned.offsetWidth + 4}px`;
      target.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    carryQuery();
    // A site built without its address learns it here, for the badge and the citation.
    if (location.protocol.startsWith("http"))
      for (const span of all("[data-address]")) span.textContent = new URL(span.dataset.address, location.href);
  });
})();
