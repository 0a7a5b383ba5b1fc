// The run against a gold set.

const decimals = (...values) => values.map((value) => value.toFixed(3));

/** Steps, since a slope across tied pairs would show precisions that no threshold gives. */
function curvesChart({ curves, accepted }) {
  const [x, y] = [(recall) => 56 + 560 * recall, (precision) => 332 - 320 * precision];
  const text = (left, top, anchor, content, more) =>
    h("svg:text", { x: left, y: top, "text-anchor": anchor, ...more }, content);
  const grid = [0, 0.25, 0.5, 0.75, 1].map((tick) => [
    h("svg:path.grid", { d: `M${x(0)} ${y(tick)}H${x(1)}M${x(tick)} ${y(0)}V${y(1)}` }),
    text(x(0) - 8, y(tick) + 4, "end", tick),
    text(x(tick), y(0) + 18, "middle", tick),
  ]);
  const steps = (curve, at) =>
    h(`svg:path.curve.series-${at}`, {
      d: `M${x(0)} ${y(curve.points[0][1])}${curve.points.map(([recall, precision]) => `V${y(precision)}H${x(recall)}`).join("")}`,
    });
  return h(
    "svg:svg",
    { viewBox: "0 0 630 376", role: "img", "aria-label": "Precision against recall" },
    grid,
    curves.map(steps).reverse(),
    h("svg:circle", { cx: x(accepted.recall), cy: y(accepted.precision), r: 5 }),
    text(x(0.5), 372, "middle", "Recall"),
    text(-y(0.5), 14, "middle", "Precision", { transform: "rotate(-90)" }),
  );
}

function scoresView() {
  const { gold } = data;
  if (gold.labels) {
    const rows = gold.labels.map((label) => [label.name, ...decimals(label.precision, label.recall, label.f)]);
    return [
      h("p.lead", `Scored on the ${count(gold.size, "example")} of ${gold.file}.`),
      table(
        "Scores",
        ["Label", "Precision", "Recall", "F1"],
        [...rows, ["Macro-F1", "", "", ...decimals(gold.macro_f1)]],
      ),
    ];
  }
  const rows = gold.curves.map((curve, at) => [
    [h(`i.key.series-${at}`), curve.name],
    ...decimals(curve.precision, curve.recall, curve.f, curve.map),
  ]);
  rows.splice(1, 0, [
    [h("i.key.point"), "This run, at its own cut-off"],
    ...decimals(gold.accepted.precision, gold.accepted.recall, gold.accepted.f),
    "",
  ]);
  return [
    h(
      "p.lead",
      `Scored on ${count(gold.size, "pair")} from ${gold.file}, of which ${whole(gold.true)} are true. `,
      gold.kind === "known" && "The file lists true pairs only: the other pairs of its words count as false. ",
      "A curve's figures are those at its best F, a threshold chosen on these pairs.",
    ),
    h("div.card", curvesChart(gold)),
    table("Scores", ["Ranking", "Precision", "Recall", "F", "MAP"], rows),
  ];
}
