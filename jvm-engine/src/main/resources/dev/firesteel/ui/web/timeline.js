// Tasks over time, a lane for each that ran at once. A canvas, since there may be 100,000 of them.

import { h } from "./dom.js";
import { millis } from "./format.js";
import { empty, legend } from "./parts.js";

/** By the state that the server sends. */
const STATES = [["blue", "Succeeded"], ["violet", "Running"], ["danger", "Failed"], ["dim", "Stopped"]];
const ZOOM = 5;

/** Each executor's numbers come five to a task. */
function intoLanes(executors) {
  return Object.entries(executors).flatMap(([executor, numbers]) => {
    const lanes = [];
    for (let at = 0; at < numbers.length; at += 5) {
      const [start, length, gc, state, index] = numbers.slice(at, at + 5);
      let lane = lanes.find((tasks) => tasks.at(-1).start + tasks.at(-1).length <= start);
      if (!lane) lanes.push((lane = []));
      lane.push({ executor, start, length, gc, state, index });
    }
    return lanes;
  });
}

function paint(canvas, lanes, from, span) {
  const { width, height } = Object.assign(canvas, {
    width: canvas.clientWidth * devicePixelRatio,
    height: canvas.clientHeight * devicePixelRatio,
  });
  const resolve = (name) => {
    canvas.style.color = `var(--${name})`;
    return getComputedStyle(canvas).color;
  };
  const [gcColor, ...colors] = ["warning", ...STATES.map(([color]) => color)].map(resolve);
  const pen = canvas.getContext("2d");
  const [scale, pitch] = [width / span, height / lanes.length];
  lanes.forEach((tasks, lane) => {
    let covered = -Infinity;
    for (const { start, length, gc, state } of tasks) {
      const left = Math.floor((start - from) * scale);
      const size = Math.max(1, length * scale - 1);
      if (left + size <= covered && state === 0) continue;
      covered = left + size;
      pen.fillStyle = colors[state];
      pen.fillRect(left, lane * pitch, size, pitch * 0.85);
      pen.fillStyle = gcColor;
      pen.fillRect(left, lane * pitch, Math.min(size, gc * scale), pitch * 0.85);
    }
  });
}

export function timeline(view, executors, duration) {
  const lanes = intoLanes(executors);
  if (!lanes.length) return empty("No task is listed. Older jobs keep only the sums of their tasks.");
  const [from, span] = view.state.zoom ?? [0, Math.max(1, duration)];
  const timeAt = (event) => from + (span * event.offsetX) / event.target.clientWidth;
  const zoomTo = (range) => {
    view.state.zoom = range;
    view.draw();
  };
  const describe = (event) => {
    const lane = lanes[Math.floor((lanes.length * event.offsetY) / event.target.clientHeight)];
    const time = timeAt(event);
    const task = lane?.find(({ start, length }) => start <= time && time <= start + length + 1);
    event.target.title = task ? `Task ${task.index} on ${task.executor}: ${millis(task.length)}, GC ${millis(task.gc)}` : "";
  };
  return [
    h("canvas", {
      style: `height: ${Math.min(400, 28 * lanes.length)}px`,
      role: "img",
      "aria-label": "Task timeline",
      onpaint: (canvas) => paint(canvas, lanes, from, span),
      onmousemove: describe,
      onclick: (event) => zoomTo([Math.max(0, timeAt(event) - span / ZOOM / 2), Math.max(10, span / ZOOM)]),
    }),
    h("div", { class: "axis" }, [0, 1, 2, 3, 4].map((at) => h("span", null, from + at ? millis(from + (span * at) / 4) : "0"))),
    h("div", { class: "row" },
      h("span", { class: "grow" }, legend([...STATES, ["warning", "GC"]])),
      view.state.zoom && h("button", { onclick: () => zoomTo(undefined) }, "Show all"),
    ),
  ];
}
