// The reader's answers. The browser keeps them under the page's address and under its corpus, so that they
// outlast a rerun into the same folder, or on the same corpus.

const shelves = [location.pathname, run.checksum].map(
  (place) => `asares ${data.judged.format} ${run.relation} ${place}`,
);
const keyOf = (first, second) => JSON.stringify([first, second]);
const pairKey = (pair) => keyOf(pairs.arg1[pair], pairs.arg2[pair]);
const answersOfRun = Object.fromEntries(
  data.judged.rows.map(([first, second, label]) => [keyOf(first, second), label]),
);
const ownAnswers = {};
let answers = answersOfRun;
let isStored = true;

/** Take in what other tabs have stored, then the change. A null label is an answer taken back. */
function updateAnswers(change) {
  try {
    if (isStored) Object.assign(ownAnswers, ...shelves.map((shelf) => JSON.parse(localStorage.getItem(shelf))));
    if (change) shelves.forEach((shelf) => localStorage.setItem(shelf, JSON.stringify({ ...ownAnswers, ...change })));
  } catch {
    isStored = false;
  }
  answers = { ...answersOfRun, ...Object.assign(ownAnswers, change) };
}
updateAnswers();
addEventListener("beforeunload", (event) => {
  if (!isStored && Object.keys(ownAnswers).length) event.preventDefault();
});

const judgedRows = () =>
  Object.entries(answers)
    .filter(([, label]) => label)
    .map(([key, label]) => [...JSON.parse(key), label]);

function download() {
  updateAnswers();
  const cell = (text) => (/["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const rows = [["arg1", "arg2", "label", "format"], ...judgedRows().map((row) => [...row, data.judged.format])];
  const file = new Blob(
    rows.map((row) => `${row.map(cell).join("\t")}\n`),
    { type: "text/tab-separated-values" },
  );
  h("a", { href: URL.createObjectURL(file), download: "judgements.tsv" }).click();
}

/** Two buttons that hold a pair's answer. Pressing the chosen one again takes it back. */
function judgeButtons(first, second, onChange) {
  const key = keyOf(first, second);
  const buttons = [
    ["1", "yes", "Accept", "✓"],
    ["0", "no", "Reject", "✕"],
  ].map(([label, kind, name, sign]) => {
    const onclick = () => {
      updateAnswers({ [key]: answers[key] === label ? null : label });
      mark();
      onChange?.();
    };
    return h(
      `button.${kind}`,
      { value: label, title: name, "aria-label": `${name} ${first} ${second}`, onclick },
      sign,
    );
  });
  const mark = () => buttons.forEach((button) => button.setAttribute("aria-pressed", answers[key] === button.value));
  mark();
  return h("span.judge", buttons);
}

function reviewView() {
  const [question, list, tally] = [h("div", { "aria-live": "polite" }), h("div"), h("span")];
  const asked = [];
  const waiting = () => data.questions.find((pair) => !answers[pairKey(pair)] && !asked.includes(pair));
  const act = (label) => () => {
    const pair = waiting();
    if (pair === undefined) return;
    asked.push(pair);
    if (label) updateAnswers({ [pairKey(pair)]: label });
    refresh();
  };
  const undo = () => {
    if (asked.length) updateAnswers({ [pairKey(asked.pop())]: null });
    refresh();
  };
  const ask = () => {
    const pair = waiting();
    question.replaceChildren(
      pair === undefined
        ? h("p.lead", "No question is left. Learn again from your answers to get new ones.")
        : h("div", h("h2", pairName(pairs.arg1[pair], pairs.arg2[pair])), pairConcordance(pair)),
    );
    const rows = judgedRows();
    tally.textContent =
      `${count(rows.length, "pair")} judged, ${whole(rows.filter((row) => row[2] === "1").length)} accepted. ` +
      (isStored
        ? "This browser keeps your answers."
        : "This browser cannot keep your answers: download them before you leave.");
  };
  const refresh = () => {
    ask();
    const row = ([first, second]) => h("li", pairName(first, second), judgeButtons(first, second, ask));
    list.replaceChildren(...growing(h("ul.judged"), judgedRows().reverse(), row, { first: 24, what: "answers" }));
  };
  const button = (kind, key, name, onclick) => h(kind, { onclick, "aria-keyshortcuts": key }, name, h("kbd", key));
  refresh();
  return [
    h("p.lead", `Does the relation ${run.relation} hold? The pairs that would teach the most come first.`),
    h(
      "div.card.question",
      h(
        "p.actions",
        button("button.yes", "y", "Accept", act("1")),
        button("button.no", "n", "Reject", act("0")),
        button("button", "s", "Skip", act(null)),
        button("button", "u", "Undo", undo),
      ),
      question,
    ),
    h("p.actions", h("button", { onclick: download }, "Download judgements.tsv"), h("span.note", tally)),
    note(
      "To learn from them, add ",
      h("code", "--pairs judgements.tsv"),
      " to your ",
      h("code", "asares learn"),
      " command.",
    ),
    list,
  ];
}
