// A plan as a graph, the result on top. Its operators come root first, each before its inputs.

import { h, svg } from "./dom.js";
import { METRICS, bytes, count, nanos, percent } from "./format.js";
import { badge, bar, legend, link } from "./parts.js";

const [WIDTH, HEIGHT, ACROSS, DOWN, MARGIN] = [220, 88, 236, 114, 12];

const time = (operator) => operator.metrics.nanos ?? 0;

/** Leaves take the columns in turn, and an operator stands midway above its inputs. */
function layOut(plan) {
  const places = plan.map(() => ({ column: 0, row: 0 }));
  let columns = 0;
  plan.forEach(({ inputs }, at) => {
    for (const input of inputs) places[input].row = places[at].row + 1;
    if (!inputs.length) places[at].column = columns++;
  });
  for (let at = plan.length - 1; at >= 0; at--) {
    const { inputs } = plan[at];
    if (inputs.length) places[at].column = (places[inputs[0]].column + places[inputs.at(-1)].column) / 2;
  }
  return places.map(({ column, row }) => ({ x: MARGIN + column * ACROSS, y: MARGIN + row * DOWN }));
}

/** The way from the result down to a source along which the most time was spent. */
function hotPath(plan) {
  const cost = [];
  const dearest = (inputs) => inputs.reduce((best, input) => (cost[input] > cost[best] ? input : best), inputs[0]);
  for (let at = plan.length - 1; at >= 0; at--) cost[at] = time(plan[at]) + (cost[dearest(plan[at].inputs)] ?? 0);
  const path = new Set();
  for (let at = 0; at !== undefined && cost[0] > 0; at = dearest(plan[at].inputs)) path.add(at);
  return path;
}

function edge(from, to, rows, hot) {
  const [x1, y1, x2, y2] = [from.x + WIDTH / 2, from.y, to.x + WIDTH / 2, to.y + HEIGHT];
  const middle = (y1 + y2) / 2;
  return svg("path", {
    d: `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`,
    class: hot && "hot",
    "stroke-width": 1 + Math.log10(1 + (rows ?? 0)) / 2,
  });
}

function face({ name, details, metrics, adapted, hotKey }, share) {
  const summary = (Object.values(details)[0] ?? "").replace(/#\d+/g, "").replace(/\S*\/(?=[^/\s]+ \[)/, "");
  const memory = metrics.peak_memory_bytes >= 1024 && ` · ${bytes(metrics.peak_memory_bytes)}`;
  return [
    h("span", { class: "flags" },
      adapted && badge("RUNNING", "adapted"),
      hotKey && badge("WARNING", "hot key"),
      metrics.spilled_disk_bytes && badge("DANGER", `spill ${bytes(metrics.spilled_disk_bytes)}`),
    ),
    h("span", null, h("b", null, name)),
    h("span", { class: "dim" }, summary),
    h("span", null, `${count(metrics.rows)} rows · ${nanos(metrics.nanos)}`, memory),
    bar(share),
  ];
}

function inspector(view, operator, share, stages) {
  const entry = (term, ...description) => [h("dt", null, term), h("dd", null, description)];
  const { hotKey, adapted, metrics } = operator;
  const own = stages.filter(({ nodes }) => nodes.includes(operator.node));
  const counted = Object.entries(METRICS).filter(([name]) => metrics[name]);
  return h("aside", { class: "card" },
    h("h3", null, operator.name),
    h("span", { class: "dim" }, `${percent(share)} of the operators' time`),
    h("table", null, h("tbody", null,
      counted.map(([name, [title, format]]) =>
        h("tr", null, h("td", null, title), h("td", { class: "number" }, format(metrics[name]))),
      ),
    )),
    h("dl", null,
      adapted && entry("Adaptive execution", adapted),
      hotKey && entry("Hot key", `${hotKey.value}, in about ${percent(hotKey.rows / hotKey.allRows)} of the rows`),
      Object.entries(operator.details).map(([term, text]) => entry(term, h("code", null, text))),
      own.length > 0 && entry("Stages", own.map(({ id }) => [link(view, `stages/${id}`, id), " "])),
    ),
  );
}

export function planGraph(view, plan, stages) {
  const places = layOut(plan);
  const hot = hotPath(plan);
  const total = plan.reduce((sum, operator) => sum + time(operator), 0) || 1;
  const chosen = view.state.operator ?? plan.reduce((best, each, at) => (time(each) > time(plan[best]) ? at : best), 0);
  const width = places.reduce((most, { x }) => Math.max(most, x), 0) + WIDTH + MARGIN;
  const height = places.reduce((most, { y }) => Math.max(most, y), 0) + HEIGHT + MARGIN;
  const box = (operator, at) =>
    h("button", {
      class: hot.has(at) ? "operator hot" : "operator",
      style: `left: ${places[at].x}px; top: ${places[at].y}px; width: ${WIDTH}px; height: ${HEIGHT}px`,
      "aria-pressed": String(at === chosen),
      onclick: () => {
        view.state.operator = at;
        view.draw();
      },
    }, face(operator, time(operator) / total));
  const edges = plan.map(({ inputs }, at) =>
    inputs.map((input) => edge(places[input], places[at], plan[input].metrics.rows, hot.has(input))),
  );
  return h("div", { class: "plan" },
    h("section", { class: "card" },
      h("div", { class: "row" }, h("h2", { class: "grow" }, "Plan"), legend([["accent", "Hot path"]])),
      h("div", { class: "scroll" },
        h("div", { class: "graph", style: `width: ${width}px; height: ${height}px` },
          svg("svg", { width, height }, edges),
          plan.map(box),
        ),
      ),
    ),
    inspector(view, plan[chosen], time(plan[chosen]) / total, stages),
  );
}
