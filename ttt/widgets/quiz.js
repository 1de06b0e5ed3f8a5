// Marks a quiz. `answers` come in the order in which the search settles them.

const KINDS = { value: "Values", α: "Windows", β: "Windows", cut: "Cuts" };

// As people type numbers: "≤ 2", "-inf", "7/3" or "2,5". NaN for anything else.
function read(typed) {
  const text = typed.toLowerCase().replace(/\s|^\s*[=≈~]/g, "").replace(/[−–]/g, "-");
  const [, sign = "", rest] = text.match(/^(<=|>=|≤|≥)?(.*)$/);
  const bound = { "<=": "≤", ">=": "≥" }[sign] ?? sign;
  const parts = rest.replace(",", ".").replace(/(infinity|inf|oo|∞)$/, "Infinity").split("/");
  if (parts.length > 2 || parts.includes("")) return { bound, value: NaN };
  return { bound, value: parts[0] / (parts[1] ?? 1) };
}

function isRight(answer, typed) {
  const { bound } = read(typed);
  return (!bound || bound === answer.bound) && hasTheNumber(answer, typed);
}

function hasTheNumber(answer, typed) {
  const { value } = read(typed);
  return answer.accepted.some((text) => {
    const truth = read(text).value;
    const slack = answer.mayRound && truth % 1 ? Math.min(0.005, Math.abs(truth) / 50) : 0;
    return value === truth || Math.abs(value - truth) <= slack + 1e-9;
  });
}

