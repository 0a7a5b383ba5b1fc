// Concordance lines. A line is a row of data.lines: a sentence and the places of two of its words.

const CONTEXT = 7; // words shown on each side of an argument
const { run, pairs, lines } = data;
const language = { lang: run.language ?? "" };
const linesOfPair = rowsBy(lines.pair);

function concordanceLine(line) {
  const words = data.sentences.text[lines.sentence[line]].match(/[^ \t]*[ \t]/g).map((word) => word.replace("\t", ""));
  const places = [lines.id1[line], lines.id2[line]];
  const [earlier, later] = [Math.min(...places), Math.max(...places)];
  const text = (from, to) => words.slice(Math.max(from, 0), Math.max(to, 0)).join("");
  const far = (from, to) => to > Math.max(from, 0) && h("span.far", h("span", text(from, to)));
  const marked = (place) => [
    h(place === places[0] ? "mark.first" : "mark.second", words[place].replace(/ $/, "")),
    words[place].endsWith(" ") && " ",
  ];
  const [pause, resume] = later - earlier > 2 * CONTEXT + 3 ? [earlier + 1 + CONTEXT, later - CONTEXT] : [later, later];
  const between = later > earlier && [text(earlier + 1, pause), far(pause, resume), text(resume, later), marked(later)];
  const after = [text(later + 1, later + 1 + CONTEXT), far(later + 1 + CONTEXT, words.length)];
  const [rule, id] = [lines.rule[line], data.sentences.sent_id[lines.sentence[line]]];
  const finder = rule ? h("a", { href: link("rules", rule) }, `rule ${rule}`) : "no rule";
  const source = lines.pair[line] === null || !data.rules.length ? id.replace(/^.{8,}?(?=\d+$)/, "…") : finder;
  return h(
    "li",
    h("span.before", language, far(0, earlier - CONTEXT), text(earlier - CONTEXT, earlier)),
    h("span.match", language, marked(earlier), between, after),
    h("span.source", { title: `Sentence ${id}` }, source),
  );
}

function pairConcordance(pair) {
  const distance = (line) => Math.abs(lines.id1[line] - lines.id2[line]);
  const own = (linesOfPair.get(pair) ?? []).sort((one, other) => distance(one) - distance(other));
  const rest = "The REPL's explain/3 lists more.";
  const what = pairs.matches[pair] ? "matches" : "occurrences";
  return growing(h("ul.concordance"), own, concordanceLine, {
    first: own.length,
    what,
    total: pairs[what][pair],
    rest,
  });
}

const pairName = (first, second) => h("span.pair", language, h("b.first", first), " ", h("b.second", second));

function wholeSentencesSwitch() {
  const onchange = (event) => document.body.classList.toggle("whole", event.target.checked);
  return h("label.switch", h("input", { type: "checkbox", onchange }), "Whole sentences");
}
