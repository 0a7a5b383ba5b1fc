// The page of a run.

function settingsView() {
  const shown = (value) => value.file ?? (typeof value === "object" ? JSON.stringify(value) : String(value));
  const settings = Object.entries(run.settings).filter(([, value]) => value !== null);
  return [
    h("h2", "Corpus"),
    growing(h("ul.files"), run.files, (file) => h("li", file), { first: 20, what: "files" }),
    settings.length > 0 &&
      table(
        "Settings",
        ["Setting", "Value"],
        settings.map(([name, value]) => [name, shown(value)]),
      ),
    h("h2", "Relation file"),
    h("pre.card", run.source),
  ];
}

start(
  run.relation,
  [
    h("b", count(data.rules.length, "rule")),
    ` · ${count(run.matches, "match", "matches")} · `,
    h("b", whole(run.accepted)),
    ` of ${count(run.pairs, "pair")} accepted · ${count(run.sentences, "sentence")}`,
    run.files.length > 0 && ` of ${run.files.length > 1 ? count(run.files.length, "file") : run.files[0]}`,
  ],
  [
    data.rules.length > 0 && { id: "rules", name: "Rules", render: rulesView },
    { id: "sketch", name: "Word sketch", render: sketchView, searches: true },
    { id: "review", name: "Review", render: reviewView },
    data.rounds.length > 0 && { id: "rounds", name: "Rounds", render: roundsView },
    data.gold && { id: "scores", name: "Scores", render: scoresView },
    { id: "settings", name: "Settings", render: settingsView },
  ],
  wholeSentencesSwitch(),
);
