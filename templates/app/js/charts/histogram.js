// A column's distribution, small enough for a row of a list.

import { svg } from "../dom.js";

const WIDTH = 120;
const HEIGHT = 30;

export function histogram(counts) {
  const bar = WIDTH / counts.length;
  const tallest = Math.max(...counts);
  const bars = counts.map((count, place) => {
    const height = count === 0 ? 0 : Math.max(1.5, (HEIGHT * count) / tallest); // an outlier shows
    return svg("rect", { x: place * bar, y: HEIGHT - height, width: bar - 1, height });
  });
  const size = { width: WIDTH, height: HEIGHT };
  return svg("svg.histogram", { ...size, "aria-hidden": "true" }, bars);
}
