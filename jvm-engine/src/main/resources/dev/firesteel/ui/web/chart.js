// An executor's memory over time.

import { h, svg } from "./dom.js";
import { bytes, clock } from "./format.js";
import { empty, legend } from "./parts.js";

const SERIES = [
  ["Heap", "dim", (gauges) => gauges.heap],
  ["Execution", "accent", (gauges) => gauges.execution],
  ["Storage", "blue", (gauges) => gauges.storage],
  ["Off-heap", "ok", (gauges) => gauges.off_heap_unified],
  ["Python", "violet", (gauges) => gauges.python],
];

export function memoryChart(samples) {
  if (samples.length < 2) return empty("There are too few samples for a chart.");
  const peaks = SERIES.map(([, , value]) => Math.max(...samples.map(({ gauges }) => value(gauges))));
  const step = 2 ** Math.floor(Math.log2(Math.max(...peaks, 4) / 2));
  const top = step * Math.ceil(Math.max(...peaks, 1) / step);
  const [first, last] = [samples[0].time, samples.at(-1).time];
  const x = (time) => ((100 * (time - first)) / Math.max(1, last - first)).toFixed(2);
  const lines = SERIES.map(([, color, value], at) => {
    const points = samples.map(({ time, gauges }) => `${x(time)} ${(100 - (100 * value(gauges)) / top).toFixed(1)}`);
    const line = `M${points.join("L")}`;
    return peaks[at] > 0 && [
      svg("path", { d: `${line}V100H0Z`, fill: `var(--${color})`, opacity: 0.1 }),
      svg("path", { d: line, fill: "none", stroke: `var(--${color})`, "stroke-width": 1.7 }),
    ];
  });
  const spans = (texts) => texts.map((text) => h("span", null, text));
  return [
    h("div", { class: "chart" },
      h("div", { class: "axis scale" }, spans([bytes(top), bytes(top / 2), "0"])),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": "Memory over time" },
        [0, 50, 100].map((y) => svg("line", { x2: 100, y1: y, y2: y, stroke: "var(--line)" })),
        lines,
      ),
      h("span"),
      h("div", { class: "axis" }, spans([first, (first + last) / 2, last].map(clock))),
    ),
    legend(SERIES.map(([title, color], at) => [color, peaks[at] ? `${title}, peak ${bytes(peaks[at])}` : title])),
  ];
}
