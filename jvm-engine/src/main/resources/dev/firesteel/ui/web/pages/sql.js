import { h } from "../dom.js";
import { nanos } from "../format.js";
import { badge, card, finding, heading, textCard, totals } from "../parts.js";
import { planGraph } from "../plan.js";
import { numeric, table } from "../table.js";
import { jobList } from "./jobs.js";

const UDF_COLUMNS = [
  { title: "Function", cell: (udf) => h("code", null, udf.name) },
  { title: "Runs", cell: (udf) => (udf.compiled ? badge("OK", "compiled") : badge("WARNING", "in Python")) },
  { title: "Not compiled because of", cell: (udf) => udf.obstacle || (!udf.compiled && "its kind: only scalar UDFs are") },
  numeric("In Python", (udf) => udf.pythonNanos, nanos),
  numeric("In transfer", (udf) => udf.transferNanos, nanos),
];

export const queries = (rows, view) => jobList(view, "SQL and DataFrame queries", rows, "sql");

export const query = ({ job, statement, error, plan, udfs, stages, findings }, view) => [
  heading(view, `Query ${job.id}`, job.state, job, [[`jobs/${job.id}`, "Stages and tasks"]]),
  textCard("SQL", statement),
  job.state === "FAILED" && textCard("Error", error),
  totals(job),
  findings.map((each) => finding(view, each)),
  udfs.length > 0 && card("Python functions", table(view, "udfs", UDF_COLUMNS, udfs)),
  planGraph(view, plan, stages),
];
