"use strict";
// Users' text reaches the page only through textContent.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const view = { function: null, step: 0, line: 0 };

function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  for (const child of children) node.append(child);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// ---- Lines of code ----

/** Splits a step's text into lines, and takes each one's source position off its end. */
function linesOf(step) {
  const position = step.kind === "tree" ? / {2}@(\d+):\d+()$/ : / !(\d+):\d+(?::(\d+))?(?::\d+)?$/;
  const debugRecords = /^ {2}(debug|born|frame) .*\n/gm;
  return step.text.replace(debugRecords, "").replace(/^\n|\n$/g, "").split("\n").map((text) => {
    const found = position.exec(text);
    return { text: text.replace(position, ""), line: found && !Number(found[2]) ? Number(found[1]) : 0 };
  });
}

const sourceTokens =
  /(?<comment>\/\/.*|\/\*.*)|(?<keyword>\b(?:int|float|void|const|if|else|while|for|do|break|continue|return|struct|char|long|double|unsigned|static|switch|case)\b)|(?<number>\b\d[\w.]*)/g;
const codeTokens =
  /(?<comment>^\t\..*)|(?<label>\bb\d+\b|\.L[\w.]+)|(?<value>%\w+)|(?<symbol>@[\w.]+)|(?<keyword>(?<=^\s+| = )[a-z][\w.-]*(?![\w.\/-]*(?: =|,)))|(?<number>(?<![\w.])-?\d[\w.]*)/g;

function coloured(text, tokens) {
  const code = element("span", "code");
  let done = 0;
  for (const token of text.matchAll(tokens)) {
    const kind = Object.keys(token.groups).find((name) => token.groups[name] !== undefined);
    code.append(text.slice(done, token.index), element("span", kind, token[0]));
    done = token.index + token[0].length;
  }
  code.append(text.slice(done));
  return code;
}

function listing(lines, tokens = codeTokens) {
  const list = element("div", "lines");
  for (const { text, line, mark = "" } of lines) {
    const row = element("div", `line ${mark}`, element("span", "gutter", line || ""), coloured(text, tokens));
    if (line) row.dataset.line = line;
    list.append(row);
  }
  return list;
}

function column(title, className, content) {
  return element("section", className, element("h3", "", title), element("div", "body", content));
}

// ---- Marking changes ----

const maxComparedPairs = 16e6;

/** Passes renumber values and blocks, which is no change worth marking. */
const essence = ({ text, line }) => text.replace(/(%s?|\bb)\d+/g, "$1") + line;

/** Marks the lines outside a longest common subsequence, and pads both sides so that equal lines are level. */
function align(before, after) {
  const a = before.map(essence), b = after.map(essence);
  const width = b.length + 1;
  if (a.length * width > maxComparedPairs) return [before, after];
  const common = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      const at = i * width + j;
      common[at] = a[i] === b[j] ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
    }
  }
  const left = [], right = [];
  const level = () => {
    while (left.length !== right.length) (left.length < right.length ? left : right).push({ text: "", mark: "filler" });
  };
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (a[i] === b[j]) {
      level();
      left.push(before[i++]);
      right.push(after[j++]);
    } else if (j === b.length || (i < a.length && common[(i + 1) * width + j] >= common[i * width + j + 1])) {
      left.push({ ...before[i++], mark: "removed" });
    } else {
      right.push({ ...after[j++], mark: "added" });
    }
  }
  level();
  return [left, right];
}

// ---- The control-flow graph ----

const layouts = data.layouts.split("stop\n");
const pointsPerInch = 72;

/** The source lines of each block's instructions, by block name. */
function sourceLinesByBlock(step) {
  const blocks = {};
  let current = [];
  for (const { text, line } of linesOf(step)) {
    const label = /^(b\d+):/.exec(text);
    if (label) current = blocks[label[1]] = [];
    if (line) current.push(line);
  }
  return blocks;
}

function blockShape(name, x, y, width, height, lines) {
  const [first, last] = [Math.min(...lines), Math.max(...lines)];
  const caption = lines.length === 0 ? "" : first === last ? `line ${first}` : `lines ${first}\u2013${last}`;
  const block = shape("g", { class: "block", "data-lines": lines.join(" ") },
    shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 }),
    shape("text", { x, y: y - 2, class: "label" }, name), shape("text", { x, y: y + 13 }, caption));
  block.onclick = () => {
    const labels = [...document.querySelectorAll(".after .code")];
    reveal(labels.find((code) => code.textContent.startsWith(`${name}:`))?.parentNode);
  };
  return block;
}

