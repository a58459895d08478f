import { memoryChart } from "../chart.js";
import { h } from "../dom.js";
import { badge, card, empty, finding } from "../parts.js";
import { jobTable } from "./jobs.js";

const MOST_FINDINGS = 100;

const rating = ({ title, level, text, scale }) =>
  h("section", { class: `card ${level}` },
    h("div", { class: "row" }, h("span", { class: "grow" }, title), badge(level)),
    h("strong", null, text),
    h("small", { class: "dim" }, scale),
  );

export const overview = ({ diagnosis, jobs, executors }, view) => [
  h("div", { class: "tiles ratings" }, diagnosis.ratings.map(rating)),
  diagnosis.findings.slice(0, MOST_FINDINGS).map((each) => finding(view, each)),
  !diagnosis.findings.length && card(null, empty(jobs.length ? "No findings: the jobs look healthy." : "No job has run yet.")),
  jobs.length > 0 && card("Latest jobs", jobTable(view, jobs, "jobs")),
  executors.length === 1 && card("Memory", memoryChart(executors[0].samples)),
];
