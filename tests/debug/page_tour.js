// Uses the page of --explain as a reader would, and leaves what it saw in #report for test_explain.py.
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);

const seen = { title: document.title, functions: texts("option"), source: texts(".source .code"), steps: {} };
const chooser = document.getElementById("functions");
chooser.selectedIndex = seen.functions.indexOf("crowded");
chooser.dispatchEvent(new Event("change"));
document.querySelector('.source [data-line="5"]').click();
for (let remaining = all("nav button").length; remaining > 0; remaining--) {
  seen.steps[texts("#label")[0]] = {
    purpose: texts("#purpose")[0],
    statistics: texts("#statistics span"),
    litBefore: texts(".before .lit .code"),
    litAfter: texts(".after .lit .code"),
    added: texts(".added .code"),
    removed: texts(".removed .code"),
    blocks: all(".block").length,
    edges: all(".edge").length,
    bars: all(".bar").map((bar) => bar.title),
    notes: texts(".note"),
  };
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
}
seen.wasInjected = "injected" in window;
document.body.replaceChildren(Object.assign(document.createElement("pre"), { id: "report", textContent: JSON.stringify(seen) }));