/** Draws a layout in Graphviz's plain format, whose units are inches from the bottom left. */
function graphOf(step, blocks) {
  if (step.graph === undefined) return element("p", "note", "Too large to draw.");
  if (!layouts[step.graph]) return element("p", "note", "Install Graphviz to see the graph.");
  const records = layouts[step.graph].trim().split("\n").map((record) => record.split(" "));
  const [width, height] = records[0].slice(2).map((inches) => inches * pointsPerInch);
  const arrow = shape("marker", { id: "arrow", markerWidth: 8, markerHeight: 6, refY: 3, orient: "auto" },
    shape("path", { d: "M0,0 L8,3 L0,6 z", fill: "#4a5563" }));
  const svg = shape("svg", { viewBox: `-6 -6 ${width + 12} ${height + 12}` }, arrow);
  svg.style.width = `clamp(${width / 30}em, 94%, ${(width + 12) / 11}em)`;
  for (const [kind, name, ...rest] of records) {
    const numbers = rest.map((inches) => inches * pointsPerInch);
    if (kind === "node") {
      svg.append(blockShape(name, numbers[0], height - numbers[1], numbers[2], numbers[3], blocks[name] ?? []));
    } else if (kind === "edge") {
      const [start, ...curve] = Array.from({ length: rest[1] }, (_, i) => [numbers[2 + 2 * i], height - numbers[3 + 2 * i]]);
      svg.append(shape("path", { class: "edge", d: `M${start} C${curve.join(" ")}`, "marker-end": "url(#arrow)" }));
    }
  }
  return svg;
}

// ---- Live ranges ----

const rowHeight = 1.45, laneWidth = 3.7;  // In em.

function placed(node, lane, row, left, top) {
  Object.assign(node.style, { left: `${lane * laneWidth + left}em`, top: `${row * rowHeight + top}em` });
  return node;
}

/** Beside the code, a bar for each range. Ranges that never meet share a lane. */
function rangeChart(step) {
  const lines = linesOf(step);
  const firstLabel = lines.findIndex(({ text }) => text.startsWith("b0:"));
  const rowOf = [...lines.keys()].filter((row) => row > firstLabel && lines[row].text.startsWith(" "));
  const places = [...new Set(step.ranges.flatMap(({ runs }) => runs.map((run) => run[2])))];
  const bars = element("div", "bars");
  const laneEnds = [];
  for (const { name, runs, mentions } of step.ranges.toSorted((a, b) => a.runs[0][0] - b.runs[0][0])) {
    let lane = laneEnds.findIndex((end) => end < runs[0][0]);
    if (lane < 0) lane = laneEnds.length;
    laneEnds[lane] = runs.at(-1)[1];
    for (const [first, last, place] of runs) {
      const caption = first === last ? place || "mem" : `${name}\n${place || "mem"}`;
      const bar = element("div", place ? "bar" : "bar memory", element("div", "", caption));
      bar.title = `${name} ${place ? `in ${place}` : "on the stack, or made again when needed"}`;
      bar.style.height = `${(rowOf[last] - rowOf[first] + 1) * rowHeight}em`;
      if (place) bar.style.background = `hsl(${70 + (places.indexOf(place) * 97) % 250} 70% 82%)`;
      bars.append(placed(bar, lane, rowOf[first], 0.5, 0));
    }
    for (const row of mentions) bars.append(placed(element("div", "mention"), lane, rowOf[row], 0.3, 0.52));
  }
  bars.style.width = `${laneEnds.length * laneWidth + 1}em`;
  return element("div", "chart", listing(lines), bars);
}

// ---- Putting a step on the screen ----

function codeColumns(step, previous) {
  if (step.kind === "tree") return [column("Syntax tree", "after", listing(linesOf(step)))];
  if (step.kind === "ranges") {
    const legend = "Live ranges: a colour for each register, stripes where spilled or made again, a dot at each use";
    return [column(legend, "after", rangeChart(step))];
  }
  const blocks = sourceLinesByBlock(step.kind === "assembly" ? previous : step);
  const graph = column("Control flow", "graph", graphOf(step, blocks));
  if (!previous) return [column(step.label, "after", listing(linesOf(step))), graph];
  const isComparable = previous.kind === step.kind;
  const [left, right] = isComparable ? align(linesOf(previous), linesOf(step)) : [previous, step].map(linesOf);
  const names = { tree: "Syntax tree", ssa: "SSA IR", machine: "Machine IR", assembly: "Assembly" };
  const before = column(isComparable ? `Before ${step.label}` : names[previous.kind], "before", listing(left));
  const after = column(isComparable ? `After ${step.label}` : names[step.kind], "after", listing(right));
  if (isComparable) scrollTogether(before.lastChild, after.lastChild);
  return [before, after, graph];
}

