// Keys, labels for screen readers, and what the kernel cannot see. Clicking needs none of this.
// It hears nothing from the kernel, and reads the page instead: keyboard.py says why.

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const SHORTCUTS = { h: "hint", n: "next" };

const MAX_PASTE = 1e6; // Characters of HTML.
const LABELS = 20; // Pixels at a board's top and left, which its labels cover.

// Each cell's x and y. The layers lie on one wide sheet, so that an arrow crosses into the next.
function placesIn(root) {
  return [...root.querySelectorAll(".ttt-layer")].flatMap((layer) => {
    const { x, y, columns } = layer.querySelector(".ttt-layer-title")?.dataset ?? {};
    const cells = [...layer.querySelectorAll(".ttt-cell")];
    return cells.map((_, index) => [+x + (index % columns), +y + Math.floor(index / columns)]);
  });
}

function neighbour(cell, [down, right], places) {
  const [x, y] = places[cell];
  const next = places.findIndex(([across, below]) => across === x + right && below === y + down);
  return next < 0 ? cell : next;
}

// Under gravity, marks the column that has the pointer or the focus, whichever moved last.
function aimAtColumns(root, signal) {
  function aim(target) {
    const cells = [...root.querySelectorAll(".ttt-gravity .ttt-cell")];
    if (!cells.length) return;
    const columns = placesIn(root).map(([x]) => x), aimed = columns[cells.indexOf(target)];
    cells.forEach((cell, index) => cell.toggleAttribute("data-aimed", columns[index] === aimed));
  }
  const focused = () => root.querySelector(".ttt-cell:focus-visible");
  root.addEventListener("pointerover", (event) => aim(event.target.closest(".ttt-cell") ?? focused()), { signal });
  root.addEventListener("pointerleave", () => aim(focused()), { signal });
  root.addEventListener("focusin", (event) => aim(event.target), { signal });
}

// The reply may come between a double click's two halves, and a column can be played again.
function ignoreSecondClicks(root, signal) {
  root.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest(".ttt-cell, .ttt-move")) event.stopPropagation();
  }, { signal, capture: true });
}

// A board that is larger than its box pans to each new mark.
function panTo(cell) {
  const board = cell.closest(".ttt-board");
  const box = board.getBoundingClientRect(), mark = cell.getBoundingClientRect();
  const way = (start, end, least, most) => start < least + LABELS || end > most ? (start + end - least - most) / 2 : 0;
  board.scrollBy(
    way(mark.left, mark.right, box.left, box.left + board.clientWidth),
    way(mark.top, mark.bottom, box.top, box.top + board.clientHeight),
  );
  // The box may reach out of the window. The page moves only for someone who is playing in it.
  const pans = board.scrollWidth > board.clientWidth || board.scrollHeight > board.clientHeight;
  if (pans && board.contains(document.activeElement)) cell.scrollIntoView({ block: "nearest" });
}

// The plain text of a copied table has lost its leading empty cells. Its HTML has them all.
function sendPastedTables(root, model, signal) {
  root.addEventListener("paste", (event) => {
    const html = event.clipboardData.getData("text/html");
    if (!event.target.matches(".ttt-paste textarea") || !/<t(able|r|d)\b/i.test(html)) return;
    if (html.length > MAX_PASTE) return;
    event.preventDefault();
    model.send({ html });
  }, { signal });
}

// A list reports each entry that a key passes. Inside .ttt-on-enter, only Enter or leaving it does.
function waitForEnter(root, signal) {
  let isTyping = false, before = null, waiting = null;
  const on = (type, handler) => root.addEventListener(type, (event) => {
    if (event.target.matches(".ttt-on-enter :is(select, [type=number])")) handler(event);
  }, { signal, capture: true });
  function commit() {
    const list = waiting;
    [isTyping, waiting] = [false, null];
    if (list && list.value !== before) list.dispatchEvent(new Event("change", { bubbles: true }));
  }
  function onKey(event) {
    if (!waiting) before = event.target.value;
    if (waiting && event.key === "Escape") waiting.value = before;
    if (waiting && event.key === "Enter") {
      event.preventDefault();
      return commit();
    }
    isTyping = event.key !== "Enter";
    setTimeout(() => { isTyping = false; });
  }
  on("keydown", onKey);
  on("keypress", onKey);
  on("focusout", commit);
  on("change", (event) => {
    waiting = isTyping ? event.target : null;
    if (waiting) event.stopPropagation();
  });
}

// The tabs are plain buttons. To the Tab key they are one stop, and to a screen reader, tabs.
function labelTabs(root) {
  root.querySelector(".ttt-tabs")?.setAttribute("role", "tablist");
  for (const tab of root.querySelectorAll(".ttt-tab")) {
    const isOpen = tab.matches(".ttt-open");
    tab.setAttribute("role", "tab");
    tab.setAttribute("aria-selected", isOpen);
    tab.tabIndex = isOpen ? 0 : -1;
  }
}

