// The word sketch: a first word's partners, ranked, with the evidence for each.

const pairsOfNoun = rowsBy(pairs.arg1);
const partnersOf = new Map(data.nouns.arg1.map((noun, row) => [noun, data.nouns.partners[row]]));
const evidenceColumns = Object.keys(pairs).filter((name) => name.startsWith("from_"));
const points = (hundredths) => (hundredths === null ? "–" : (hundredths / 100).toFixed(2).replace("-", "−"));
const IN_TABLE = "pairs.tsv has the others.";
let searchable;

/** The words that hold the query, whatever its case and accents: itself, then those that begin with it. */
function nounsLike(query) {
  searchable ??= data.nouns.arg1.map((noun) => [noun, folded(noun)]);
  const [exact, wanted] = [query.trim().toLowerCase().normalize(), folded(query)];
  const closeness = ([noun, plain]) => (noun === exact) + (plain === wanted) + plain.startsWith(wanted);
  return searchable
    .filter(([, plain]) => plain.includes(wanted))
    .sort((a, b) => closeness(b) - closeness(a))
    .map(([noun]) => noun);
}

function evidenceOf(pair) {
  const pieces = evidenceColumns
    .map((name) => [name.slice(5).replaceAll("_", " "), pairs[name][pair]])
    .filter(([, value]) => value);
  const largest = Math.max(...pieces.map(([, value]) => Math.abs(value)));
  const piece = ([name, value]) =>
    h(
      value > 0 ? "div" : "div.against",
      h("dt", name),
      h("dd", meter(Math.abs(value) / largest), (value > 0 ? "+" : "") + points(value)),
    );
  return h(
    "dl.evidence",
    { "aria-label": "Evidence, which adds up to the score" },
    pieces.sort((a, b) => b[1] - a[1]).map(piece),
  );
}

function pairRow(pair, isOpen, [lowest, highest]) {
  const [first, second, score] = [pairs.arg1[pair], pairs.arg2[pair], pairs.score[pair]];
  const details = h(
    "details",
    h(
      "summary",
      h("span.name", pairName(first, second), pairs.label?.[pair] && h("span.label", pairs.label[pair])),
      h("span.score", meter((score - lowest) / (highest - lowest || 1)), points(score)),
      h(
        "span.note",
        data.rules.length > 0 && `${whole(pairs.matches[pair])} matched of `,
        whole(pairs.occurrences[pair]),
        !pairs.accepted[pair] && h("i", " · below the cut-off"),
      ),
    ),
  );
  const fill = () => details.childElementCount > 1 || details.append(h("div", evidenceOf(pair), pairConcordance(pair)));
  details.addEventListener("toggle", fill);
  if (isOpen) fill();
  details.open = isOpen;
  return h(pairs.accepted[pair] ? "li.accepted" : "li", details, judgeButtons(first, second));
}

function pairList(title, rows, total, what, opened) {
  const range = [pairs.score[rows.at(-1)], pairs.score[rows[0]]];
  const render = (pair, at) => pairRow(pair, at < opened, range);
  return [h("h2", title), growing(h("ol.card.pairs"), rows, render, { first: 25, what, total, rest: IN_TABLE })];
}

function sketchOf(query) {
  const [name, partner] = run.names;
  if (!query.trim()) return pairList("Best pairs", [...pairs.arg1.keys()].slice(0, data.best), run.pairs, "pairs", 0);
  const [noun, ...others] = nounsLike(query);
  if (noun === undefined) {
    const held =
      partnersOf.size < run.nouns &&
      ` This page holds ${whole(partnersOf.size)} of the ${whole(run.nouns)} ${name}s. ${IN_TABLE}`;
    return h("p.lead", `No ${name} here is like “${query}”. Type its lemma, the form that a dictionary lists.`, held);
  }
  const chip = (other) => h("a.chip", { href: link("sketch", other), ...language }, other);
  return [
    others.length > 0 && growing(h("p.chips"), others, chip, { first: 12, what: `other ${name}s like it` }),
    pairList(
      [`${capital(partner)}s of `, h("b.first", language, noun)],
      pairsOfNoun.get(noun),
      partnersOf.get(noun),
      `${partner}s`,
      2,
    ),
  ];
}

function sketchView(query) {
  const results = h("div", sketchOf(query));
  const box = searchBox(`Type a ${run.names[0]}`, query, (typed) => {
    history.replaceState(null, "", link("sketch", typed));
    results.replaceChildren(h("div", sketchOf(typed)));
  });
  if (!query) box.dataset.start = "";
  return [box, results];
}
