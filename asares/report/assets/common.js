// What every page uses. Text reaches the document only through `h`, as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);

/** An element: h("p.note", {title: "..."}, "text", child, [children]). Null, false and undefined are left out. */
function h(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  const node = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  node.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (part === null || part === undefined || part === false) continue;
    if (part.constructor !== Object) node.append(part);
    else {
      for (const [key, value] of Object.entries(part)) {
        if (key === "style") node.style.cssText = value;
        else if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
        else node.setAttribute(key, value);
      }
    }
  }
  return node;
}

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
const percent = (share) => `${Math.round(100 * share)}%`;
const count = (n, one, many = `${one}s`) => `${whole(n)} ${n === 1 ? one : many}`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const link = (view, argument) => `#${view}/${encodeURIComponent(argument)}`;
const note = (...parts) => h("p.note", ...parts);
const meter = (share) => h("span.meter", h("i", { style: `width: ${100 * share}%` }));

/** The rows of a column, by value. */
function rowsBy(column) {
  const groups = new Map();
  column.forEach((key, row) => groups.get(key)?.push(row) ?? groups.set(key, [row]));
  return groups;
}

/** The top of a list, which says so and grows on request. The page may hold fewer items than the `total`. */
function growing(list, items, render, { first, step = 50, what, total = items.length, rest = "" }) {
  const status = h("span");
  const more = h("button.plain", { onclick: () => grow(shown + step).focus() }, "Show more");
  const footer = note(status, " ", more);
  let shown = 0;
  function grow(size) {
    const added = items.slice(shown, size).map((item, at) => render(item, shown + at));
    list.append(...added);
    shown += added.length;
    more.hidden = shown === items.length;
    footer.hidden = shown >= total;
    status.textContent = `Showing ${whole(shown)} of ${whole(total)} ${what}. ${more.hidden ? rest : ""}`;
    added[0]?.setAttribute("tabindex", -1);
    return added[0];
  }
  grow(first);
  return [list, footer];
}

/** Labelled figures, each [name, value, explanation]. */
function figures(items) {
  const figure = ([name, value, detail]) => h("div", h("dt", name), h("dd", value), detail && h("dd.detail", detail));
  return h("dl.figures", items.filter(Boolean).map(figure));
}

/** A table whose first cell names each row. It scrolls sideways, by keyboard too, where the screen is narrow. */
function table(name, headings, rows) {
  const row = ([first, ...cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, first),
      cells.map((cell) => (cell?.tagName === "TD" ? cell : h("td", cell))),
    );
  const head = h(
    "thead",
    h(
      "tr",
      headings.map((heading) => h("th", { scope: "col" }, heading)),
    ),
  );
  return h(
    "div.scroll",
    { tabindex: 0, role: "region", "aria-label": name },
    h("table", head, h("tbody", rows.map(row))),
  );
}

function searchBox(label, value, onInput) {
  const attributes = { type: "search", value, placeholder: label, "aria-label": label, spellcheck: false };
  return h("input", { ...attributes, autocapitalize: "none", oninput: (event) => onInput(event.target.value) });
}

/** Build the page. A view is {id, name, render(argument)}, and the address `#id/argument` chooses one. */
function start(title, summary, views, ...tools) {
  views = views.filter(Boolean);
  const tabs = views.map((view) => h("a", { href: `#${view.id}` }, view.name));
  const main = h("main", { tabindex: -1 });
  document.body.append(
    h("header", h("p.brand", "asares"), h("h1", title), h("p.summary", summary)),
    h("nav", h("div", tabs, tools)),
    main,
  );
  function show() {
    const [id, encoded = ""] = location.hash.slice(1).split("/");
    const argument = new URLSearchParams(`text=${encoded}`).get("text"); // forgives a stray %
    const view = views.find((each) => each.id === id) ?? views[0];
    tabs.forEach((tab, at) => tab.setAttribute("aria-current", views[at] === view));
    main.replaceChildren(h(`section.${view.id}`, { "aria-label": view.name }, view.render(argument)));
    const target = main.querySelector("[data-start]");
    if (target) target.focus();
    else if (document.activeElement === document.body && argument) main.focus({ preventScroll: true });
  }
  addEventListener("hashchange", () => (scrollTo(0, 0), show()));
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.type === "search") return;
    const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
    if (!control) return;
    event.preventDefault();
    control.click();
    if (control.tagName === "A") main.querySelector("input[type=search]")?.focus();
  });
  tabs[views.findIndex((view) => view.searches)]?.setAttribute("aria-keyshortcuts", "/");
  show();
}
