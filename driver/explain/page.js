"use strict";
// Users' text reaches the page only through textContent.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
/** `line` is the one being followed, or 0, in the file that the source column shows. */
const view = { function: null, step: 0, file: 0, line: 0, textScale: 1, graphScale: 1 };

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
  const position = step.kind === "tree" ? / {2}@(\d+):\d+$/ : / !(\d+):\d+(?::(\d+))?(?::\d+)?$/;
  const debugRecords = /^ {2}(debug|born|frame) .*\n/gm;
  return step.text.replace(debugRecords, "").replace(/^\n|\n$/g, "").split("\n").map((text) => {
    const found = position.exec(text);
    const file = step.kind === "tree" ? view.function.file : Number(found?.[2] ?? 0);
    return { text: text.replace(position, ""), file, line: Number(found?.[1] ?? 0) };
  });
}

const sourceTokens =
  /(?<comment>\/\/.*|\/\*.*)|(?<keyword>\b(?:int|float|void|const|if|else|while|for|do|break|continue|return|struct|char|long|double|unsigned|static|switch|case)\b)|(?<number>\b\d[\w.]*)/g;
const codeTokens =
  /(?<comment>^\t\..*)|(?<label>\bb\d+\b|\.L[\w.]+)|(?<value>%\w+)|(?<symbol>@[\w.]+)|(?<keyword>(?<=^\s+| = )[a-z][\w.-]*(?![\w.\/-]*(?: =|,)))|(?<number>(?<![\w.])-?\d[\w.]*)/g;

/** The tokens that start at the offsets in `differing` are marked. */
function coloured(text, tokens, differing = []) {
  const code = element("span", "code");
  let done = 0;
  for (const token of text.matchAll(tokens)) {
    const kind = Object.keys(token.groups).find((name) => token.groups[name] !== undefined);
    const mark = differing.includes(token.index) ? " differs" : "";
    code.append(text.slice(done, token.index), element("span", kind + mark, token[0]));
    done = token.index + token[0].length;
  }
  code.append(text.slice(done));
  return code;
}

const filesOfSource = () => data.sources[view.function.source].files;

function listing(lines, tokens = codeTokens) {
  const list = element("div", "lines");
  for (const { text, file, line, mark = "", differing } of lines) {
    const isShown = line && filesOfSource()[file];
    const gutter = element("span", "gutter", isShown ? line : "");
    const row = element("div", `line ${mark}`, gutter, coloured(text, tokens, differing));
    if (isShown) Object.assign(row.dataset, { file, line });
    if (isShown && file !== view.function.file) row.title = `${filesOfSource()[file].name}:${line}`;
    list.append(row);
  }
  return list;
}

function column(title, className, ...content) {
  const body = Object.assign(element("div", "body", ...content), { tabIndex: 0, ariaLabel: title });
  return element("section", className, element("h3", "", title), body);
}

// ---- Marking changes ----

const maxComparedPairs = 64e6;
const numberedName = /^(%s?|b)\d+$/;

/** Passes renumber values and blocks, so lines are matched without those numbers. */
const essence = ({ text, line }) => text.replace(/(%s?|\bb)\d+/g, "$1") + line;

/** The index pairs of a longest common subsequence. Past the limit, only its start and its end are found. */
function commonPairs(a, b) {
  let start = 0, end = 0;
  while (start < Math.min(a.length, b.length) && a[start] === b[start]) start++;
  while (start + end < Math.min(a.length, b.length) && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [height, width] = [a.length - start - end + 1, b.length - start - end + 1];
  const pairs = Array.from({ length: start }, (_, i) => [i, i]);
  if (height * width <= maxComparedPairs) {
    const common = new Uint16Array(height * width);
    const isEqual = (i, j) => a[start + i] === b[start + j];
    for (let i = height - 2; i >= 0; i--) {
      for (let j = width - 2; j >= 0; j--) {
        const at = i * width + j;
        common[at] = isEqual(i, j) ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
      }
    }
    for (let i = 0, j = 0; i < height - 1 && j < width - 1;) {
      if (isEqual(i, j)) pairs.push([start + i++, start + j++]);
      else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) i++;
      else j++;
    }
  }
  return pairs.concat(Array.from({ length: end }, (_, i) => [a.length - end + i, b.length - end + i]));
}