function attach(root, model, signal) {
  const cells = () => [...root.querySelectorAll(".ttt-cell")];

  const choices = () => [...root.querySelectorAll(".ttt-choices:not(.ttt-hidden) .ttt-move")];

  // Where an arrow leads. From the buttons for moves, Up goes back to the board.
  function beside(element, [down, right]) {
    if (element.matches(".ttt-tab")) {
      return down + right > 0 ? element.nextElementSibling : element.previousElementSibling;
    }
    const cell = cells().indexOf(element), choice = choices().indexOf(element);
    if (cell >= 0) {
      const next = neighbour(cell, [down, right], placesIn(root));
      return next === cell && down > 0 ? choices()[0] ?? element : cells()[next];
    }
    if (choice >= 0) return down < 0 && stop ? stop : choices()[choice + down + right] ?? element;
    return element === root ? stop ?? choices()[0] : null;
  }

  function onKey(event) {
    event.stopPropagation(); // In Jupyter, x and dd would remove the notebook cell.
    if (event.defaultPrevented || event.altKey) return;
    if (event.key === "Escape") return leave();
    if (event.target.matches("input, textarea, select") || !root.querySelector(".ttt-play")) return;
    const key = event.key.toLowerCase();
    const command = event.ctrlKey || event.metaKey;
    const next = event.key in ARROWS && beside(event.target, ARROWS[event.key]);
    if (next) {
      next.focus();
    } else if (key === (command ? "z" : "u")) {
      model.send(command && event.shiftKey ? "redo" : "undo");
    } else if (key === (command ? "y" : "r")) {
      model.send("redo");
    } else if (key in SHORTCUTS && !command) {
      model.send(SHORTCUTS[key]);
    } else {
      return;
    }
    event.preventDefault();
  }

  // The board is one stop for the Tab key: the cell that last had the focus.
  let stop = null;
  function label() {
    const all = cells();
    if (all.includes(document.activeElement)) stop = document.activeElement;
    if (!all.includes(stop)) stop = all[0];
    for (const cell of all) {
      if (cell.ariaLabel !== cell.title) cell.setAttribute("aria-label", cell.title);
      const index = cell === stop ? "0" : "-1";
      if (cell.getAttribute("tabindex") !== index) cell.setAttribute("tabindex", index);
    }
    for (const line of root.querySelectorAll(".ttt-status, .ttt-detail, .ttt-spoken")) {
      line.setAttribute("role", "status");
    }
    for (const weight of root.querySelectorAll(".ttt-weight")) {
      const name = weight.querySelector(".ttt-weight-name")?.textContent.trim();
      weight.querySelector("[role=slider]")?.setAttribute("aria-label", name);
    }
    labelTabs(root);
  }

  // If the focus slipped out to the notebook, the next key would be a Jupyter shortcut. That
  // happens after a click between the buttons, or when the focused one is disabled or removed.
  let isOurs = false, wasOnChoice = false;
  function keepFocus() {
    const now = document.activeElement;
    const isLost = !root.contains(now) || now.disabled || now.closest(".ttt-hidden, .lm-mod-hidden");
    const heir = wasOnChoice ? stop ?? choices()[0] : null;
    if (isOurs && isLost) (heir ?? root).focus({ preventScroll: true });
  }
  // A cell with several moves hands the focus to the first of their buttons.
  let picked = null;
  function followPick() {
    const now = root.querySelector(".ttt-picking") && root.querySelector(".ttt-picked");
    if (now && !choices().length) return; // They are still on their way.
    if (now && now !== picked && isOurs) choices()[0].focus();
    picked = now;
  }
  function leave() {
    isOurs = false;
    document.activeElement.blur();
    root.closest(".jp-Cell")?.focus({ preventScroll: true });
  }
  function track(event) {
    isOurs = root.contains(event.target);
    wasOnChoice = event.target.matches?.(".ttt-move");
    // Notebook 7 sees keys before we do, and leaves alone only an element that carries this mark.
    if (isOurs) event.target.setAttribute("data-lm-suppress-shortcuts", "true");
  }

  root.tabIndex = -1;
  document.addEventListener("focusin", track, { signal, capture: true });
  document.addEventListener("pointerdown", track, { signal, capture: true });
  root.addEventListener("click", () => { isOurs = true; keepFocus(); }, { signal });
  root.addEventListener("keydown", onKey, { signal });
  root.addEventListener("focusin", label, { signal });
  let seen = "";
  function answer() {
    const moves = root.querySelector(".ttt-unattended")?.textContent ?? seen;
    if (moves !== seen && root.offsetParent && !document.hidden) model.send("seen");
    seen = moves;
  }
  let last = null;
  function followLastMove() {
    const now = root.querySelector(".ttt-last");
    if (now && now !== last) panTo(now);
    last = now;
  }
  const observer = new MutationObserver(() => { label(); followPick(); keepFocus(); followLastMove(); answer(); });
  const attributeFilter = ["title", "disabled", "class"];
  observer.observe(root, { subtree: true, childList: true, attributeFilter });
  // It may lie below the fold: a stepper that the board has opened, or the last cell of Run All.
  const isAwaited = () => root.parentElement?.closest(".ttt, .jp-Cell.jp-mod-active:last-child");
  setTimeout(() => isAwaited() && root.scrollIntoView({ block: "nearest" }), 300);

  const ruler = new ResizeObserver(() => {
    if (!root.clientWidth || root.matches(".jupyter-widgets-disconnected")) return;
    model.set("width", root.clientWidth - (root.clientWidth % 20));
    model.save_changes();
  });
  ruler.observe(root);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    ruler.disconnect();
  });
  aimAtColumns(root, signal);
  ignoreSecondClicks(root, signal);
  sendPastedTables(root, model, signal);
  waitForEnter(root, signal);
  label();
}

function render({ model, el }) {
  const life = new AbortController();
  (function wait() {
    if (life.signal.aborted) return;
    const root = el.closest(".ttt"); // A view is rendered before it joins its parent.
    root ? attach(root, model, life.signal) : setTimeout(wait, 20);
  })();
  function count(change) {
    model.set("views", model.get("views") + change);
    model.save_changes();
  }
  count(1);
  return () => { life.abort(); count(-1); };
}

export default { render };
