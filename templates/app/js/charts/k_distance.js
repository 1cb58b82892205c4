// The k-distance curve, on which eps is picked.

import { h, svg } from "../dom.js";
import { t } from "../words.js";
import { HEIGHT, LEFT, RIGHT, TOP, cutLine, gridLines, pickerChart, scale, ticks } from "./axes.js";

const BOTTOM = HEIGHT - 26;

export function roundEps(value) {
  return Number(value.toPrecision(3));
}

/** The least and the greatest eps worth offering. */
export function epsRange(distances, eps) {
  const positive = distances.filter((distance) => distance > 0);
  if (positive.length === 0) return [eps / 10, eps * 10];
  return [positive[0] / 2, positive.at(-1) * 1.2];
}

export function kDistanceCurve({ picker: { distances }, parameters, onGround }, onPick) {
  if (distances.length === 0) return h("small", t("chart.no_curve"));
  const { eps, min_samples: k } = parameters;
  const [low, high] = epsRange(distances, eps);
  // A few far outliers would press the bend into the corner.
  const usual = distances[Math.floor(0.9 * (distances.length - 1))];
  const top = Math.max(Math.min(high, 3 * usual || high), eps);
  const x = scale([0, distances.length - 1], [LEFT, RIGHT]);
  const y = scale([0, top], [BOTTOM, TOP]);
  const points = distances.map((distance, rank) => `${x(rank)},${Math.max(y(distance), -HEIGHT)}`);
  const marks = [
    gridLines(y, ticks(0, top, 5)),
    svg("polyline.curve", { points: points.join(" ") }),
    cutLine(y(eps), `eps = ${eps}${onGround ? " m" : ""}`),
    svg(
      "text",
      { x: (LEFT + RIGHT) / 2, y: HEIGHT - 6, "text-anchor": "middle" },
      t("chart.ranks"),
    ),
  ];
  const pick = (at) => onPick({ eps: roundEps(Math.min(Math.max(y.invert(at.y), low), top)) });
  return pickerChart(t("chart.curve", { k }), t("chart.curve_hint"), marks, pick);
}