function start(host, answers, entries, keep) {
  const form = host.querySelector(".ttt-quiz");
  const all = (selector) => [...form.querySelectorAll(selector)];
  const keyOf = (control) => `${control.dataset.at}:${control.name}`;
  const controls = new Map(all("[data-at]").map((control) => [keyOf(control), control]));
  const nodes = all(".ttt-node").map((node) => node.dataset.moves);
  const isAbove = (top, at) => at.startsWith(`${top} `);
  const isWithin = (top, at) => top === at || isAbove(top, at);
  const strikesOver = (at) => nodes.filter((top) => entries[`${top}:cut`] && isWithin(top, at));
  const isStruck = (at) => strikesOver(at).length > 0;
  // Striking out all of a branch's leaves says the same as striking out the branch. A strike
  // above the branch does not, or a wrong one would earn the cuts beneath it, and show them.
  const leaves = nodes.filter((at) => at && !nodes.some((below) => isAbove(at, below)));
  const isCovered = (at) => leaves
    .filter((leaf) => isWithin(at, leaf))
    .every((leaf) => strikesOver(leaf).some((top) => isWithin(at, top)));

  function paint() {
    for (const [key, control] of controls) {
      if (control.name === "cut") control.ariaPressed = String(Boolean(entries[key]));
      else control.disabled = isStruck(control.dataset.at);
      control.style.setProperty("--letters", control.value.length || 1); // Long entries shrink.
    }
    for (const part of all(".ttt-node, .ttt-edge")) {
      part.classList.toggle("ttt-struck", isStruck(part.dataset.moves ?? part.dataset.to));
    }
  }

  function enter(control, entry) {
    entries = { ...entries, [keyOf(control)]: entry };
    keep(entries);
    mark(control, null);
    form.classList.add("ttt-changed");
    paint();
  }

  function mark(control, verdict) {
    control.dataset.mark = verdict ?? "";
    control.ariaInvalid = String(verdict === "wrong");
  }

  function mistake(answer, typed) {
    const { name, asked, why } = answer;
    if (asked === "cut") return `The branch to ${name} is ${typed ? "not " : ""}pruned. ${why}`;
    const what = asked === "value" ? `The value of ${name}` : `${asked} at ${name}`;
    if (!typed) return `${what} is missing.`;
    if (Number.isNaN(read(typed).value)) return `${what} is “${typed}”, which is not a number.`;
    if (!hasTheNumber(answer, typed)) return `${what} is not ${typed}. ${why}`;
    if (answer.bound) return `${what} is a bound the other way: ${answer.bound}, not ${read(typed).bound}. ${why}`;
    return `${what} is exact, so it takes no ${read(typed).bound}. ${why}`;
  }

  // The search never gets there. Left unmarked among marked ones, they would show the cut.
  function markBoxesBelow(top) {
    for (const box of all("input:enabled")) {
      if (box.value.trim() && isWithin(top, box.dataset.at)) mark(box, "wrong");
    }
  }

  function clear() {
    keep((entries = {}));
    controls.forEach((control) => mark(control, null));
    for (const box of all("input")) box.value = "";
    for (const line of all(".ttt-marks, .ttt-sentence")) line.textContent = "";
    paint();
  }

  function check() {
    const tally = { Values: [0, 0], Windows: [0, 0], Cuts: [0, 0] };
    let first = "", falseCuts = 0;
    controls.forEach((control) => mark(control, null));
    for (const answer of answers) {
      const control = controls.get(`${answer.at}:${answer.asked}`);
      const isCut = answer.asked === "cut", isPruned = isCut && Number(answer.accepted[0]) === 1;
      const typed = isPruned ? isCovered(answer.at) : isCut ? entries[keyOf(control)]
        : control.disabled ? "" : control.value.trim();
      const right = isCut ? Boolean(typed) === isPruned : isRight(answer, typed);
      // A missed cut is not pointed out, or one Check would give them all away.
      mark(control, !typed ? null : right ? "right" : "wrong");
      if (isPruned && !right) markBoxesBelow(answer.at);
      if (!right && !first) first = mistake(answer, typed);
      if (isCut && !isPruned) {
        falseCuts += !right;
      } else {
        tally[KINDS[answer.asked]][0] += right;
        tally[KINDS[answer.asked]][1] += 1;
      }
    }
    const asked = Object.keys(tally).filter((kind) => answers.some((each) => KINDS[each.asked] === kind));
    const marks = asked.map((kind) => `${kind} ${tally[kind].join(" of ")}`).join(" · ");
    form.querySelector(".ttt-marks").textContent = marks + (falseCuts ? `, and ${falseCuts} too many` : "");
    form.querySelector(".ttt-sentence").textContent = first ? `First mistake: ${first}` : "All right.";
    form.classList.remove("ttt-changed");
  }

  for (const [key, control] of controls) {
    if (control.name === "cut") {
      control.onclick = () => enter(control, !entries[key]);
    } else {
      control.value = entries[key] ?? "";
      control.oninput = () => enter(control, control.value);
      control.onkeydown = (event) => { if (event.key === "Enter") check(); };
    }
  }
  for (const edge of all(".ttt-edge")) {
    const button = controls.get(`${edge.dataset.to}:cut`);
    if (!button) continue;
    edge.appendChild(edge.firstChild.cloneNode()).classList.add("ttt-target"); // Wider, to be hit.
    edge.onclick = () => button.click();
  }
  form.querySelector("[name=check]").onclick = check;
  form.querySelector("[name=clear]").onclick = clear;
  paint();
}

// A saved page keeps its entries in the browser, under a `name` that no other quiz has.
function startSaved(answers, name) {
  let entries = {}, keep = () => {};
  try {
    entries = JSON.parse(localStorage.getItem(name)) ?? {};
    keep = (now) => localStorage.setItem(name, JSON.stringify(now));
    keep(entries);
  } catch { // Storage is refused, as in JupyterLab's viewer.
    keep = () => {};
    document.querySelector(".ttt-quiz p").append(" Here a reload empties the boxes.");
  }
  start(document.querySelector("main"), answers, entries, keep);
}

function render({ model, el }) {
  el.innerHTML = model.get("markup");
  start(el, model.get("answers"), model.get("entries"), (entries) => {
    model.set("entries", entries);
    model.save_changes();
  });
}
