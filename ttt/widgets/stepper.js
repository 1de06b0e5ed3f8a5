// The stepper's keys and full screen, live and saved; and the player of a saved page.

const STRIDES = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, End: 1e9,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -1e9,
};

function centre(part, box) {
  if (!part) return;
  const inner = part.getBoundingClientRect(), { x, y, width, height } = box.getBoundingClientRect();
  box.scrollBy(inner.x - x - (width - inner.width) / 2, inner.y - y - (height - inner.height) / 2);
}

function listen(area, root, stride, signal) {
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // Space presses a control that Tab has reached. Otherwise it steps, as in any slide show.
    const isSpace = event.key === " " && !event.target.matches("button, [type=checkbox]");
    const by = isSpace ? (event.shiftKey ? -1 : 1) : STRIDES[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation(); // The slider would take the same key as well.
    stride(by);
  }
  // A control that kept the focus after a click would be pressed again by the next Space.
  const takeFocus = () => setTimeout(() => root.focus({ preventScroll: true }));
  function onClick(event) {
    const isByPointer = event.detail > 0;
    if (isByPointer && event.target.closest("button, label, [type=checkbox]")) takeFocus();
    if (!event.target.closest(".ttt-fill")) return;
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
    takeFocus();
  }
  // Where the tree or the code is too large for its box, the current node and line stay in sight.
  function follow() {
    const find = (selector) => root.querySelector(selector);
    centre(find('[data-look="current"]') ?? find('[data-look="wrong"]'), find(".ttt-scene"));
    centre(find(".ttt-lit"), find(".ttt-code"));
  }
  new ResizeObserver(follow).observe(root);
  new MutationObserver(() => requestAnimationFrame(follow)).observe(root, { childList: true, subtree: true });
  root.tabIndex = -1;
  area.addEventListener("keydown", onKey, { signal, capture: true });
  area.addEventListener("click", onClick, { signal });
}

// Each step is its sentence, its view as indices into `pieces`, and where its jumps lead.
function replay(pieces, steps) {
  const find = (name) => document.querySelector(`.ttt-${name}`);
  const slider = find("slider");
  function goTo(step) {
    slider.value = step; // It keeps to its range.
    const [sentence, view] = steps[slider.value];
    find("spoken").innerHTML = sentence;
    find("view").innerHTML = view.map((index) => pieces[index]).join("");
  }
  const stride = (by) => goTo(slider.valueAsNumber + by);
  slider.oninput = () => stride(0);
  find("back").onclick = () => stride(-1);
  find("forward").onclick = () => stride(1);
  document.querySelectorAll(".ttt-jump").forEach((button, index) => {
    button.onclick = () => goTo(steps[slider.value][2][index]);
  });
  find("fill").hidden = !document.fullscreenEnabled; // As in JupyterLab's viewer.
  listen(document, find("stepper"), stride);
  goTo(0);
}

function render({ model, el }) {
  const life = new AbortController();
  (function wait() {
    if (life.signal.aborted) return;
    const root = el.closest(".ttt-stepper"); // A view is rendered before it joins its parent.
    root ? listen(root, root, (by) => model.send(by), life.signal) : setTimeout(wait, 20);
  })();
  return () => life.abort();
}