/** Marks the operands that differ between lines side by side, once the renumbering is allowed for. */
function markOperands(left, right) {
  const forward = new Map(), backward = new Map();
  const isSame = (before, after) => {
    if (!numberedName.test(before) || !numberedName.test(after)) return before === after;
    if (!forward.has(before) && !backward.has(after)) {
      forward.set(before, after);
      backward.set(after, before);
    }
    return forward.get(before) === after;
  };
  // What matching lines define has kept its identity.
  const defined = ({ text }) => /^\s*((?:%s?|b)\d+)(?::|.* = )/.exec(text)?.[1];
  left.forEach((line, row) => {
    if (!line.mark && defined(line)) isSame(defined(line), defined(right[row]));
  });
  left.forEach((line, row) => {
    const [before, after] = [line, right[row]].map(({ text }) => [...text.matchAll(codeTokens)]);
    if (before.length !== after.length) return;
    const changed = [...before.keys()].filter((at) => !isSame(before[at][0], after[at][0]));
    if (changed.length === 0 || (line.mark && changed.length > before.length / 2)) return;
    for (const [side, tokens] of [[line, before], [right[row], after]]) {
      side.differing = changed.map((at) => tokens[at].index);
      side.mark ??= "changed";
    }
  });
}

/** Marks the lines that have no match, and pads both sides so that matching lines are level. */
function align(before, after) {
  const left = [], right = [];
  let i = 0, j = 0;
  for (const [nextI, nextJ] of [...commonPairs(before.map(essence), after.map(essence)), [before.length, after.length]]) {
    while (i < nextI) left.push({ ...before[i++], mark: "removed" });
    while (j < nextJ) right.push({ ...after[j++], mark: "added" });
    while (left.length !== right.length) (left.length < right.length ? left : right).push({ text: "", mark: "filler" });
    if (i === before.length) break;
    left.push(before[i++]);
    right.push(after[j++]);
  }
  markOperands(left, right);
  return [left, right];
}

// ---- The control-flow graph ----

const layouts = data.layouts.split("stop\n").slice(0, -1);
const pointsPerInch = 72;

/** The source lines of each block's instructions, by block name. */
function sourceLinesByBlock(step) {
  const blocks = {};
  let current = [];
  for (const { text, file, line } of linesOf(step)) {
    const label = /^(b\d+):/.exec(text);
    if (label) current = blocks[label[1]] = [];
    if (line) current.push({ file, line });
  }
  return blocks;
}

function blockShape(name, x, y, width, height, positions) {
  const lines = positions.filter(({ file }) => file === view.function.file).map(({ line }) => line);
  const keys = new Set(positions.map(({ file, line }) => `${file}:${line}`));
  const [first, last] = [Math.min(...lines), Math.max(...lines)];
  const caption = lines.length === 0 ? "" : first === last ? `line ${first}` : `lines ${first}\u2013${last}`;
  const block = shape("g", { class: "block", "data-lines": [...keys].join(" "), "data-x": x, "data-y": y },
    shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 }),
    shape("text", { x, y: y - 2, class: "label" }, name), shape("text", { x, y: y + 13 }, caption));
  block.onclick = () => {
    const labels = [...document.querySelectorAll(".after .code")];
    reveal(labels.find((code) => code.textContent.startsWith(`${name}:`))?.parentNode);
  };
  return block;
}

