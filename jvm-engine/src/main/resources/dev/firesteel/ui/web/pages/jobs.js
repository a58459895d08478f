import { h } from "../dom.js";
import { clock, millis, plural, shortSite } from "../format.js";
import { badge, cancelButton, card, finding, heading, link, progress, textCard, totals } from "../parts.js";
import { metric, numeric, table } from "../table.js";
import { timeline } from "../timeline.js";
import { stageTable } from "./stages.js";

/** `tab` is where its rows lead: a job and its query have one number. */
export function jobTable(view, rows, tab) {
  const name = (row) => [
    h("span", { class: "clip", title: row.site.name }, link(view, `${tab}/${row.id}`, row.description || shortSite(row.site))),
    h("code", { class: "clip dim" }, (tab === "sql" && row.statement) || row.site.code),
  ];
  const columns = [
    { title: "Id", key: (row) => row.id, cell: (row) => row.id },
    { title: "Started by", key: (row) => row.site.name, cell: name },
    { title: "Status", key: (row) => row.state, cell: (row) => badge(row.state) },
    { title: "Tasks", key: (row) => row.tasks, cell: progress },
    numeric("Started", (row) => row.startedAt, clock),
    numeric("Duration", (row) => row.millis, millis),
    ...[tab === "sql" ? "input_rows" : "gc_millis", "shuffle_written_bytes", "spilled_disk_bytes"].map((each) => metric(each)),
    { title: "", cell: (row) => cancelButton(view, row) },
  ];
  return table(view, "jobs", columns, rows, "No job has run yet.");
}

export function jobList(view, title, rows, tab) {
  const wanted = (view.state.search ?? "").toLowerCase();
  const matches = ({ site, description, group, statement, state }) =>
    [site.name, site.code, description, group, statement, state].join("\n").toLowerCase().includes(wanted);
  const search = (event) => {
    view.state.search = event.target.value;
    view.draw();
  };
  const forgotten = view.app.forgottenJobs;
  return [
    h("div", { class: "row" },
      h("h1", { class: "grow" }, title),
      h("input", { type: "search", placeholder: "Filter", "aria-label": "Filter", oninput: search }),
    ),
    card(null, jobTable(view, rows.filter(matches), tab)),
    forgotten > 0 && h("span", { class: "dim" }, `No longer kept: ${plural(forgotten, "older job")}.`),
  ];
}

export const jobs = (rows, view) => jobList(view, "Jobs", rows, "jobs");

export const job = ({ job, error, stages, timeline: tasks, findings }, view) => [
  heading(view, `Job ${job.id}`, job.state, job, [[`sql/${job.id}`, "Plan"]]),
  job.state === "FAILED" && textCard("Error", error),
  totals(job),
  findings.map((each) => finding(view, each)),
  card("Tasks over time", timeline(view, tasks, job.millis)),
  card("Stages", stageTable(view, stages)),
];
