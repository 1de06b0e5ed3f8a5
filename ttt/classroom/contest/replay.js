// A frame is [sheet, changes, side, move, cell]. `changes` has the new mark of each cell or block
// that has one. A game without a grid has no sheet, and its text in place of the changes.

const MAX_NAME = 28; // Letters of a name in the list of games, which cannot wrap.
const find = (selector) => document.querySelector(selector);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

// An X, an O, a faded one, or lettering, round the centre of a square.
function markAt(x, y, side, mark, font) {
  const kind = { X: "ttt-x", O: "ttt-o", x: "ttt-faded", o: "ttt-faded" }[mark];
  if (typeof kind !== "string") return shape("text", { x, y, dy: "0.36em", class: "ttt-word", "font-size": font }, mark);
  const arm = side * (kind === "ttt-faded" ? 0.15 : 0.24);
  const pen = { class: `ttt-mark ${kind}`, "stroke-width": side / 10 };
  if (mark.toUpperCase() === "O") return shape("circle", { cx: x, cy: y, r: arm, ...pen });
  const d = `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  return shape("path", { d, ...pen });
}

function picture({ size: [width, height], cells, blocks, labels }, marks, last, line, font) {
  const pixels = Math.min(96, Math.min(find(".ttt-replay").clientWidth, 640) / (width + 0.6), 400 / height);
  const label = Math.min(0.6, 13 / pixels);
  const [left, top] = [1.6 * label, (labels.some((each) => each[3] === "title") ? 2.8 : 1.5) * label];
  const svg = shape("svg", {
    viewBox: `${-left} ${-top} ${width + left} ${height + top}`,
    width: (width + left) * pixels,
    role: "img",
    "aria-label": "The board",
  });
  for (const [x, y, text, kind] of labels) {
    const [dx, dy] = { title: [0, -2.1], column: [0, -0.7], row: [-0.8, 0] }[kind];
    svg.append(shape("text", { x: x + dx * label, y: y + dy * label, dy: "0.36em", class: "ttt-label", "font-size": label }, text));
  }
  cells.forEach(([x, y], cell) => {
    const look = `ttt-cell${line.includes(cell) ? " ttt-line" : ""}${cell === last ? " ttt-last" : ""}`;
    svg.append(shape("rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.1, class: look }));
    if (marks[cell]) svg.append(markAt(x + 0.5, y + 0.5, 1, marks[cell], font));
  });
  blocks.forEach(([x, y, across, down], block) => {
    const winner = marks[cells.length + block];
    if (!winner) return;
    svg.append(shape("rect", { x, y, width: across, height: down, class: "ttt-veil" }));
    svg.append(markAt(x + across / 2, y + down / 2, Math.min(across, down), winner, 1));
  });
  return svg;
}

function replay({ names, sheets, games }) {
  const [choice, slider] = [find("[name=game]"), find("[name=ply]")];
  const players = [...document.querySelectorAll(".ttt-standings button")];

  function show() {
    const { sides, winner, forfeit, opening, line, frames } = games[choice.value];
    const [ply, plies] = [slider.valueAsNumber, frames.length - 1];
    const [sheet, text, side, move, cell] = frames[ply];
    let marks = {};
    frames.slice(0, ply + 1).forEach(([number, changes], at) => {
      marks = Object.assign(at && frames[at - 1][0] === number ? marks : {}, number === null ? {} : changes);
    });
    const words = frames.flatMap(([number, changes]) => (number === null ? [] : Object.values(changes)));
    const font = Math.min(0.42, 1.3 / words.reduce((most, word) => Math.max(most, word.length), 1));
    find(".ttt-replay").replaceChildren(
      sheet === null ? element("pre", "", text) : picture(sheets[sheet], marks, cell, ply === plies ? line : [], font),
    );
    const said = [ply ? `Move ${ply} of ${plies}: ${sides[side]} plays ${move}.` : "The start."];
    if (ply && ply <= opening) said.push("It is part of the random opening.");
    if (ply === plies && !forfeit) said.push(winner ? `${sides[winner]} has won.` : "It is a draw.");
    find(".ttt-sentence").textContent = said.join(" ");
    find("[name=back]").ariaDisabled = ply === 0;
    find("[name=forward]").ariaDisabled = ply === plies;
  }

  function openGame() {
    const { pair, sides, winner, forfeit, frames } = games[choice.value];
    const seats = ["X", "O"].flatMap((side, seat) => [
      element("b", `ttt-${side.toLowerCase()}`, sides[side]),
      element("bdi", "", names[pair[seat]]),
    ]);
    find(".ttt-sides").replaceChildren(...seats);
    const result = winner ? `${sides[winner]} wins${forfeit ? " by forfeit" : ""}` : "Draw";
    find(".ttt-status").replaceChildren(result, element("small", "", forfeit));
    slider.max = frames.length - 1;
    slider.value = slider.max;
    show();
  }

  // A course system puts its title first, so it is the start of a name that goes.
  function short(name) {
    const letters = [...name];
    return letters.length > MAX_NAME ? `…${letters.slice(1 - MAX_NAME).join("")}` : name;
  }

  function listGames(button) {
    const player = Number(button.value);
    for (const each of players) each.closest("tbody").ariaCurrent = each === button;
    find(".ttt-games h2 bdi").textContent = names[player];
    const options = games.flatMap(({ pair, sides, winner, forfeit }, number) => {
      const seat = pair.indexOf(player);
      if (seat < 0) return [];
      const result = !winner ? "Drew" : winner === "XO"[seat] ? "Won" : forfeit ? "Forfeited" : "Lost";
      return [new Option(`${number + 1}. ${result} as ${sides["XO"[seat]]} v ${short(names[pair[1 - seat]])}`, number)];
    });
    choice.replaceChildren(...options);
    openGame();
  }

  function step(by) {
    slider.value = slider.valueAsNumber + by;
    show();
  }

  for (const button of players) {
    button.onclick = () => {
      listGames(button);
      find(".ttt-games").scrollIntoView({ block: "nearest" });
    };
  }
  choice.onchange = openGame;
  slider.oninput = window.onresize = show;
  find("[name=back]").onclick = () => step(-1);
  find("[name=forward]").onclick = () => step(1);
  document.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.target.matches("select, input")) step(by);
  };
  listGames(players[0]);
}
