
// Addresses and history. Each entry in the history holds the whole view: what is open, how the tables are
// sorted, where the page is scrolled to and what has the focus. Back, Forward and Reload put that view back.

const elements = all("body *");
const numberOf = new Map(elements.map((element, number) => [element, number]));
// A saved view names elements by their numbers, which hold only for one edition of the report.
const edition = `${elements.length} ${document.body.textContent.length}`;
let saving;

function saveView() {
  clearTimeout(saving);
  const numbers = (list) => list.map((element) => numberOf.get(element));
  const view = {
    edition,
    open: numbers(all("details[open]")),
    unfolded: numbers([...foldButtons.keys()].filter(isUnfolded)),
    sorted: [...unsorted.keys()].map((table) => {
      const heading = table.querySelector("[aria-sort]") ?? table.querySelector("th");
      return [numberOf.get(heading), heading.ariaSort];
    }),
    focus: numberOf.get(document.activeElement),
    top: scrollY,
    openIds: all("details[open] > summary[id]").map((summary) => summary.id),
    landmarks: landmarks(),
  };
  history.replaceState(view, "");
}

function restoreView(view) {
  for (const details of all("details")) details.open = view.open.includes(numberOf.get(details));
  for (const [number, direction] of view.sorted) sortBy(elements[number], direction);
  for (const list of foldButtons.keys()) unfold(list, view.unfolded.includes(numberOf.get(list)));
  focusOn(elements[view.focus] ?? document.querySelector("main"));
  scrollTo(0, view.top);
}

// What the reader is looking at, by name and by words, since lines move when a file is edited.
function landmarks() {
  const marks = all("section, .document > summary, .document[open] .segment");
  const tops = marks.map((mark) => mark.getBoundingClientRect().top);
  const first = Math.max(0, tops.findLastIndex((top) => top <= 80));
  return marks.slice(first, first + 5).map((mark, index) => ({
    address: mark.id || mark.querySelector(".margin a").hash.slice(1),
    words: mark.id ? null : wordsOf(mark),
    top: tops[first + index],
  }));
}

function wordsOf(segment) {
  return segment.querySelector("p").textContent.slice(0, 200);
}

// In a new edition, the first landmark that has not been rewritten goes back to where it was on the screen.
function restorePlace({ openIds = [], landmarks = [] }) {
  for (const id of openIds) document.getElementById(id)?.parentNode.setAttribute("open", "");
  const unchanged = ({ address, words }) => {
    const [id, line] = address.split(":");
    const named = document.getElementById(id);
    if (!words || !named) return named;
    const distance = (segment) => Math.abs(segment.dataset.starts - line);
    const same = all(".segment", named.parentNode).filter((segment) => wordsOf(segment) === words);
    return same.sort((a, b) => distance(a) - distance(b))[0];
  };
  const landmark = landmarks.find(unchanged) ?? landmarks[0];
  const element = landmark && (unchanged(landmark) ?? targetOf(landmark.address));
  if (element) scrollBy(0, element.getBoundingClientRect().top - landmark.top);
}

function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  light(noteFor(element));
}

// An address is an element's id. In a file, it may go on with a line, a column and a rule, each after a colon.
// If the file has changed and that id is gone, the address still leads to the line.
function targetOf(address) {
  const [id, line] = address.split(":");
  const exact = document.getElementById(address);
  const file = document.getElementById(id);
  if (exact || !file) return exact;
  return all(".segment", file.parentNode).findLast((each) => each.dataset.starts <= parseInt(line)) ?? file;
}

function showAddress() {
  const target = targetOf(location.hash.slice(1));
  if (!target) return scrollTo(0, history.state?.top ?? 0);
  const details = target.closest("details");
  if (details) details.open = true;
  const folded = target.closest(".folded");
  if (folded) unfold(folded.parentNode, true);
  focusOn(target);
  target.scrollIntoView({ block: target.matches("mark") ? "center" : "start" });
  if (target.matches("[data-note]")) {
    target.closest(".segment").querySelector("mark.lit:not(.use)")?.scrollIntoView({ block: "nearest" });
  }
}

function arrive() {
  const view = history.state;
  if (view?.edition === edition) {
    restoreView(view);
  } else {
    showAddress();
    if (view?.top) restorePlace(view);
  }
  saveView();
}

// Starts a new entry in the history. Back will return to the view as it is now, with the focus on `control`.
function leaveFor(address, control) {
  control.focus({ preventScroll: true });
  saveView();
  if (address !== location.hash) history.pushState(null, "", new URL(address, location.href));
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const summary = event.target.closest("summary[id]");
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (link && !wantsNewTab) {
    event.preventDefault();
    leaveFor(link.hash, link);
    showAddress();
  } else if (summary && !summary.parentNode.open) {
    leaveFor(`#${summary.id}`, summary);
  } else if (summary && location.hash.split(":")[0] === `#${summary.id}`) {
    history.replaceState(null, "", new URL(`#${summary.closest("section").id}`, location.href));
  }
});

// Browsers limit how often a page may write to its history, so the view is saved when the reader pauses.
for (const event of ["scroll", "click", "focusin"]) {
  addEventListener(event, () => {
    clearTimeout(saving);
    saving = setTimeout(saveView, 150);
  });
}
addEventListener("beforeunload", saveView);
addEventListener("popstate", arrive);
history.scrollRestoration = "manual";
arrive();

// On a reload, Firefox scrolls to the address after this script has run, so the position is set once more.
const loadedAt = scrollY;
addEventListener("load", () => setTimeout(() => scrollTo(0, loadedAt)));