function scrollTogether(one, other) {
  one.onscroll = () => { other.scrollTop = one.scrollTop; };
  other.onscroll = () => { one.scrollTop = other.scrollTop; };
}

/** Scrolls a line's column, unless the line is in view. */
function reveal(row, margin = 4) {
  const body = row?.closest(".body");
  if (!body) return;
  const top = row.offsetTop - body.scrollTop;
  if (top < 0 || top > body.clientHeight - margin * row.offsetHeight) body.scrollTop = row.offsetTop - margin * row.offsetHeight;
}

function lightUp() {
  for (const node of document.querySelectorAll(".lit")) node.classList.remove("lit");
  for (const node of document.querySelectorAll(`[data-line="${view.line}"], [data-lines~="${view.line}"]`)) {
    node.classList.add("lit");
  }
  for (const body of document.querySelectorAll(".body")) reveal(body.querySelector(".line.lit"));
}

function showStep(index) {
  const { steps } = view.function;
  view.step = Math.max(0, Math.min(index, steps.length - 1));
  const step = steps[view.step];
  const previous = steps.slice(0, view.step).findLast(({ kind }) => kind !== "ranges");
  [...byId("steps").children].forEach((button, at) => {
    button.ariaCurrent = at === view.step ? "step" : null;
  });
  byId("steps").children[view.step].scrollIntoView({ block: "nearest" });
  byId("previous").disabled = view.step === 0;
  byId("next").disabled = view.step === steps.length - 1;
  byId("summary").className = step.kind;
  byId("label").textContent = step.label;
  byId("purpose").textContent = step.purpose;
  byId("statistics").replaceChildren(...Object.entries(step.statistics ?? {}).map(
    ([name, count]) => element("span", "", element("b", "", count), ` ${name}`)));

  for (const old of document.querySelectorAll("section:not(.source)")) old.remove();
  byId("columns").append(...codeColumns(step, previous));
  reveal(document.querySelector(".added, .removed"));
  lightUp();
  history.replaceState(null, "", `#${encodeURIComponent(view.function.name)}/${encodeURIComponent(step.label)}`);
}

function showSource() {
  const source = data.sources[view.function.source];
  document.title = byId("file").textContent = source.name;
  byId("flags").textContent = source.flags;
  byId("columns").replaceChildren();
  if (!source.text) return;
  const own = linesOf(view.function.steps[0]).map(({ line }) => line).filter(Boolean).sort((a, b) => a - b);
  const lines = source.text.split(/\r?\n/).map((text, at) => (
    { text, line: at + 1, mark: at + 1 < own[0] || at > own.at(-1) ? "elsewhere" : "" }));
  const section = column("Source", "source", listing(lines, sourceTokens));
  byId("columns").append(section);
  const first = section.querySelector(`[data-line="${own[0]}"]`);
  if (first) section.lastChild.scrollTop = first.offsetTop - first.offsetHeight;
}

function showFunction(index, label) {
  view.function = data.functions[index];
  view.line = 0;
  byId("functions").selectedIndex = index;
  byId("steps").replaceChildren(...view.function.steps.map((step, at) => Object.assign(
    element("button", step.kind, step.label), { title: step.purpose, onclick: () => showStep(at) })));
  if (view.function.isShortened) byId("steps").append(element("span", "note", "The page is full: some passes are left out."));
  showSource();
  showStep(view.function.steps.findIndex((step) => step.label === label));
}

function start() {
  if (data.functions.length === 0) return byId("columns").append(element("p", "note", "There is no function to show."));
  for (const { name, source, reachesAssembly } of data.functions) {
    const file = data.sources.length > 1 ? ` in ${data.sources[source].name}` : "";
    byId("functions").append(element("option", "", name + file + (reachesAssembly ? "" : " (inlined or unused)")));
  }
  byId("functions").onchange = ({ target }) => {
    showFunction(target.selectedIndex);
    target.blur();
  };
  byId("previous").onclick = () => showStep(view.step - 1);
  byId("next").onclick = () => showStep(view.step + 1);
  byId("columns").onclick = ({ target }) => {
    const line = Number(target.closest("[data-line]")?.dataset.line);
    if (!line) return;
    view.line = line === view.line ? 0 : line;
    lightUp();
  };
  document.onkeydown = (event) => {
    const distance = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!distance || event.altKey || event.target.tagName === "SELECT") return;
    event.preventDefault();
    showStep(view.step + distance);
  };
  const [name, label] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const chosen = [(one) => one.name === name, (one) => one.reachesAssembly].map((test) => data.functions.findIndex(test));
  showFunction(chosen.find((index) => index >= 0) ?? 0, label);
}

start();
