// The rules, and how they changed from round to round.

const manyLabels = new Set(data.rules.map((rule) => rule.label)).size > 1;
const pairsOfRules = rowsBy(pairs.rules);
const linesOfRule = rowsBy(lines.rule.map((rule, line) => (lines.pair[line] === null ? rule : null)));

/** A pattern or a clause, with the two arguments in their colours. Quoted text is left alone. */
function withArguments(text, [first, second] = run.variables) {
  const colour = (part) => (part === first ? h("b.first", part) : part === second ? h("b.second", part) : part);
  return text.split(/("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\p{L}\p{N}_]+)/u).map(colour);
}

/** The best pairs whose matches this rule decides, every one. */
function bestPairsOf(number) {
  const best = (pairsOfRules.get(String(number)) ?? []).slice(0, 6);
  const chip = (pair) =>
    h("a.chip", { href: link("sketch", pairs.arg1[pair]) }, pairName(pairs.arg1[pair], pairs.arg2[pair]));
  return best.length > 0 && h("p.chips", h("span.caption", "Its own best pairs"), best.map(chip));
}

function ruleFigures(rule) {
  const about = rule.estimated ? "about " : "";
  const weight = (value) => (value < 10 && value % 1 ? value.toFixed(1) : whole(value));
  return figures([
    rule.confidence !== null && ["Confidence", [percent(rule.confidence), meter(rule.confidence)]],
    rule.positives !== null && ["Support", weight(rule.positives), `for, ${weight(rule.negatives ?? 0)} against`],
    ["Matches", whole(rule.matches), `in ${count(rule.pairs, "pair")}`],
    ["Only this rule", about + whole(rule.sole_matches), `and ${about}${count(rule.sole_pairs, "whole pair")}`],
  ]);
}

function ruleCard(rule, at, chosen) {
  const own = linesOfRule.get(at + 1) ?? [];
  const options = { first: 3, what: "matches", total: rule.matches, rest: "matches.tsv has them all." };
  return h(
    "article.card.rule",
    at + 1 === chosen && { tabindex: -1, "data-start": "" },
    h("span.number", at + 1),
    h("h2.pattern", withArguments(rule.pattern), manyLabels && h("span.label", rule.label)),
    h("p.sentence", rule.sentence),
    ruleFigures(rule),
    rule.matches
      ? growing(h("ul.concordance"), own, concordanceLine, options)
      : note("This rule decides no match here."),
    bestPairsOf(at + 1),
    h("pre.clause", withArguments(rule.clause, rule.clause.match(/\((\w+),(\w+)\)( :-\n|\.$)/)?.slice(1))),
  );
}

function rulesView(argument) {
  const chosen = Number(argument) || 0;
  const render = (rule, at) => ruleCard(rule, at, chosen);
  return [
    h(
      "p.lead",
      "The first rule that matches decides. Support and confidence are measured on the examples it was ",
      "learned from. “Only this rule” counts what would be lost without it.",
    ),
    growing(h("div"), data.rules, render, { first: Math.max(30, chosen), what: "rules" }),
  ];
}

function roundsView() {
  const { rounds } = data;
  const sets = rounds.map((round) => new Set(round.patterns));
  const missingFrom = (one, other) => [...(one ?? [])].filter((pattern) => !other?.has(pattern)).length;
  const numbers = rounds.map((_, at) => at + 1);
  const presence = (pattern) => (set, at) => {
    const [kind, sign] = set.has(pattern)
      ? sets[at - 1]?.has(pattern)
        ? ["kept", "●"]
        : ["new", "+"]
      : sets[at - 1]?.has(pattern)
        ? ["dropped", "−"]
        : ["absent", ""];
    return h(`td.${kind}`, { title: kind, "aria-label": kind }, sign);
  };
  const patterns = [...new Set(rounds.flatMap((round) => round.patterns))];
  return [
    h(
      "p.lead",
      "Each round chooses examples and learns rules from them. ",
      run.ending && `${capital(run.ending).replace(/\.?$/, ".")}`,
    ),
    table(
      "Rounds",
      ["Round", "Examples", "Counter-examples", "Rules", "New", "Dropped"],
      rounds.map((round, at) => [
        at + 1,
        whole(round.positives),
        whole(round.negatives),
        sets[at].size,
        missingFrom(sets[at], sets[at - 1]),
        missingFrom(sets[at - 1], sets[at]),
      ]),
    ),
    table(
      "Rules by round",
      ["Rule (+ new, ● kept, − dropped)", ...numbers],
      patterns.map((pattern) => [h("span.pattern", withArguments(pattern)), ...sets.map(presence(pattern))]),
    ),
  ];
}
