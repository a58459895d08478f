// The small pieces that several pages share.

import { h } from "./dom.js";
import { METRICS, count, millis, shortSite } from "./format.js";

export const card = (title, ...content) => h("section", { class: "card" }, title && h("h2", null, title), content);
export const empty = (text) => h("div", { class: "empty" }, text);
export const badge = (tone, text = tone.toLowerCase()) => h("span", { class: `badge ${tone}` }, text);
export const link = (view, path, text) => h("a", { href: view.link(path) }, text);

export const bar = (share, tone = "") =>
  h("span", { class: `bar ${tone}` }, h("span", { style: `width: ${100 * Math.min(1, share || 0)}%` }));

export const legend = (entries) =>
  h("div", { class: "legend row" },
    entries.map(([color, text]) => h("span", null, h("i", { style: `color: var(--${color})` }), text)),
  );

export const tiles = (entries) =>
  h("div", { class: "tiles" },
    entries.map(([title, value]) => card(null, h("span", { class: "dim" }, title), h("strong", null, value))),
  );

/** The time and the main counts of a job or a stage. */
export function totals({ millis: duration, tasks, total }) {
  const shown = ["gc_millis", "shuffle_read_bytes", "shuffle_written_bytes", "spilled_memory_bytes", "spilled_disk_bytes"];
  return tiles([
    ["Duration", millis(duration)],
    ["Tasks", total.succeeded === tasks ? count(tasks) : `${count(total.succeeded)} / ${count(tasks)}`],
    ["Task time", millis(total.metrics.nanos / 1e6)],
    ...shown.map((name) => [METRICS[name][0], METRICS[name][1](total.metrics[name])]),
  ]);
}

export const progress = ({ tasks, total, state }) => [
  h("small", { class: "dim" }, `${count(total.succeeded)} / ${count(tasks)}`, total.failed > 0 && `, ${total.failed} failed`),
  bar(state === "SUCCEEDED" ? 1 : total.succeeded / tasks, state),
];

export const userLine = (site) => [
  h("code", { class: "dim", title: site.name }, shortSite(site)),
  site.code && h("pre", null, site.code),
];

export const cancelButton = (view, job) =>
  view.app.cancels && job.state === "RUNNING" &&
  h("button", { class: "danger", onclick: () => view.cancel(job.id) }, "Cancel");

/** The title of a job, a query or a stage, with links to its other pages and the line that started it. */
export const heading = (view, title, state, job, links) => [
  h("div", { class: "row" },
    h("h1", null, title, job.description && `: ${job.description}`),
    badge(state),
    h("span", { class: "grow" }),
    links.map(([path, text]) => link(view, path, text)),
    cancelButton(view, job),
  ),
  card(null, userLine(job.site)),
];

export const textCard = (title, text) => text && card(title, h("pre", null, text));

export const finding = (view, { level, title, evidence, advice, site, jobs }) =>
  h("section", { class: `card finding ${level}` },
    h("div", { class: "row" },
      badge(level),
      h("h3", { class: "grow" }, title),
      jobs.slice(0, 3).map((id) => link(view, `sql/${id}`, `Query ${id}`)),
      jobs.length > 3 && h("span", { class: "dim" }, `and ${jobs.length - 3} more`),
    ),
    h("p", null, evidence),
    h("div", { class: "line" }, userLine(site)),
    h("p", null, h("b", null, "Try: "), advice),
  );