/** Lets the reader zoom and pan a drawing of this size. Returns its buttons, and gives it a method `follow`. */
function makeZoomable(svg, world, width, height) {
  let centre = null;  // The drawing's point in the middle of the column.
  const fittingScale = () => Math.min(svg.clientWidth / (width + 12), svg.clientHeight / (height + 12));
  const scale = () => view.graphScale * parseFloat(getComputedStyle(svg).fontSize) / 13;
  const draw = () => {
    if (svg.clientWidth === 0) return;
    centre ??= { x: Number(world.querySelector(".block")?.dataset.x ?? 0), y: svg.clientHeight / 2 / scale() - 8 };
    if (width * scale() < svg.clientWidth && !svg.wasMoved) centre.x = width / 2;
    const [x, y] = [svg.clientWidth / 2 - centre.x * scale(), svg.clientHeight / 2 - centre.y * scale()];
    world.setAttribute("transform", `translate(${x} ${y}) scale(${scale()})`);
  };
  const pan = (x, y) => {
    svg.wasMoved = true;
    centre = { x: centre.x - x / scale(), y: centre.y - y / scale() };
    draw();
  };
  const zoom = (factor) => {
    view.graphScale = Math.max(0.002, Math.min(view.graphScale * factor, 8));
    draw();
  };
  const fit = () => {
    centre = { x: width / 2, y: height / 2 };
    zoom(fittingScale() / scale());
  };
  svg.follow = (block) => {
    draw();
    if (!block || !centre) return;
    const [frame, box] = [svg, block].map((node) => node.getBoundingClientRect());
    if (box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom) return;
    centre = { x: Number(block.dataset.x), y: Number(block.dataset.y) };
    draw();
  };
  svg.onwheel = (event) => {
    event.preventDefault();
    // The point under the mouse stays there.
    const frame = svg.getBoundingClientRect();
    const [x, y] = [event.clientX - frame.left - frame.width / 2, event.clientY - frame.top - frame.height / 2];
    pan(-x, -y);
    zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2);
    pan(x, y);
  };
  svg.onpointermove = (event) => {
    if (event.buttons === 1) pan(event.movementX, event.movementY);
  };
  new ResizeObserver(draw).observe(svg);
  const button = (text, ariaLabel, onclick) => Object.assign(element("button", "", text), { ariaLabel, onclick });
  return element("div", "zoom", button("+", "Zoom in", () => zoom(1.4)), button("\u2212", "Zoom out", () => zoom(1 / 1.4)),
    button("Fit", "Show the whole graph", fit));
}

/** Draws a layout in Graphviz's plain format, whose units are inches from the bottom left. */
function graphOf(step, blocks) {
  if (step.graph === undefined) return [element("p", "note", "Not drawn: it is too large, or the page has many large graphs. The first and the last step keep theirs.")];
  if (!layouts[step.graph]) return [element("p", "note", layouts.length ? "Graphviz did not finish this graph." : "Install Graphviz to see the graph.")];
  const records = layouts[step.graph].trim().split("\n").map((record) => record.split(" "));
  const [width, height] = records[0].slice(2).map((inches) => inches * pointsPerInch);
  const arrow = shape("marker", { id: "arrow", markerWidth: 8, markerHeight: 6, refY: 3, orient: "auto" },
    shape("path", { d: "M0,0 L8,3 L0,6 z", fill: "#4a5563" }));
  const world = shape("g", {});
  const svg = shape("svg", {}, arrow, world);
  for (const [kind, name, ...rest] of records) {
    const numbers = rest.map((inches) => inches * pointsPerInch);
    if (kind === "node") {
      world.append(blockShape(name, numbers[0], height - numbers[1], numbers[2], numbers[3], blocks[name] ?? []));
    } else if (kind === "edge") {
      const [start, ...curve] = Array.from({ length: rest[1] }, (_, i) => [numbers[2 + 2 * i], height - numbers[3 + 2 * i]]);
      world.append(shape("path", { class: "edge", d: `M${start} C${curve.join(" ")}`, "marker-end": "url(#arrow)" }));
    }
  }
  return [svg, makeZoomable(svg, world, width, height)];
}

// ---- Live ranges ----

const rowHeight = 1.45, laneWidth = 3.7;  // In em.

