// Shows the tree that the kernel draws, and tells it which node is clicked or reached by key.

const NODES = ".ttt-node, .ttt-more";
const depthOf = (node) => node.dataset.moves.split(" ").filter(Boolean).length;
const sources = new WeakMap();

// Rows arrive while someone clicks, so whatever has not changed stays the same element.
function repaint(frame, [opening, ...parts]) {
  if (!opening) return frame.replaceChildren();
  const shown = new Map([...(frame.firstChild?.children ?? [])].map((part) => [sources.get(part), part]));
  const fresh = parts.filter((source) => !shown.has(source));
  const next = document.createRange().createContextualFragment(`${opening}${fresh.join("")}</svg>`).firstChild;
  for (const node of next.querySelectorAll(NODES)) { // The tree is one stop for the Tab key.
    node.setAttribute("role", "button");
    node.setAttribute("tabindex", node.dataset.look === "current" ? 0 : -1);
  }
  const made = new Map([...next.children].map((part, index) => [fresh[index], part]));
  const picture = frame.firstChild ?? frame.appendChild(next.cloneNode());
  for (const { name, value } of next.attributes) {
    if (picture.getAttribute(name) !== value) picture.setAttribute(name, value);
  }
  const wanted = new Set(parts);
  shown.forEach((part, source) => wanted.has(source) || part.remove());
  let at = picture.firstChild;
  for (const source of wanted) {
    const part = shown.get(source) ?? made.get(source);
    sources.set(part, source);
    part === at ? (at = at.nextSibling) : picture.insertBefore(part, at);
  }
}

function render({ model, el }) {
  el.classList.add("ttt-walk");
  el.innerHTML = `<div class="ttt-chosen" role="status"></div><div class="ttt-note"></div>
    <div class="ttt-rows" role="group" aria-label="Game tree"></div><div class="ttt-note"></div>`;
  const [caption, key, frame, pending] = el.children;
  const nodes = () => [...frame.querySelectorAll(NODES)];
  const rowOf = (node, down = 0) => nodes().filter((each) => depthOf(each) === depthOf(node) + down);

  let last = {};

  function show(content) {
    const focused = frame.querySelector(":focus");
    if (caption.innerHTML !== content.caption) caption.innerHTML = content.caption;
    if (content.key !== last.key) key.innerHTML = content.key;
    pending.textContent = content.isWhole === false ? "Following the best line…" : "";
    if (content.root !== last.root) frame.scrollTop = 0;
    last = content;
    const place = focused && rowOf(focused).indexOf(focused);
    repaint(frame, content.parts);
    if (!focused || focused.isConnected) return;
    const row = rowOf(focused), same = row.find((node) => node.dataset.moves === focused.dataset.moves);
    (same ?? row[place] ?? nodes()[0])?.focus({ preventScroll: true });
  }

  function choose(node, keepOpen) {
    model.send({ root: last.root, moves: node.dataset.moves, keepOpen });
  }

  frame.addEventListener("click", (event) => {
    const node = event.target.closest(NODES);
    if (node) choose(node, false);
  });
  frame.addEventListener("keydown", (event) => {
    const node = event.target.closest(NODES);
    if (!node || event.altKey || event.ctrlKey || event.metaKey) return;
    const followed = (down) => rowOf(node, down).find((each) => each.dataset.look !== "plain");
    const level = rowOf(node), at = level.indexOf(node);
    const targets = {
      ArrowLeft: level[at - 1], ArrowRight: level[at + 1], ArrowUp: followed(-1), ArrowDown: followed(1),
      Home: level[0], End: level.at(-1), Enter: node, " ": node,
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    const target = targets[event.key], isPressed = ["Enter", " "].includes(event.key);
    target?.focus();
    if (isPressed || target?.matches(".ttt-node")) choose(target, !isPressed);
  });

  let width = 0;
  const sizes = new ResizeObserver(() => {
    const now = 20 * Math.floor(frame.clientWidth / 20); // Coarse, so that a drag sends little.
    if (now && now !== width) model.send({ width: (width = now) });
  });
  sizes.observe(frame);
  const report = () => model.send({ has: last.serial });
  const onWhole = () => show(model.get("content"));
  function onMessage(picture) {
    const isKept = (part) => typeof part === "number";
    if (picture.isQuestion) return report();
    if (picture.serial <= last.serial) return; // It is for another view, which had fallen behind.
    if (picture.parts.some(isKept) && picture.serial !== last.serial + 1) return report();
    show({ ...picture, parts: picture.parts.map((part) => (isKept(part) ? last.parts[part] : part)) });
  }
  model.on("change:content", onWhole);
  model.on("msg:custom", onMessage);
  onWhole();
  report();
  return () => {
    sizes.disconnect();
    model.off("change:content", onWhole);
    model.off("msg:custom", onMessage);
  };
}
