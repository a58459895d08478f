import { h } from "../dom.js";
import { METRICS, clock, millis, shortSite } from "../format.js";
import { badge, card, heading, link, progress, totals } from "../parts.js";
import { PAGE_ROWS, metric, numeric, table, tablePage } from "../table.js";
import { timeline } from "../timeline.js";

const AMOUNTS = ["gc_millis", "shuffle_read_bytes", "shuffle_written_bytes", "spilled_memory_bytes", "spilled_disk_bytes"];

const PERCENTILE_COLUMNS = [
  { title: "", cell: ([name]) => METRICS[name][0] },
  ...["Least", "25%", "Median", "75%", "95%", "Most"].map((title, at) => ({
    title,
    number: true,
    cell: ([name, values]) => METRICS[name][1](values[at]),
  })),
];

/** The server sorts these, by `name`. */
const TASK_COLUMNS = [
  { title: "Task", name: "index", key: true, cell: (task) => [task.index, task.attempt > 0 && ` (retry ${task.attempt})`] },
  { title: "Executor", name: "executor", key: true, cell: (task) => task.executor },
  { title: "Status", name: "state", key: true, cell: (task) => h("span", { title: task.error }, badge(task.state)) },
  { title: "Started", number: true, cell: (task) => clock(task.launchedAt) },
  ...["nanos", "peak_memory_bytes", "input_rows", ...AMOUNTS].map((name) => metric(name, (task) => task.metrics)),
];

const work = (stage) => stage.operators.join(" → ") || "Read the result";

export function stageTable(view, rows) {
  const name = (row) => [
    h("span", { class: "clip", title: work(row) }, link(view, `stages/${row.id}`, work(row))),
    h("code", { class: "clip dim" }, shortSite(row.site)),
  ];
  const columns = [
    { title: "Id", key: (row) => row.id, cell: (row) => row.id },
    { title: "Work", cell: name },
    { title: "Status", key: (row) => row.state, cell: (row) => badge(row.state) },
    { title: "Tasks", key: (row) => row.tasks, cell: progress },
    numeric("Duration", (row) => row.millis, millis),
    ...AMOUNTS.map((each) => metric(each)),
  ];
  return table(view, "stages", columns, rows, "No stage has run yet.");
}

export const stages = (rows, view) => [h("h1", null, "Stages"), card(null, stageTable(view, rows))];

export function stage({ stage, job, percentiles, timeline: lanes, listed, tasks }, view) {
  const state = (view.state.tasks ??= { offset: 0, column: 0, descending: false });
  const reload = () => {
    const { offset, column, descending } = state;
    view.parameters = { offset, length: PAGE_ROWS, sort: TASK_COLUMNS[column].name, descending };
    view.load();
  };
  const spreads = Object.entries(percentiles).filter(([name]) => name in METRICS);
  return [
    heading(view, `Stage ${stage.id}`, stage.state, job, [[`sql/${job.id}`, "Plan"], [`jobs/${job.id}`, `Job ${job.id}`]]),
    totals(stage),
    card(work(stage), timeline(view, lanes, stage.millis)),
    card("Percentiles", table(view, "percentiles", PERCENTILE_COLUMNS, spreads, "No task has succeeded.")),
    listed > 0 && card("Tasks", tablePage(TASK_COLUMNS, tasks, listed, state, reload)),
  ];
}
