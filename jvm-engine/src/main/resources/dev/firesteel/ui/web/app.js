// Routes `#/APPLICATION/PAGE/ID`, and keeps the page fresh while its application runs.

import { h, patch } from "./dom.js";
import { applications } from "./pages/applications.js";
import { environment } from "./pages/environment.js";
import { executors } from "./pages/executors.js";
import { job, jobs } from "./pages/jobs.js";
import { overview } from "./pages/overview.js";
import { queries, query } from "./pages/sql.js";
import { stage, stages } from "./pages/stages.js";
import { storage } from "./pages/storage.js";
import { badge, card, empty } from "./parts.js";

const REFRESH_MILLIS = 1000;

/** Each tab's title, its page, and the page of one of its items. */
const TABS = new Map([
  ["overview", ["Diagnosis", overview]],
  ["sql", ["SQL", queries, query]],
  ["jobs", ["Jobs", jobs, job]],
  ["stages", ["Stages", stages, stage]],
  ["storage", ["Storage", storage]],
  ["executors", ["Executors", executors]],
  ["environment", ["Environment", environment]],
]);

/** One visit of an address. `state` is what the user has chosen there, and `parameters` go to the server. */
class View {
  state = {};
  parameters = {};
  #data;
  #app;
  #problem;
  #timer;
  #requests = 0;

  constructor(hash) {
    [this.appId, this.tab = "overview", this.id] = hash.split("/").slice(1).filter(Boolean);
  }

  get app() {
    return this.#app;
  }

  link(path) {
    return `#/${this.appId}/${path}`;
  }

  async cancel(jobId) {
    await fetch(`data/${this.appId}/jobs/${jobId}/cancel`, { method: "POST" });
    this.load();
  }

  async load() {
    clearTimeout(this.#timer);
    if (this !== current) return;
    const request = ++this.#requests;
    const started = performance.now();
    const path = [this.appId, this.tab, this.id].filter(Boolean).join("/");
    const url = this.appId ? `data/${path}?${new URLSearchParams(this.parameters)}` : "api/v1/applications";
    try {
      const response = await fetch(url);
      const body = await (response.ok ? response.json() : response.text());
      if (this !== current || request !== this.#requests) return;
      this.#problem = response.ok ? undefined : body;
      if (response.ok) [this.#app, this.#data] = this.appId ? [body.app, body.content] : [undefined, body];
    } catch {
      this.#problem = "The application does not answer, and has probably ended.";
    }
    if (this.#enterOnlyApplication()) return;
    this.draw();
    // A page that is dear to load is loaded less often, so that it never takes much from the job.
    const pause = Math.max(REFRESH_MILLIS, 10 * (performance.now() - started));
    if (this.#app?.live && !this.#problem) this.#timer = setTimeout(() => document.hidden || this.load(), pause);
  }

  draw() {
    if (this !== current) return;
    const [title, list, item] = TABS.get(this.tab) ?? [];
    const page = !this.appId ? applications : this.id ? item : list;
    document.title = this.#app ? `${title} · ${this.#app.name} · Firesteel` : "Firesteel";
    const problem = this.#problem && card(null, empty(this.#problem));
    const main = h("main", { "data-page": location.hash }, problem, this.#data && page(this.#data, this));
    patch(document.getElementById("root"), h("div", { id: "root" }, this.#header(), main));
    for (const canvas of document.querySelectorAll("canvas")) canvas.onpaint(canvas);
  }

  #enterOnlyApplication() {
    if (this.appId || this.#data?.length !== 1 || this.#data[0].attempts[0].completed) return false;
    location.replace(`#/${encodeURIComponent(this.#data[0].id)}/overview`);
    return true;
  }

  #header() {
    const app = this.#app;
    const tabs = [...TABS].map(([name, [title]]) =>
      h("a", { href: this.link(name), "aria-current": name === this.tab && "page" }, title),
    );
    return h("header", null,
      h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", width: 20, alt: "" }), "Firesteel"),
      h("nav", null, this.appId && tabs),
      h("span", { class: "row" },
        app && [h("span", { class: "application", title: app.id }, app.name), this.#status(app)],
        h("button", { onclick: switchTheme, title: "Light or dark", "aria-label": "Light or dark" }, "◐"),
      ),
    );
  }

  #status(app) {
    if (this.#problem || app.ended) return badge("CANCELLED", "ended");
    if (!app.live) return badge("UNKNOWN", "incomplete");
    return app.running ? badge("RUNNING", `${app.running} running`) : badge("OK", "idle");
  }
}

let current;

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = localStorage.theme = dark ? "light" : "dark";
  current.draw();
}

function navigate() {
  current = new View(location.hash);
  scrollTo(0, 0);
  current.load();
}

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
addEventListener("hashchange", navigate);
addEventListener("resize", () => current.draw());
document.addEventListener("visibilitychange", () => document.hidden || current.load());
navigate();
