// Tables that are sorted and shown a page at a time. A column is `{title, cell, key, number}`, where `key` gives
// the value to sort by.

import { h } from "./dom.js";
import { METRICS, count } from "./format.js";
import { empty } from "./parts.js";

export const PAGE_ROWS = 50;

export const numeric = (title, key, format = count) => ({ title, key, cell: (row) => format(key(row)), number: true });

export const metric = (name, metricsOf = (row) => row.total.metrics) => ({
  ...numeric(METRICS[name][0], (row) => metricsOf(row)[name] ?? 0, METRICS[name][1]),
  name,
});

/** A table of all its rows. `name` tells it from the others on its page. */
export function table(view, name, columns, rows, nothing = "Nothing yet.") {
  if (!rows.length) return empty(nothing);
  const state = (view.state[name] ??= { offset: 0 });
  const key = columns[state.column]?.key;
  const order = (left, right) => (key(left) > key(right) ? 1 : key(left) < key(right) ? -1 : 0);
  const sorted = key ? rows.toSorted(state.descending ? (left, right) => order(right, left) : order) : rows;
  if (state.offset >= rows.length) state.offset = 0;
  return tablePage(columns, sorted.slice(state.offset, state.offset + PAGE_ROWS), rows.length, state, () => view.draw());
}

/** One page of `total` rows. `changed` is called once the user has changed `state`. */
export function tablePage(columns, rows, total, state, changed) {
  const change = (update) => () => {
    Object.assign(state, update);
    changed();
  };
  const head = ({ title, key, number }, column) => {
    const chosen = state.column === column;
    const sort = change({ column, descending: chosen ? !state.descending : Boolean(number), offset: 0 });
    const arrow = chosen && (state.descending ? " ↓" : " ↑");
    return h("th", { class: number && "number" }, key ? h("button", { onclick: sort }, title, arrow) : title);
  };
  const line = (row) => h("tr", null, columns.map(({ cell, number }) => h("td", { class: number && "number" }, cell(row))));
  const end = state.offset + rows.length;
  return [
    h("div", { class: "scroll" },
      h("table", null, h("thead", null, h("tr", null, columns.map(head))), h("tbody", null, rows.map(line))),
    ),
    total > PAGE_ROWS &&
      h("div", { class: "row pager" },
        h("span", { class: "dim" }, `${count(state.offset + 1)} to ${count(end)} of ${count(total)}`),
        h("button", { disabled: !state.offset, onclick: change({ offset: state.offset - PAGE_ROWS }) }, "Previous"),
        h("button", { disabled: end >= total, onclick: change({ offset: end }) }, "Next"),
      ),
  ];
}
