// The page that sets any two methods side by side. Its figures are in the page; this only pairs and shows them.
(() => {
  const section = document.querySelector("#versus");
  const { metrics, cases, families, methods } = JSON.parse(section.querySelector("script").textContent);
  const form = section.querySelector("form");
  const picks = ["a", "b", "metric"].map((name) => form.elements[name]);

  function made(tag, attributes, ...children) {
    const isDrawn = ["line", "circle", "text", "title"].includes(tag);
    const element = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  /** Case by case where both have that, and else family by family. */
  function pairsOf(two, { id, better }) {
    const pair = (unit, names) =>
      names.flatMap(([name, family], at) => {
        const [a, b] = two.map((method) => method[unit]?.[id]?.[at] ?? null);
        if (a === null || b === null) return [];
        return { unit, name, family, a, b, winner: a === b ? -1 : Number(a > b !== (better === "higher")) };
      });
    const byCase = pair("cases", cases);
    return byCase.length > 0
      ? byCase
      : pair(
          "families",
          families.map((name) => [name, name]),
        );
  }

  function draw(pairs, two, metric) {
    const values = pairs.flatMap(({ a, b }) => [a, b]);
    const [lowest, most] = [Math.min(...values), Math.max(...values)];
    const least = lowest > 0 && lowest < most / 4 ? 0 : lowest;
    const share = (value) => (value - least) / (most - least || 1);
    const [x, y] = [(value) => 70 + 470 * share(value), (value) => 385 - 345 * share(value)];
    const text = (content, attributes) => made("text", { fill: "currentColor", ...attributes }, content);
    const ticks = [0, 1, 2, 3, 4].flatMap((step) => {
      const value = least + (step / 4) * (most - least);
      const [label, stroke] = [String(Number(value.toPrecision(2))), "var(--line)"];
      return [
        made("line", { x1: x(value), x2: x(value), y1: 40, y2: 385, stroke }),
        made("line", { x1: 70, x2: 540, y1: y(value), y2: y(value), stroke }),
        text(label, { x: x(value), y: 406, "text-anchor": "middle" }),
        text(label, { x: 60, y: y(value) + 4, "text-anchor": "end" }),
      ];
    });
    const dots = pairs.map(({ name, a, b, winner }) => {
      const look =
        winner === 0
          ? { fill: "var(--blue)", "fill-opacity": 0.7 }
          : { fill: "none", stroke: winner === 1 ? "var(--orange)" : "var(--muted)" };
      return made("circle", { cx: x(b), cy: y(a), r: pairs.length > 60 ? 3 : 4.5, ...look }, made("title", {}, name));
    });
    return [
      ...ticks,
      made("line", { x1: 70, y1: 385, x2: 540, y2: 40, stroke: "var(--muted)", "stroke-dasharray": "4 4" }),
      text(`${metric.title} of ${two[0].name}`, { x: 10, y: 20 }),
      text(`${metric.title} of ${two[1].name}`, { x: 305, y: 432, "text-anchor": "middle" }),
      ...dots,
    ];
  }

  /** Text that a spreadsheet would run gets a `'` before it. */
  const field = (value) =>
    typeof value === "string" ? `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"` : value;
  const word = (name) => (/^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`);

  function show() {
    const two = picks.slice(0, 2).map(({ selectedIndex }) => methods[selectedIndex]);
    const metric = metrics[picks[2].selectedIndex];
    const pairs = pairsOf(two, metric).sort((p, q) => Math.abs(q.a - q.b) - Math.abs(p.a - p.b));
    const won = [0, 1].map((side) => pairs.filter(({ winner }) => winner === side));
    const unit = pairs[0]?.unit;
    section.querySelector("output").value = unit
      ? `By ${metric.title}, where ${metric.better} is better, ${two[0].name} wins ${won[0].length} of ${pairs.length} ${unit}, ${two[1].name} wins ${won[1].length}, and ${pairs.length - won[0].length - won[1].length} are tied.`
      : `${two[0].name} and ${two[1].name} share no ${metric.title} for a case or a family.`;
    section.querySelector("svg").replaceChildren(...(unit ? draw(pairs, two, metric) : []));
    const digits = two.map(({ decimals }) => Math.min(3, (unit === "families" && decimals?.[metric.id]) || 3));
    const line = (tag, first, ...rest) =>
      made(
        "tr",
        {},
        made("th", { scope: tag === "th" ? "col" : "row" }, first),
        ...rest.map((text) => made(tag, { class: "n" }, text)),
      );
    for (const [side, table] of section.querySelectorAll("table").entries()) {
      table.tHead.replaceChildren(line("th", `${two[side].name} wins ${won[side].length}`, two[0].name, two[1].name));
      table.tBodies[0].replaceChildren(
        ...won[side].map(({ name, a, b }) => line("td", name, a.toFixed(digits[0]), b.toFixed(digits[1]))),
      );
    }
    const lines = [
      [unit === "cases" ? "case" : "name", "family", "metric", "method_a", "method_b", "a", "b", "winner"],
      ...pairs.map(({ name, family, a, b, winner }) => [
        name,
        family,
        metric.id,
        two[0].name,
        two[1].name,
        a,
        b,
        two[winner]?.name ?? "",
      ]),
    ];
    const link = section.querySelector("a[download]");
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(
      new Blob(
        lines.map((values) => `${values.map(field).join()}\n`),
        { type: "text/csv" },
      ),
    );
    link.hidden = !unit;
    const code = section.querySelector("[data-command]");
    code.textContent = [code.dataset.command, "--metric", ...[metric.id, two[0].name, two[1].name].map(word)].join(" ");
  }

  function restore() {
    const query = new URLSearchParams(location.search);
    const [a, b, metric] = picks;
    const choose = (pick, fallback) => {
      pick.value = query.get(pick.name);
      if (pick.selectedIndex < 0) pick.selectedIndex = fallback;
    };
    const firstBut = (taken) => {
      const stored = methods.findIndex((method, at) => at !== taken && method.cases);
      return stored >= 0 ? stored : Number(taken === 0);
    };
    choose(metric, 0);
    choose(a, firstBut(-1));
    choose(b, firstBut(a.selectedIndex));
    show();
  }

  form.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
    show();
  });
  addEventListener("pageshow", restore);
})();