function placed(node, lane, row, left, top) {
  Object.assign(node.style, { left: `${lane * laneWidth + left}em`, top: `${row * rowHeight + top}em` });
  return node;
}

/** Beside the code, a bar for each range. Ranges that never meet share a lane. */
function rangeChart(step) {
  if (!step.ranges) return element("p", "note", "Not drawn: this function has too many values live at once.");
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
      const caption = first === last ? place || "mem" : `${place || "mem"}\n${name}`;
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
  const graph = column("Control flow", "graph", ...graphOf(step, blocks));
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

/** Shows the followed line in every column. The column of `clicked` stays as it is. */
function lightUp(clicked) {
  for (const node of document.querySelectorAll(".lit")) node.classList.remove("lit");
  const followed = `[data-file="${view.file}"][data-line="${view.line}"], [data-lines~="${view.file}:${view.line}"]`;
  for (const node of document.querySelectorAll(followed)) node.classList.add("lit");
  const isInPair = (body) => body?.onscroll;  // It scrolls together with its neighbour.
  const fixed = clicked?.closest(".body");
  for (const body of document.querySelectorAll(".body")) {
    if (body !== fixed && !(isInPair(fixed) && isInPair(body))) reveal(body.querySelector(".line.lit"));
  }
  document.querySelector(".graph svg")?.follow(document.querySelector(".block.lit"));
}

function follow(file, line, clicked) {
  if (file !== view.file) showSource(file);
  view.line = line;
  lightUp(clicked);
}

/** Goes to the next line of the source, up or down, from which this step has code. */
function followNeighbour(direction) {
  const rows = document.querySelectorAll(`section:not(.source) [data-file="${view.file}"]`);
  const lines = [...new Set([...rows].map((row) => Number(row.dataset.line)))].sort((a, b) => direction * (a - b));
  const next = lines.find((line) => view.line === 0 || direction * (line - view.line) > 0);
  if (next) follow(view.file, next);
}

function showColumns(step, previous) {
  const focused = document.activeElement.closest("section:not(.source)");
  for (const old of document.querySelectorAll("section:not(.source)")) old.remove();
  byId("columns").append(...codeColumns(step, previous));
  if (focused) (document.querySelector(`section.${focused.className}`) ?? document.querySelector(".after")).lastChild.focus();
  reveal(document.querySelector(".added, .removed, .changed"));
  lightUp();
}

function showStep(index) {
  const { steps } = view.function;
  view.step = Math.max(0, Math.min(index, steps.length - 1));
  const step = steps[view.step];
  [...byId("steps").children].forEach((button, at) => {
    button.ariaCurrent = at === view.step ? "step" : null;
    button.tabIndex = at === view.step ? 0 : -1;
  });
  const current = byId("steps").children[view.step];
  current.scrollIntoView({ block: "nearest" });
  if (byId("steps").contains(document.activeElement)) current.focus();
  // A button that is really disabled would lose the focus.
  byId("previous").ariaDisabled = view.step === 0;
  byId("next").ariaDisabled = view.step === steps.length - 1;
  byId("summary").className = step.kind;
  byId("label").textContent = step.label;
  byId("purpose").textContent = step.purpose;
  byId("statistics").replaceChildren(...Object.entries(step.statistics ?? {}).map(
    ([name, count]) => element("span", "", element("b", "", count), ` ${name}`)));
  showColumns(step, steps.slice(0, view.step).findLast(({ kind }) => kind !== "ranges"));
  history.replaceState(null, "", `#${encodeURIComponent(view.function.linkName)}/${encodeURIComponent(step.label)}`);
}

function showSource(file) {
  view.file = file;
  document.querySelector(".source")?.remove();
  const { name, text } = filesOfSource()[file] ?? {};
  if (!text) return;
  const own = linesOf(view.function.steps[0]).filter((one) => one.line && one.file === file).map(({ line }) => line);
  own.sort((a, b) => a - b);
  const lines = text.split(/\r\n?|\n/).map((text, at) => (
    { text, file, line: at + 1, mark: at + 1 < own[0] || at > own.at(-1) ? "elsewhere" : "" }));
  const section = column(file === 0 ? "Source" : name, "source", listing(lines, sourceTokens));
  byId("columns").prepend(section);
  const first = section.querySelector(`[data-line="${own[0]}"]`);
  if (first) section.lastChild.scrollTop = first.offsetTop - first.offsetHeight;
}

function showFunction(index, label) {
  if (view.function !== data.functions[index]) {
    Object.assign(view, { function: data.functions[index], line: 0, graphScale: 1 });
    const source = data.sources[view.function.source];
    document.title = byId("file").textContent = source.name;
    byId("flags").textContent = source.flags;
    byId("functions").selectedIndex = index;
    byId("steps").replaceChildren(...view.function.steps.map((step, at) => Object.assign(
      element("button", step.kind, step.label), { title: step.purpose, onclick: () => showStep(at) })));
    if (view.function.isShortened) byId("steps").append(element("span", "note", "The page is full: some passes are left out."));
    showSource(view.function.file);
  }
  showStep(view.function.steps.findIndex((step) => step.label === label));
}

// ---- The address, the mouse and the keys ----

/** Shows what the address names, as in `#main/promote`, or else the first function that is left at the end. */
function showAddress() {
  let name, label;
  try {
    [name, label] = location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    // A malformed address names nothing.
  }
  const chosen = [(one) => one.linkName === name, (one) => one.reachesAssembly].map((test) => data.functions.findIndex(test));
  showFunction(chosen.find((index) => index >= 0) ?? 0, label);
}

function scaleText(factor) {
  view.textScale = Math.max(0.6, Math.min(view.textScale * factor, 3));
  document.documentElement.style.setProperty("--text-scale", view.textScale);
  lightUp();
}

const keyActions = {
  ArrowLeft: () => showStep(view.step - 1),
  ArrowRight: () => showStep(view.step + 1),
  ArrowUp: () => followNeighbour(-1),
  ArrowDown: () => followNeighbour(1),
  Escape: () => follow(view.file, 0),
  "+": () => scaleText(1.15),
  "-": () => scaleText(1 / 1.15),
};

function listen() {
  byId("functions").onchange = ({ target }) => showFunction(target.selectedIndex);
  byId("previous").onclick = keyActions.ArrowLeft;
  byId("next").onclick = keyActions.ArrowRight;
  byId("larger").onclick = keyActions["+"];
  byId("smaller").onclick = keyActions["-"];
  byId("shown").onchange = ({ target }) => byId("columns").classList.toggle(`without-${target.value}`, !target.checked);
  byId("columns").onclick = ({ target }) => {
    const row = target.closest("[data-line]");
    if (row) follow(Number(row.dataset.file), row.classList.contains("lit") ? 0 : Number(row.dataset.line), row);
  };
  document.onkeydown = (event) => {
    const choosesFunction = event.target.tagName === "SELECT" && !["ArrowLeft", "ArrowRight"].includes(event.key);
    if (!Object.hasOwn(keyActions, event.key) || event.altKey || event.ctrlKey || event.metaKey || choosesFunction) return;
    event.preventDefault();
    keyActions[event.key]();
  };
  window.onhashchange = showAddress;
}

function start() {
  if (data.functions.length === 0) return byId("columns").append(element("p", "note", "There is no function to show."));
  const namesSeen = new Map();
  for (const one of data.functions) {
    // Static functions of several files may share a name.
    namesSeen.set(one.name, (namesSeen.get(one.name) ?? 0) + 1);
    one.linkName = namesSeen.get(one.name) === 1 ? one.name : `${one.name}~${namesSeen.get(one.name)}`;
    const file = data.sources.length > 1 ? ` in ${data.sources[one.source].name}` : "";
    byId("functions").append(element("option", "", one.name + file + (one.reachesAssembly ? "" : " (inlined or unused)")));
  }
  listen();
  showAddress();
}

start();
