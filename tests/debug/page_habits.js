// Uses a large page of --explain with the mouse, the keys and the address, and leaves what it saw in #report.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const shown = () => `${one("#functions").selectedOptions[0].textContent}/${one("#label").textContent}`;
const seen = { errors: [] };
window.onerror = (message) => seen.errors.push(message);

function visit(address) {
  history.replaceState(null, "", address);
  window.dispatchEvent(new HashChangeEvent("hashchange"));
  return shown();
}

function isInView(node) {
  const [box, frame] = [node, node.closest(".body")].map((part) => part.getBoundingClientRect());
  return box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1 && box.right > frame.left && box.left < frame.right;
}

seen.addresses = ["#same/promote", "#same~2/IR", "#%E0%/%", "#none/none"].map(visit);

visit("#fromHeader/IR");
all(".after [data-line]").at(-1).click();
seen.header = { title: one(".source h3").textContent, lit: one(".source .lit .code").textContent };

visit("#large/IR");
const width = () => one(".block").getBoundingClientRect().width;
seen.graph = { blocks: all(".block").length, width: width() };
one('[aria-label="Zoom in"]').click();
seen.graph.zoomedWidth = width();
const left = one(".block").getBoundingClientRect().left;
one(".graph svg").dispatchEvent(new PointerEvent("pointermove", { buttons: 1, movementX: 30 }));
seen.graph.panned = Math.round(one(".block").getBoundingClientRect().left - left);
one('.source [data-line="120"]').click();
seen.graph.follows = isInView(one(".block.lit"));
one('[aria-label="Show the whole graph"]').click();
seen.graph.fits = all(".block").every(isInView);

// The loop's line has code at both ends of the function.
const last = all('.after [data-line="4"]').at(-1);
last.scrollIntoView();
last.click();
seen.clickedStaysInView = isInView(last);

press("Escape");
one(".after .body").focus();
seen.followed = ["ArrowDown", "ArrowDown", "ArrowUp"].map((key) => {
  press(key);
  return one(".source .lit").dataset.line;
});
press("ArrowRight");
seen.keepsFocus = [document.activeElement === one(".after .body")];
one("nav [aria-current]").focus();
press("ArrowRight");
seen.keepsFocus.push(document.activeElement === one("nav [aria-current]"));

const textHeight = () => one(".line").getBoundingClientRect().height;
seen.textHeights = [textHeight()];
press("+");
seen.textHeights.push(textHeight());

visit("#large/live%20ranges");
seen.ranges = { rows: all(".after .line").length, captions: [...new Set(all(".bar").map((bar) => bar.innerText.split("\n")[0]))] };

visit("#repeats/value-number");
seen.changedOperands = all(".after .changed").map((row) => [row.lastChild.textContent, row.querySelectorAll(".differs").length]);

document.body.replaceChildren(Object.assign(document.createElement("pre"), { id: "report", textContent: JSON.stringify(seen) }));
