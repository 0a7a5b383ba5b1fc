// The page of verb forms.

const { forms, concepts, cells } = data;
const formsOfConcept = rowsBy(forms.concept);
const conceptName = (concept) => concept || "No concept";
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const MOST_CLASSES = 40;

/** The arguments in one colour and the verb in the other. */
const colouredForm = (form) =>
  h(
    "span.pattern",
    form.split(/(\([^()]*\))/).map((part, at) => h(at % 2 ? "span.first" : "b.second", part)),
  );

function formRow(row) {
  const [freq, confidence, examples] = [forms.freq[row], forms.confidence[row], forms.examples[row]];
  const heading = [
    colouredForm(forms.form[row]),
    h(
      "span.note",
      confidence !== null && `proposed, ${percent(confidence)}`,
      confidence !== null && freq !== null && " · ",
      freq !== null && count(freq, "time"),
    ),
  ];
  if (!examples) return h("li", h("div.form", heading));
  return h(
    "li",
    h(
      "details",
      h("summary.form", heading),
      h(
        "ul.examples",
        examples.split(" | ").map((text) => h("li", text)),
      ),
    ),
  );
}

function conceptCards(query) {
  const wanted = folded(query);
  const found = concepts.concept
    .map((concept, at) => {
      const [own, isNamed] = [formsOfConcept.get(concept) ?? [], folded(concept).includes(wanted)];
      const rows = isNamed ? own : own.filter((row) => folded(forms.form[row]).includes(wanted));
      return { at, rows, total: isNamed ? concepts.size[at] : rows.length };
    })
    .filter(({ rows }) => rows.length);
  const card = ({ at, rows, total }) =>
    h(
      "article.card.concept",
      h(
        "h2",
        conceptName(concepts.concept[at]),
        " ",
        h(
          "span.note",
          count(concepts.size[at], "form"),
          concepts.freq[at] > 0 && ` · ${count(concepts.freq[at], "occurrence")}`,
        ),
      ),
      growing(h("ul"), rows, formRow, { first: 6, what: "forms", total, rest: "The table of forms has the others." }),
    );
  const held =
    forms.form.length < sum(concepts.size) && note(`This page holds the ${whole(forms.form.length)} top forms.`);
  return [
    found.length
      ? growing(h("div"), found, card, { first: 30, what: "concepts" })
      : h("p.lead", `Nothing here is like “${query}”.`),
    held,
  ];
}

function conceptsView(query) {
  const results = h("div", conceptCards(query));
  return [
    searchBox("Type a concept or a word", query, (typed) => results.replaceChildren(h("div", conceptCards(typed)))),
    results,
  ];
}

function confusionView() {
  const [byTruth, byPrediction] = [rowsBy(cells.concept), rowsBy(cells.predicted)];
  const size = (rows = []) => sum(rows.map((row) => cells.size[row]));
  const isRight = (row) => cells.concept[row] === cells.predicted[row];
  const all = [...new Set([...cells.concept, ...cells.predicted])].sort(
    (a, b) => size(byTruth.get(b)) - size(byTruth.get(a)),
  );
  const classes = all.slice(0, MOST_CLASSES);
  const chosen = h("div", { tabindex: -1 });
  const list = (row) => () => {
    const title = h("h2", `${conceptName(cells.concept[row])}, predicted as ${conceptName(cells.predicted[row])}`);
    const options = { first: 20, what: "forms", total: cells.size[row] };
    chosen.replaceChildren(
      h(
        "div.card.concept",
        title,
        growing(h("ul"), cells.forms[row], (form) => h("li", colouredForm(form)), options),
      ),
    );
    chosen.focus();
  };
  const matrixRow = (truth, at) => {
    const own = byTruth.get(truth) ?? [];
    const cell = (predicted) => {
      const row = own.find((each) => cells.predicted[each] === predicted);
      if (row === undefined) return "";
      const name = `${conceptName(truth)} predicted as ${conceptName(predicted)}: ${cells.size[row]}`;
      const style = `--share: ${10 + (45 * cells.size[row]) / size(own)}%`;
      return h(
        isRight(row) ? "button.right" : "button",
        { style, title: name, "aria-label": name, onclick: list(row) },
        cells.size[row],
      );
    };
    const share = (rows) => (rows?.length ? percent(size(own.filter(isRight)) / size(rows)) : "–");
    return [
      [h("span.note", at + 1), " ", conceptName(truth)],
      ...classes.map(cell),
      share(own),
      share(byPrediction.get(truth)),
    ];
  };
  const [right, total] = [size([...cells.size.keys()].filter(isRight)), sum(cells.size)];
  const headings = classes.map((name, at) => h("span", { title: conceptName(name) }, at + 1));
  return [
    h(
      "p.lead",
      `${whole(right)} of ${count(total, "form")} get their concept (${((100 * right) / total).toFixed(1)}%). `,
      "A row is a true concept, a column a predicted one. Choose a cell to see its forms.",
    ),
    table("Confusion matrix", ["Concept", ...headings, "Recall", "Precision"], classes.map(matrixRow)),
    all.length > classes.length && note(`Showing the ${classes.length} largest of ${all.length} concepts.`),
    chosen,
  ];
}

start(
  "Verb forms",
  [
    h("b", count(sum(concepts.size), "form")),
    " · ",
    h("b", count(concepts.concept.filter(Boolean).length, "concept")),
    data.summary && ` · ${data.summary}`,
  ],
  [
    { id: "concepts", name: "Concepts", render: conceptsView, searches: true },
    cells && { id: "confusion", name: "Confusion matrix", render: confusionView },
  ],
);
