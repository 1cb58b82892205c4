// The elbow above the silhouette, on which the number of clusters is picked.

import { h, svg } from "../dom.js";
import { t } from "../words.js";
import { HEIGHT, LEFT, RIGHT, gridLines, pickerChart, scale, ticks } from "./axes.js";

const BOTTOM = HEIGHT - 22;
const PANELS = [
  { measure: "inertia", top: 24, bottom: 146 },
  { measure: "silhouette", top: 186, bottom: BOTTOM },
];
const MOST_LABELS = 14;

export function elbow({ picker: { counts, sample }, parameters }, onPick) {
  if (counts.length === 0) return h("small", t("chart.no_elbow"));
  const [first, last] = [counts[0].clusters, counts.at(-1).clusters];
  const x = scale([first - 0.5, last + 0.5], [LEFT, RIGHT]);
  const chosen = parameters.clusters;
  const every = Math.ceil(counts.length / MOST_LABELS);
  const marks = [
    chosen >= first &&
      chosen <= last &&
      svg("rect.chosen", { x: x(chosen - 0.5), y: 0, width: x(1) - x(0), height: HEIGHT, rx: 4 }),
    PANELS.map((each) => panel(each, counts, x)),
    counts
      .filter((_, place) => place % every === 0)
      .map(({ clusters }) =>
        svg("text", { x: x(clusters), y: HEIGHT - 6, "text-anchor": "middle" }, clusters),
      ),
  ];
  const pick = (at) =>
    onPick({ clusters: Math.min(Math.max(Math.round(x.invert(at.x)), first), last) });
  const hint = [t("chart.elbow_hint"), sample && t("chart.on_sample", { count: sample })];
  return pickerChart(t("chart.elbow"), hint, marks, pick);
}

function panel({ measure, top, bottom }, counts, x) {
  const values = counts.map((count) => count[measure]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const y = scale([low, high], [bottom - 4, top + 4]);
  const points = counts.map((count) => [x(count.clusters), y(count[measure])]);
  return [
    gridLines(y, ticks(low, high, 3)),
    svg("text.title", { x: RIGHT, y: top - 8, "text-anchor": "end" }, t(`measure.${measure}`)),
    svg("polyline.curve", { points: points.join(" ") }),
    points.map(([cx, cy]) => svg("circle.point", { cx, cy, r: 3.5 })),
  ];
}
